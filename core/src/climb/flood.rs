//! Breadth-first search, a level at a time. Strength only falls, so a first arrival is the best.

use core::mem;

use super::field::{Field, HeightSource, SEEN, STEPS};
use super::spilled::Spilled;
use crate::levels::{self, Batch, Search};
use crate::queue::QueueView;
use crate::target::unrolled;
use crate::{Cell, Progress, Size};

/// A map, with the memory and the state of a search on it.
pub struct Flood<'a, M> {
    pub size: Size,
    map: M,
    bytes: &'a mut [u8],
    queue: &'a mut QueueView,
    from: Cell,
    /// The search has seen nothing more moves than this from its start.
    pub moves: u32,
    budget: u32,
    spilled: Spilled,
}

impl<'a, M: HeightSource> Flood<'a, M> {
    pub fn new(map: M, size: Size, bytes: &'a mut [u8], queue: &'a mut QueueView) -> Self {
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

    pub fn field(&mut self) -> Field<'_, M> {
        self.parts().0
    }

    pub fn parts(&mut self) -> (Field<'_, M>, &mut QueueView) {
        (Field { size: self.size, map: &self.map, bytes: self.bytes }, self.queue)
    }

    pub fn start(&mut self, from: Cell, budget: u32) {
        let (last_from, last_moves) = (self.from, self.moves);
        let (mut field, queue) = self.parts();
        field.clear(last_from, last_moves);
        field.set_state(from, SEEN);
        queue.clear();
        let _ = queue.push_back(from.pack());
        (self.from, self.moves, self.budget, self.spilled) = (from, 0, budget, Spilled::NONE);
    }

    /// Goes on until it has a result, or has searched `moves` moves from the start.
    pub fn run(&mut self, goal: Cell, moves: u32) -> Progress {
        self.run_with(Some(goal), moves, |_, _, _| {})
    }

    /// As [`run`](Self::run), telling `discovered` of each new cell and the moves to it.
    pub fn run_with(
        &mut self,
        goal: Option<Cell>,
        last_move: u32,
        discovered: impl FnMut(&mut Field<'_, M>, Cell, u32),
    ) -> Progress {
        let goal = goal.map_or(usize::MAX, |goal| self.size.index(goal));
        let until = Until { goal, last_move, budget: self.budget };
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
    discovered: impl FnMut(&mut Field<'_, M>, Cell, u32),
) -> Progress {
    // If the caller's code panics, the next search must clear everything.
    let so_far = mem::replace(moves, u32::MAX);
    let (field, progress) = (Field { size, map, bytes }, Progress::Searching);
    let mut search = Expansion {
        field,
        moves: so_far,
        until,
        spilled,
        waiting: Spilled::NONE,
        progress,
        discovered,
    };
    levels::run(&mut search, queue);
    *moves = search.moves;
    search.progress
}

struct Expansion<'a, M, F> {
    field: Field<'a, M>,
    moves: u32,
    until: Until,
    spilled: &'a mut Spilled,
    /// What the level before spilled.
    waiting: Spilled,
    progress: Progress,
    discovered: F,
}

impl<M: HeightSource, F: FnMut(&mut Field<'_, M>, Cell, u32)> Search for Expansion<'_, M, F> {
    #[inline(always)]
    fn begin_level(&mut self, unspilled: usize) -> bool {
        if self.field.is_seen(self.until.goal) {
            self.progress = Progress::Found(self.moves);
        } else if self.moves == self.until.budget || unspilled == 0 && self.spilled.is_empty() {
            self.progress = Progress::Unreachable;
        } else if self.moves < self.until.last_move {
            if !self.spilled.is_empty() {
                self.waiting = mem::replace(self.spilled, Spilled::NONE);
            }
            self.moves += 1;
            return true;
        }
        false
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, entry: u32, found: &mut Batch<'_>) {
        let here = Cell::unpack(entry);
        let ceiling = self.field.ceiling(here, self.until.budget - (self.moves - 1));
        let index = self.field.size.index(here);
        unrolled(
            &STEPS,
            #[inline(always)]
            |step| {
                if let Some(cell) = self.field.enter(here, index, step, ceiling) {
                    (self.discovered)(&mut self.field, cell, self.moves);
                    found.push_if(true, cell.pack());
                }
            },
        );
    }

    #[inline(always)]
    fn spill(&mut self, entry: u32) {
        self.spilled.add(&mut self.field, Cell::unpack(entry), self.moves);
    }

    #[inline(always)]
    fn take_spilled(&mut self) -> Option<u32> {
        self.waiting.take(&mut self.field, self.moves - 1).map(Cell::pack)
    }
}
