//! Breadth-first search, a level at a time. Strength only falls, so a first arrival is the best.

use super::expand::{Until, expand};
use super::plane::{HeightSource, Plane, SEEN};
use super::spilled::Spilled;
use crate::miss::NeverMisses;
use crate::queue::QueueView;
use crate::{Cell, Progress, Size};

/// A map, with the memory and the state of a search on it.
pub struct Flood<'a, M> {
    pub(crate) size: Size,
    pub(crate) map: M,
    bytes: &'a mut [u8],
    queue: &'a mut QueueView,
    from: Cell,
    /// The search has seen nothing more moves than this from its start.
    pub(crate) moves: u32,
    budget: u32,
    spilled: Spilled,
}

impl<'a, M: HeightSource> Flood<'a, M> {
    pub(crate) fn new(map: M, size: Size, bytes: &'a mut [u8], queue: &'a mut QueueView) -> Self {
        bytes.fill(0);
        Self {
            size,
            map,
            bytes,
            queue,
            from: Cell::default(),
            moves: 0,
            budget: 0,
            spilled: Spilled::NONE,
        }
    }

    /// For a cell on the map.
    pub(crate) fn height(&self, cell: Cell) -> Option<i32> {
        let index = self.size.index(cell);
        self.map.height_of(cell, index, *self.bytes.get(index).never_misses()?)
    }

    pub(crate) fn plane(&mut self) -> Plane<'_, M> {
        self.parts().0
    }

    pub(crate) fn parts(&mut self) -> (Plane<'_, M>, &mut QueueView) {
        (Plane { size: self.size, map: &self.map, bytes: self.bytes }, self.queue)
    }

    pub(crate) fn start(&mut self, from: Cell, budget: u32) {
        let (last_from, last_moves) = (self.from, self.moves);
        let (mut plane, queue) = self.parts();
        plane.clear(last_from, last_moves);
        plane.set_state(from, SEEN);
        queue.clear();
        let _ = queue.push_back(from.pack());
        (self.from, self.moves, self.budget, self.spilled) = (from, 0, budget, Spilled::NONE);
    }

    /// Whether the frontier is all in the queue, and has at most `cells` cells.
    pub(crate) fn is_within(&self, cells: usize) -> bool {
        self.spilled.is_empty() && self.queue.storage_len() <= cells
    }

    /// Goes on until it has a result, or has searched `moves` moves from the start.
    pub(crate) fn run(&mut self, goal: Cell, moves: u32) -> Progress {
        self.run_with(Some(goal), moves, |_, _, _| {})
    }

    /// As [`run`](Self::run), telling `discovered` of each new cell and the moves to it.
    pub(crate) fn run_with(
        &mut self,
        goal: Option<Cell>,
        last_move: u32,
        discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
    ) -> Progress {
        let goal = goal.map_or(usize::MAX, |goal| self.size.index(goal));
        let until = Until { goal, last_move: last_move.min(self.budget), budget: self.budget };
        expand(
            self.size,
            &self.map,
            self.bytes,
            self.queue,
            &mut self.spilled,
            &mut self.moves,
            until,
            discovered,
        )
    }
}
