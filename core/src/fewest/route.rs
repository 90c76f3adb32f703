//! Routes with no table of parents: flood from both ends to find a midpoint, and halve again, until
//! a part is so direct that a depth-first walk finds it.

use core::fmt;

use heapless::Vec;

use super::flood::{BLOCK_CELLS, Flood, NOTHING_LEFT, Target, UNSEEN};
use super::heuristic::Heuristic;
use crate::rules::{MAX_MOVES, Rules, across, check, cost_across};
use crate::{Cell, Found, Size};

/// A shortest route enters no cell twice, so it has under 2²⁶ moves, and halving keeps one part
/// for each bit.
const MAX_PARTS: usize = 27;

/// A byte for each cell, and one for each block to say whether it was copied.
pub const fn scratch_len(size: Size) -> usize {
    size.area().div_ceil(BLOCK_CELLS) * (BLOCK_CELLS + 1)
}

/// A part of the route, from where the one before it ends. No way there has fewer moves within this
/// cost, nor a lower cost within these moves.
#[derive(Clone, Copy)]
struct Part {
    to: Cell,
    moves: u32,
    cost: u8,
}

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// They are worked out as they are taken, so stopping early saves time, and the first can take
/// longer than the search did. Its length holds as long as the rules keep their contract.
pub struct Route<'s, 'a, R: ?Sized> {
    flood: &'s mut Flood<'a>,
    rules: &'s R,
    heuristic: Heuristic,
    scratch: &'s mut [u8],
    /// The parts still to find, the next one last.
    parts: Vec<Part, MAX_PARTS>,
    at: Cell,
    /// How many moves on from `at` stand in the grid, each in place of its cell's offer.
    moves_known: u32,
    moves_left: u32,
}

impl<'s, 'a, R: Rules + ?Sized> Route<'s, 'a, R> {
    /// `None` if the map has changed, so that a search between the same ends finds other totals.
    /// From here on the route borrows the rules, so every part of it can be found.
    pub(super) fn new(
        flood: &'s mut Flood<'a>,
        rules: &'s R,
        scratch: &'s mut [u8],
        Found { from, to, cost, moves }: Found,
    ) -> Option<Self> {
        check(rules, flood.size, &[from], &[to]).ok()?;
        let heuristic = Heuristic::of(rules.moves());
        flood.restart(Some(Target { cell: to, moves, heuristic }));
        flood.add_goal(to);
        flood.add_start(from, cost as u8);
        while !flood.run::<false>(rules, moves, &mut { u32::MAX }, |_, _| {}) {}
        flood.best_goal.filter(|best| best.left == 0 && flood.moves == moves)?;

        let mut parts = Vec::new();
        let _ = parts.push(Part { to, moves, cost: cost as u8 });
        Some(Self {
            flood,
            rules,
            heuristic,
            scratch,
            parts,
            at: from,
            moves_known: 0,
            moves_left: moves,
        })
    }

    /// Puts the moves of the next part into the grid.
    fn find_moves(&mut self) -> Option<()> {
        let mut part = self.parts.pop()?;
        while part.moves > 1 && !self.heuristic.is_stretched(self.at, part.to, part.moves) {
            let first = self.first_half(part)?;
            let (moves, cost) = (part.moves - first.moves, part.cost - first.cost);
            self.parts.push(Part { to: part.to, moves, cost }).ok()?;
            part = first;
        }
        self.moves_known = part.moves;
        self.walk_back(part)
    }

    fn flood_half<const BACKWARD: bool>(&mut self, part: Part, moves: u32) {
        let (from, to) = if BACKWARD { (part.to, self.at) } else { (self.at, part.to) };
        self.flood.restart(Some(Target { cell: to, moves: part.moves, heuristic: self.heuristic }));
        self.flood.add_start(from, part.cost);
        while !self.flood.run::<BACKWARD>(self.rules, moves, &mut { u32::MAX }, |_, _| {}) {}
    }

