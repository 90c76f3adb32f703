//! Routes with no table of parents: flood from both ends to find a midpoint, and halve again, until
//! a part is so direct that a depth-first walk finds it.

use core::fmt;
use core::ops::Range;

use super::flood::{Flood, Target, ignore};
use super::heuristic::Heuristic;
use crate::breadth_first::halving::{self, Halve, Pending, Segment};
use crate::breadth_first::{BLOCK_CELLS, NOTHING_LEFT};
use crate::rules::{MAX_MOVES, Rules, across, check, cost_across};
use crate::storage::blocks::BLOCK;
use crate::{Cell, Found, Size};

pub const fn scratch_len(size: Size) -> usize {
    halving::scratch_len(size.area().div_ceil(BLOCK_CELLS))
}

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// They are worked out as they are taken, so stopping early saves time, and the first can take
/// longer than the search did. Its length holds as long as the rules keep their contract.
pub struct Route<'s, 'a, R: ?Sized> {
    search: SegmentSearch<'s, 'a, R>,
    scratch: &'s mut [u8],
    pending: Pending,
    at: Cell,
    /// How many moves on from `at` stand in the grid, each in its cell's tentative byte.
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
        while !flood.run::<false>(rules, moves, &mut { u32::MAX }, ignore) {}
        flood.best_goal.filter(|best| best.left == 0 && flood.moves == moves)?;

        let mut pending = Pending::default();
        pending.push(Segment { from, to, moves, budget: cost as u8 })?;
        let search = SegmentSearch { flood, rules, heuristic };
        Some(Self { search, scratch, pending, at: from, moves_known: 0, moves_left: moves })
    }

    fn next_cell(&mut self) -> Option<Cell> {
        if self.moves_known == 0 {
            self.moves_known =
                self.pending.solve_next(self.at, &mut self.search, self.scratch)?.moves;
        }
        self.moves_known = self.moves_known.checked_sub(1)?;
        let [_, nth] = self.search.flood.record(self.search.flood.size.index(self.at));
        let next = across(self.at, *self.search.rules.moves().get(usize::from(nth))?, false);
        self.search.flood.size.contains(next).then_some(next)
    }
}

struct SegmentSearch<'s, 'a, R: ?Sized> {
    flood: &'s mut Flood<'a>,
    rules: &'s R,
    heuristic: Heuristic,
}

impl<R: Rules + ?Sized> Halve for SegmentSearch<'_, '_, R> {
    fn solve(&mut self, segment: Segment, _: &mut [u8]) -> bool {
        (segment.moves <= 1 || self.heuristic.is_stretched(segment.from, segment.to, segment.moves))
            && self.walk_back(segment).is_some()
    }

    fn flood(&mut self, segment: Segment, backward: bool, levels: u32) -> Range<usize> {
        let Segment { from, to, moves, budget } =
            if backward { segment.reversed() } else { segment };
        self.flood.restart(Some(Target { cell: to, moves, heuristic: self.heuristic }));
        self.flood.add_start(from, budget);
        let run = if backward { Flood::run::<true> } else { Flood::run::<false> };
        while !run(self.flood, self.rules, levels, &mut { u32::MAX }, ignore) {}
        self.flood.blocks.written()
    }

    fn records(&self, block: usize) -> Option<[u8; BLOCK_CELLS]> {
        let bytes = self.flood.blocks.bytes.as_chunks::<BLOCK>().0.get(block)?;
        let mut committed = [0; BLOCK_CELLS];
        committed.iter_mut().zip(bytes.as_chunks().0).for_each(|(to, &[from, _])| *to = from);
        Some(committed)
    }

    fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        self.flood.blocks.next_written(blocks)
    }

    fn cell(&self, index: usize) -> Cell {
        self.flood.size.cell(index)
    }
}

impl<R: Rules + ?Sized> SegmentSearch<'_, '_, R> {
    /// Depth-first from the part's end. A cell can only be met at one depth, so it is worth entering
    /// again only with more of the cost left.
    fn walk_back(&mut self, part: Segment) -> Option<()> {
        let (flood, rules, start) = (&mut *self.flood, self.rules, part.from);
        flood.restart(None);
        flood.blocks.clear_all();
        let (mut cell, mut left, mut moves, mut tried) =
            (part.to, NOTHING_LEFT + part.budget, part.moves, 0);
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
