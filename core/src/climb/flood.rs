//! Breadth-first search, a level at a time. Strength only falls, so a first arrival is the best.

use core::mem;
use core::ops::Range;

use super::plane::{HeightSource, Plane, SEEN, spilled_state};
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
    /// The search has seen nothing more moves than this from its start.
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

    pub(super) fn plane(&mut self) -> Plane<'_, M> {
        self.parts().0
    }

    pub(super) fn parts(&mut self) -> (Plane<'_, M>, &mut Fifo<'a>) {
        (Plane { size: self.size, map: &self.map, bytes: self.bytes }, &mut self.frontier.queue)
    }

    pub(super) fn start(&mut self, from: Cell, budget: u32) {
        let (last_from, last_moves, mut plane) = (self.from, self.moves, self.plane());
        plane.clear(last_from, last_moves);
        plane.set_state(from, SEEN);
        self.frontier.restart(from.pack());
        (self.from, self.moves, self.budget) = (from, 0, budget);
    }

    /// Goes on until it has a result, or for `levels` more moves. It tells `discovered` of each new
    /// cell and the moves to it. `goal` is an index, or one past the grid.
    pub(super) fn run_with(
        &mut self,
        goal: usize,
        levels: u32,
        discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
    ) -> Progress {
        // If the caller's code panics, the next search must clear everything.
        let (moves, budget) = (mem::replace(&mut self.moves, u32::MAX), self.budget);
        let left = budget - moves;
        let course =
            Course { from: self.from, budget, goal, left, least: left.saturating_sub(levels) };
        let Self { size, map, bytes, frontier, .. } = self;
        self.moves = budget - expand(*size, map, bytes, frontier, course, discovered);
        if self.plane().is_seen(goal) {
            Progress::Found(self.moves)
        } else if self.moves == budget || self.frontier.len() == 0 {
            Progress::Unreachable
        } else {
            Progress::Searching
        }
    }
}

/// Where a search stands, and where it pauses. One counter lets the hot loop stay in registers.
struct Course {
    from: Cell,
    budget: u32,
    goal: usize,
    /// The strength after the level under way.
    left: u32,
    least: u32,
}

/// Returns the strength left. As arguments, the map and the bytes are known to lie apart.
#[inline(never)]
fn expand<M: HeightSource>(
    size: Size,
    map: &M,
    bytes: &mut [u8],
    frontier: &mut Frontier<'_>,
    course: Course,
    discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
) -> u32 {
    // Neither fails, but a slice map's range checks can then merge with those of the bytes.
    if !map.has_size(size) || bytes.len() != size.area() {
        return course.left;
    }
    let mut search = Expansion { plane: Plane { size, map, bytes }, course, discovered };
    frontier.run(&mut search);
    search.course.left
}

/// An entry is a packed cell.
struct Expansion<'a, M, F> {
    plane: Plane<'a, M>,
    course: Course,
    discovered: F,
}

impl<M: HeightSource, F: FnMut(&mut Plane<'_, M>, Cell, u32)> Expand for Expansion<'_, M, F> {
    const MOVES: u8 = STEPS.len() as u8;

    #[inline(always)]
    fn begin_level(&mut self, _: usize) -> bool {
        let Course { goal, left, least, .. } = &mut self.course;
        (left > least && !self.plane.is_seen(*goal)).then(|| *left -= 1).is_some()
    }

    #[inline(always)]
    fn expand(&mut self, entry: u32, mut keep: impl FnMut(u32) -> bool) {
        let (plane, Course { left, budget, .. }) = (&mut self.plane, &self.course);
        let here = Cell::unpack(entry);
        let (index, Some(height)) = (plane.size.index(here), plane.height(here)) else { return };
        let ceiling = i64::from(height) + i64::from(*left) + 1;
        for &step in &STEPS {
            if let Some(cell) = plane.enter(here, index, step, ceiling) {
                (self.discovered)(plane, cell, budget - left);
                // This is `cell.pack()`, in one addition.
                let shift = (i32::from(step.0) << 16) + i32::from(step.1);
                if !keep(entry.wrapping_add_signed(shift)) {
                    plane.set_state(cell, spilled_state(budget - left));
                }
            }
        }
    }

    #[inline(always)]
    fn take_spilled(&mut self, among: &mut Range<u32>) -> Option<u32> {
        let Course { from, budget, left, .. } = self.course;
        self.plane.take_spilled(among, from, budget - left - 1)
    }
}
