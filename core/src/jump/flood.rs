//! Breadth-first search, a level at a time, by the queue or by a sweep.
//!
//! After `n` levels each cell holds the most jumps left on any walk of at most `n` moves to it,
//! whichever method made each level. The frontier is the cells that the last level changed. Each
//! is in the queue, or spilled, or with the sweeper.

use super::bound::within_reach;
use super::expand::{Until, expand};
use super::plane::{Plane, is_seen, note_write};
use super::spilled::Spilled;
use crate::arch::{Sweeper, short_cut};
use crate::levels::Swept;
use crate::queue::QueueView;
use crate::{Cell, Progress};

pub struct Flood<'a> {
    pub queue: &'a mut QueueView,
    spilled: Spilled,
    sweeper: Sweeper<'a>,
    jumps: u8,
    aim: Option<Aim>,
}

/// Says that only the cells on a walk to `to`, of at most `moves` moves in all, need be right. The
/// others may be left too low.
#[derive(Clone, Copy)]
pub struct Aim {
    pub to: Cell,
    pub moves: u32,
    pub jumps: u8,
}

impl<'a> Flood<'a> {
    pub fn new(sweeper: Sweeper<'a>, queue: &'a mut QueueView) -> Self {
        Self { queue, spilled: Spilled::NONE, sweeper, jumps: 0, aim: None }
    }

    pub fn start(&mut self, plane: &mut Plane<'_>, from: Cell, jumps: u8) {
        plane.restart(from, jumps);
        self.sweeper.restart(jumps, self.queue.storage_capacity());
        self.queue.clear();
        let _ = self.queue.push_back(plane.layout.index(from) as u32);
        (self.spilled, self.jumps, self.aim) = (Spilled::NONE, jumps, None);
    }

    pub fn aim(&mut self, aim: Aim) {
        self.aim = Some(aim);
    }

    /// Goes on until it has a result, or has searched `moves` moves from the start.
    pub fn run(&mut self, plane: &mut Plane<'_>, goal: Option<Cell>, moves: u32) -> Progress {
        self.run_with(plane, goal, moves, |_, _| {})
    }

    /// As [`run`](Self::run), telling `discovered` the index of each new cell and the moves to it.
    pub fn run_with(
        &mut self,
        plane: &mut Plane<'_>,
        goal: Option<Cell>,
        moves: u32,
        mut discovered: impl FnMut(usize, u32),
    ) -> Progress {
        let goal = goal.map_or(usize::MAX, |goal| plane.layout.index(goal));
        loop {
            let frontier = self.queue.storage_len() + self.spilled.count;
            let break_even = self.sweeper.break_even();
            if is_seen(plane.cells, goal) {
                return Progress::Found(plane.moves);
            } else if frontier == 0 && !self.sweeper.has_frontier() {
                return Progress::Unreachable;
            } else if plane.moves >= moves {
                return Progress::Searching;
            } else if frontier > break_even || self.sweeper.has_frontier() {
                self.sweep(plane, &mut discovered);
            } else {
                let until = Until { goal, moves, frontier: break_even };
                let Self { queue, spilled, jumps, .. } = self;
                short_cut(|| {
                    (*jumps == 0)
                        .then(|| expand::<false>(plane, queue, spilled, until, &mut discovered))
                })
                .unwrap_or_else(|| expand::<true>(plane, queue, spilled, until, &mut discovered));
            }
        }
    }

    #[inline(never)]
    fn sweep(&mut self, plane: &mut Plane<'_>, discovered: impl FnMut(usize, u32)) {
        plane.moves += 1;
        let (layout, moves, colour) = (plane.layout, plane.moves, plane.last_colour());
        let (cells, flags) = (&mut *plane.cells, &mut *plane.flags);
        let Self { queue, spilled, sweeper, aim, .. } = self;
        while let Some(index) =
            queue.pop_front().map(|index| index as usize).or_else(|| spilled.take(cells, flags))
        {
            sweeper.add(layout.cell(index));
        }
        let mut level = SweptLevel { flags, queue, spilled, aim: *aim, moves, discovered };
        sweeper.sweep(layout, cells, colour, &mut level);
    }
}

struct SweptLevel<'a, F> {
    flags: &'a mut [u8],
    queue: &'a mut QueueView,
    spilled: &'a mut Spilled,
    aim: Option<Aim>,
    moves: u32,
    discovered: F,
}

impl<F: FnMut(usize, u32)> Swept for SweptLevel<'_, F> {
    #[inline(always)]
    fn wants(&self, first: Cell, last: Cell) -> bool {
        self.aim.is_none_or(|Aim { to, moves, jumps }| {
            let nearest =
                Cell::new(to.row.max(first.row).min(last.row), to.col.max(first.col).min(last.col));
            within_reach(nearest, to, moves - self.moves, jumps)
        })
    }

    #[inline(always)]
    fn wrote(&mut self, index: usize) {
        note_write(self.flags, index);
    }

    #[inline(always)]
    fn discovered(&mut self, index: usize) {
        (self.discovered)(index, self.moves);
    }

    #[inline(always)]
    fn enqueue(&mut self, index: usize) {
        if self.queue.push_back(index as u32).is_err() {
            self.spilled.add(self.flags, index);
        }
    }
}
