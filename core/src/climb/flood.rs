//! Breadth-first search: the *flood*, which answers every query of climb that no probe settles.
//!
//! g counts moves, and the strength left is the budget minus g. So the first arrival at a cell is the
//! best, and a record of two bits is enough. The invariant is that after level g the seen cells are
//! exactly those that a route of at most g moves can reach.

use core::mem;
use core::ops::Range;

use super::records::{HeightSource, Records, SEEN, spilled_state};
use crate::arch::unrolled;
use crate::breadth_first::{Expand, Frontier, STEPS};
use crate::miss::NeverMisses;
use crate::queue::Fifo;
use crate::{Cell, Progress, Size};

/// A map, with the memory and the state of a search on it.
pub struct Flood<'a, M> {
    pub(super) size: Size,
    pub(super) map: M,
    bytes: &'a mut [u8],
    frontier: Frontier<'a>,
    from: Cell,
    /// Every seen cell is within this many moves of the start.
    pub(super) moves: u32,
    budget: u32,
}

impl<'a, M: HeightSource> Flood<'a, M> {
    pub(super) fn new(map: M, size: Size, bytes: &'a mut [u8], queue: Fifo<'a>) -> Self {
        bytes.fill(0);
        let frontier = Frontier::new(queue);
        Self { size, map, bytes, frontier, from: Cell::default(), moves: 0, budget: 0 }
    }

    /// For a cell on the map.
    pub(super) fn height(&self, cell: Cell) -> Option<i32> {
        let index = self.size.index(cell);
        self.map.height_of(cell, index, *self.bytes.get(index).never_misses()?)
    }

    pub(super) fn records(&mut self) -> Records<'_, M> {
        self.parts().0
    }

    pub(super) fn parts(&mut self) -> (Records<'_, M>, &mut Fifo<'a>) {
        (Records { size: self.size, map: &self.map, bytes: self.bytes }, &mut self.frontier.queue)
    }

    pub(super) fn start(&mut self, from: Cell, budget: u32) {
        let (last_from, last_moves, mut records) = (self.from, self.moves, self.records());
        records.clear(last_from, last_moves);
        records.set_state(from, SEEN);
        self.frontier.restart(from.pack());
        (self.from, self.moves, self.budget) = (from, 0, budget);
    }

    /// Goes on until it has a result, or for `levels` more moves. It tells `discovered` of each new
    /// cell and the moves to it. `goal` is an index, or one past the grid.
    pub(super) fn run_with(
        &mut self,
        goal: usize,
        levels: u32,
        discovered: impl FnMut(&mut Records<'_, M>, Cell, u32),
    ) -> Progress {
        // If the caller's code panics, the next search must clear everything.
        let (moves, budget) = (mem::replace(&mut self.moves, u32::MAX), self.budget);
        let left = budget - moves;
        let limits =
            Limits { from: self.from, budget, goal, left, pause_at: left.saturating_sub(levels) };
        let Self { size, map, bytes, frontier, .. } = self;
        self.moves = budget - expand(*size, map, bytes, frontier, limits, discovered);
        if self.records().is_seen(goal) {
            Progress::Found(self.moves)
        } else if self.moves == budget || self.frontier.len() == 0 {
            Progress::Unreachable
        } else {
            Progress::Searching
        }
    }
}

/// Where a search stands, and where it pauses. One counter lets the hot loop stay in registers.
struct Limits {
    from: Cell,
    budget: u32,
    goal: usize,
    /// The strength after the level under way.
    left: u32,
    /// The search pauses when `left` has fallen to this.
    pause_at: u32,
}

/// Returns the strength left. The map and the bytes are arguments so that the compiler knows that they
/// do not overlap.
#[inline(never)]
fn expand<M: HeightSource>(
    size: Size,
    map: &M,
    bytes: &mut [u8],
    frontier: &mut Frontier<'_>,
    limits: Limits,
    discovered: impl FnMut(&mut Records<'_, M>, Cell, u32),
) -> u32 {
    // This never holds, but it lets the compiler merge a slice map's range checks with our own.
    if !map.has_size(size) || bytes.len() != size.area() {
        return limits.left;
    }
    let mut search = Expansion { records: Records { size, map, bytes }, limits, discovered };
    frontier.run(&mut search);
    search.limits.left
}

/// An entry is a packed cell.
struct Expansion<'a, M, F> {
    records: Records<'a, M>,
    limits: Limits,
    discovered: F,
}

impl<M: HeightSource, F: FnMut(&mut Records<'_, M>, Cell, u32)> Expand for Expansion<'_, M, F> {
    const MOVES: usize = STEPS.len();

    #[inline]
    fn begin_level(&mut self, _: usize) -> bool {
        let Limits { goal, left, pause_at, .. } = &mut self.limits;
        (left > pause_at && !self.records.is_seen(*goal)).then(|| *left -= 1).is_some()
    }

    #[inline]
    fn expand(&mut self, entry: u32, mut keep: impl FnMut(u32) -> bool) {
        let (records, Limits { left, budget, .. }) = (&mut self.records, &self.limits);
        let here = Cell::unpack(entry);
        let (index, Some(height)) = (records.size.index(here), records.height(here)) else {
            return;
        };
        let max_height = i64::from(height) + i64::from(*left) + 1;
        // Left as a loop, a wide level takes half as long again.
        unrolled(&STEPS, |step| {
            if let Some(cell) = records.enter(here, index, step, max_height) {
                (self.discovered)(records, cell, budget - left);
                // This is `cell.pack()`, in one addition.
                let shift = (i32::from(step.0) << 16) + i32::from(step.1);
                if !keep(entry.wrapping_add_signed(shift)) {
                    records.set_state(cell, spilled_state(budget - left));
                }
            }
        });
    }

    #[inline]
    fn take_spilled(&mut self, among: &mut Range<u32>) -> Option<u32> {
        let Limits { from, budget, left, .. } = self.limits;
        self.records.take_spilled(among, from, budget - left - 1)
    }
}