    /// Ends at the first cell, row by row, that half the moves reach from each end within the cost.
    fn first_half(&mut self, part: Part) -> Option<Part> {
        let moves = part.moves / 2;
        self.flood_half::<false>(part, moves);
        let (mut blocks, ahead) = (self.flood.blocks.written(), self.flood.blocks.written());
        let block_count = self.flood.size.area().div_ceil(BLOCK_CELLS);
        let (is_copied, copies) = self.scratch.split_at_mut_checked(block_count)?;
        is_copied.get_mut(ahead.clone())?.fill(0);
        while !blocks.is_empty() {
            let Some(block) = self.flood.blocks.next_written(&mut blocks) else { continue };
            let first = 2 * block * BLOCK_CELLS;
            let copy = copies.as_chunks_mut::<BLOCK_CELLS>().0.get_mut(block)?;
            let records = self.flood.blocks.bytes.get(first..)?.as_chunks::<2>().0;
            let records = records.first_chunk::<BLOCK_CELLS>()?;
            copy.iter_mut().zip(records).for_each(|(copy, &[committed, _])| *copy = committed);
            *is_copied.get_mut(block)? = 1;
        }

        self.flood_half::<true>(part, part.moves - moves);
        let (is_copied, copies) = self.scratch.split_at_checked(block_count)?;
        let behind = self.flood.blocks.written();
        let mut blocks = ahead.start.max(behind.start)..ahead.end.min(behind.end);
        let meet = |(&there, &[back, _]): (&u8, &[u8; 2])| {
            there.min(back) != UNSEEN && there.saturating_add(back) >= part.cost + 2 * NOTHING_LEFT
        };
        while !blocks.is_empty() {
            let Some(block) = self.flood.blocks.next_written(&mut blocks) else { continue };
            let first = 2 * block * BLOCK_CELLS;
            let copy = copies.as_chunks::<BLOCK_CELLS>().0.get(block)?;
            let records = self.flood.blocks.bytes.get(first..)?.as_chunks::<2>().0;
            if *is_copied.get(block)? != 0
                && let Some(nth) = copy.iter().zip(records).position(meet)
            {
                let cost = part.cost + NOTHING_LEFT - copy.get(nth)?;
                return Some(Part { to: self.flood.size.cell(first / 2 + nth), moves, cost });
            }
        }
        None
    }

    /// Depth-first from the part's end. A cell can only be met at one depth, so it is worth entering
    /// again only with more of the cost left.
    fn walk_back(&mut self, part: Part) -> Option<()> {
        let (flood, rules, start) = (&mut *self.flood, self.rules, self.at);
        flood.restart(None);
        flood.blocks.clear_all();
        let (mut cell, mut left, mut moves, mut tried) =
            (part.to, NOTHING_LEFT + part.cost, part.moves, 0);
        flood.blocks.note_write(2 * flood.size.index(cell));
        flood.set_record(flood.size.index(cell), [left, 0]);
        while let Some(fewer) = moves.checked_sub(1) {
            let way = (tried..MAX_MOVES)
                .map_while(|nth| Some((nth, *rules.moves().get(nth)?)))
                .find_map(|(nth, offset)| {
                    let other = across(cell, offset, true);
                    if !flood.size.contains(other) || !self.heuristic.allows(start, other, fewer) {
                        return None;
                    }
                    let left =
                        u32::from(left).checked_sub(cost_across(rules, cell, other, true)?)?;
                    let [committed, _] = flood.record(flood.size.index(other));
                    (left > committed.into()).then_some((nth, other, left as u8))
                });
            if let Some((nth, other, less)) = way {
                flood.blocks.note_write(2 * flood.size.index(other));
                flood.set_record(flood.size.index(other), [less, nth as u8]);
                (cell, left, moves, tried) = (other, less, fewer, 0);
            } else {
                let nth = usize::from(flood.record(flood.size.index(cell))[1]);
                cell = across(cell, *rules.moves().get(nth)?, false);
                if moves == part.moves || !flood.size.contains(cell) {
                    return None;
                }
                (left, moves, tried) =
                    (flood.record(flood.size.index(cell))[0], moves + 1, nth + 1);
            }
        }
        Some(())
    }

    fn next_cell(&mut self) -> Option<Cell> {
        if self.moves_known == 0 {
            self.find_moves()?;
        }
        self.moves_known = self.moves_known.checked_sub(1)?;
        let [_, nth] = self.flood.record(self.flood.size.index(self.at));
        let next = across(self.at, *self.rules.moves().get(usize::from(nth))?, false);
        self.flood.size.contains(next).then_some(next)
    }
}

impl<R: Rules + ?Sized> Iterator for Route<'_, '_, R> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let fewer = self.moves_left.checked_sub(1)?;
        self.moves_left = 0;
        (self.at, self.moves_left) = (self.next_cell()?, fewer);
        Some(self.at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl<R: Rules + ?Sized> ExactSizeIterator for Route<'_, '_, R> {}

impl<R: ?Sized> fmt::Debug for Route<'_, '_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("moves_left", &self.moves_left).finish_non_exhaustive()
    }
}
