//! Breadth-first search, a level at a time. Strength only falls, so a first arrival is the best.

use core::mem;

use super::plane::{HeightSource, Plane, SEEN, STEPS};
use super::spilled::Spilled;
use crate::arch::{run_levels, unrolled};
use crate::levels::{NextLevel, Search};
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
        self.map.height_of(cell, *self.bytes.get(self.size.index(cell)).never_misses()?)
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

/// When to pause.
#[derive(Clone, Copy)]
struct Until {
    /// The index of the goal, or one past the grid.
    goal: usize,
    last_move: u32,
    budget: u32,
}

#[expect(clippy::too_many_arguments, reason = "as arguments, these are known not to alias")]
#[inline(never)]
fn expand<M: HeightSource>(
    size: Size,
    map: &M,
    bytes: &mut [u8],
    queue: &mut QueueView,
    spilled: &mut Spilled,
    moves: &mut u32,
    until: Until,
    discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
) -> Progress {
    // If the caller's code panics, the next search must clear everything.
    let so_far = mem::replace(moves, u32::MAX);
    let (plane, waiting) = (Plane { size, map, bytes }, Spilled::NONE);
    let mut search = Expansion { plane, moves: so_far, until, spilled, waiting, discovered };
    run_levels(&mut search, queue);
    *moves = search.moves;
    if search.plane.is_seen(until.goal) {
        Progress::Found(search.moves)
    } else if search.moves == until.budget || queue.is_empty() && !search.has_spilled() {
        Progress::Unreachable
    } else {
        Progress::Searching
    }
}

struct Expansion<'a, M, F> {
    plane: Plane<'a, M>,
    moves: u32,
    until: Until,
    spilled: &'a mut Spilled,
    /// What the level before spilled.
    waiting: Spilled,
    discovered: F,
}

impl<M: HeightSource, F: FnMut(&mut Plane<'_, M>, Cell, u32)> Search for Expansion<'_, M, F> {
    #[inline(always)]
    fn begin_level(&mut self, unspilled: usize) -> bool {
        if unspilled == 0 && !self.has_spilled() || !self.next_level() {
            return false;
        }
        if self.has_spilled() {
            self.waiting = mem::replace(self.spilled, Spilled::NONE);
        }
        true
    }

    #[inline(always)]
    fn next_level(&mut self) -> bool {
        if self.moves >= self.until.last_move || self.plane.is_seen(self.until.goal) {
            return false;
        }
        self.moves += 1;
        true
    }

    #[inline(always)]
    fn most_found(&self) -> usize {
        STEPS.len()
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, entry: u32, found: &mut impl NextLevel) {
        let here = Cell::unpack(entry);
        let ceiling = self.plane.ceiling(here, self.until.budget - (self.moves - 1));
        let index = self.plane.size.index(here);
        unrolled(
            &STEPS,
            #[inline(always)]
            |step| {
                if let Some(cell) = self.plane.enter(here, index, step, ceiling) {
                    (self.discovered)(&mut self.plane, cell, self.moves);
                    found.push_if(true, cell.pack());
                }
            },
        );
    }

    #[inline(always)]
    fn has_spilled(&self) -> bool {
        !self.spilled.is_empty()
    }

    #[inline(always)]
    fn spill(&mut self, entry: u32) {
        self.spilled.add(&mut self.plane, Cell::unpack(entry), self.moves);
    }

    #[inline(always)]
    fn take_spilled(&mut self) -> Option<u32> {
        self.waiting.take(&mut self.plane, self.moves - 1).map(Cell::pack)
    }
}
