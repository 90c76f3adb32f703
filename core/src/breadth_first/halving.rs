//! A route with no table of parents, by divide and conquer, as in Hirschberg's algorithm and frontier
//! search. `fewest` and jump use it, as a cell may lie on their routes with any budget left, and a
//! parent for each would take too much memory.
//!
//! A flood from each end of a segment of the route, for half its moves, finds a cell in its middle.
//! The first half is split in the same way until the search can solve it directly, and the second
//! halves wait on a stack. The scratch bytes keep the first flood's records while the second runs.
//!
//! The invariant is that every segment is optimal: no route between its ends has fewer moves within
//! its budget, nor spends less within its moves.

use core::ops::Range;

use heapless::Vec;

use super::{BLOCK_CELLS, NOTHING_LEFT, UNSEEN};
use crate::Cell;

/// A shortest route enters no cell twice, so it has under 2²⁶ moves. Each halving leaves one segment
/// pending.
const MAX_PENDING: usize = 26;

/// A part of a route: its ends, and the moves and the budget that it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub from: Cell,
    pub to: Cell,
    pub moves: u32,
    pub budget: u8,
}

impl Segment {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// What halving needs of a search.
pub trait Halve {
    /// Tries to find the moves of `segment` directly, and must succeed if it has only one.
    fn solve(&mut self, segment: Segment, scratch: &mut [u8]) -> bool;

    /// Floods `levels` moves from the start of `segment`, or `backward` from its end. The cells of
    /// the last level lie among the blocks that it returns.
    fn flood(&mut self, segment: Segment, backward: bool, levels: u32) -> Range<usize>;

    /// The records of a block. Each is [`UNSEEN`], [`NOTHING_LEFT`]
    /// plus the budget left, or `u8::MAX` for a wall.
    fn records(&self, block: usize) -> Option<[u8; BLOCK_CELLS]>;

    /// Takes a few blocks off the front of `blocks`, and stops at one that the last flood wrote.
    fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize>;

    /// The cell whose record has this index.
    fn cell(&self, index: usize) -> Cell;
}

/// The scratch bytes for so many blocks: a copy of each, and a byte to say whether it was made.
pub const fn scratch_len(blocks: usize) -> usize {
    blocks * (BLOCK_CELLS + 1)
}

/// The end, the moves and the budget of each segment that is yet to be solved, the next one last.
#[derive(Default)]
pub struct Pending(Vec<(Cell, u32, u8), MAX_PENDING>);

impl Pending {
    pub fn push(&mut self, Segment { to, moves, budget, .. }: Segment) -> Option<()> {
        self.0.push((to, moves, budget)).ok()
    }

    /// Has `search` solve the next segment, which begins at `from`, or as long a first part of it as
    /// it can. Returns that part.
    pub fn solve_next(
        &mut self,
        from: Cell,
        search: &mut impl Halve,
        scratch: &mut [u8],
    ) -> Option<Segment> {
        let (to, moves, budget) = self.0.pop()?;
        let mut segment = Segment { from, to, moves, budget };
        while !search.solve(segment, scratch) {
            let [first, second] = halve(search, scratch, segment)?;
            self.push(second)?;
            segment = first;
        }
        Some(segment)
    }
}

/// Of the cells that an optimal route can be on after half its moves, the halves meet in the one
/// whose record comes first. That depends on neither the queue nor the target.
fn halve(search: &mut impl Halve, scratch: &mut [u8], whole: Segment) -> Option<[Segment; 2]> {
    // Only rules that change their replies leave a single move unsolved.
    let (before, after) =
        (Some(whole.moves / 2).filter(|&half| half > 0)?, whole.moves.div_ceil(2));
    let forward_blocks = search.flood(whole, false, before);
    let (is_copied, copies) = scratch.split_at_mut_checked(scratch.len() / scratch_len(1))?;
    let copies = copies.as_chunks_mut::<BLOCK_CELLS>().0;
    let mut blocks = forward_blocks.start..forward_blocks.end.min(is_copied.len());
    is_copied.get_mut(blocks.clone())?.fill(0);
    while !blocks.is_empty() {
        let Some(block) = search.next_written(&mut blocks) else { continue };
        (*copies.get_mut(block)?, *is_copied.get_mut(block)?) = (search.records(block)?, 1);
    }

    let backward_blocks = search.flood(whole, true, after);
    // Each flood had the whole budget, so together they must have at least that much left.
    let meets = |(&forward, &backward): (&u8, &u8)| {
        let both_reach = (forward != u8::MAX) & (forward.min(backward) != UNSEEN);
        both_reach & (forward.saturating_add(backward) >= whole.budget + 2 * NOTHING_LEFT)
    };
    let mut blocks = forward_blocks.start.max(backward_blocks.start)
        ..forward_blocks.end.min(backward_blocks.end).min(is_copied.len());
    while !blocks.is_empty() {
        if let Some(block) = search.next_written(&mut blocks)
            && *is_copied.get(block)? != 0
            && let Some(nth) =
                copies.get(block)?.iter().zip(&search.records(block)?).position(meets)
        {
            let middle = search.cell(block * BLOCK_CELLS + nth);
            let left = copies.get(block)?.get(nth)? - NOTHING_LEFT;
            return Some([
                Segment { to: middle, moves: before, budget: whole.budget - left, ..whole },
                Segment { from: middle, moves: after, budget: left, ..whole },
            ]);
        }
    }
    None
}
