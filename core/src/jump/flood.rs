//! Breadth-first search, a level at a time, by the queue or by a sweep.
//!
//! After `n` levels each cell holds the most jumps left on any walk of at most `n` moves to it,
//! whichever method made each level. The frontier is the cells that the last level changed. Each
//! is in the queue, or spilled, or has the tiles around it due for a sweep.

use core::mem;

use super::expand::{Until, expand};
use super::plane::{Plane, is_seen};
use super::spilled::Spilled;
use super::sweep::Stencil;
use super::tiles::TileSet;
use crate::queue::QueueView;
use crate::target::IS_DESKTOP;
use crate::{Cell, Progress, Size};

/// The longest frontier for which a sweep is not worth trying.
fn short_frontier(jumps: u8, queue: &QueueView) -> usize {
    const FEW: usize = 24;
    if !IS_DESKTOP {
        // Without vectors it never is.
        usize::MAX
    } else if jumps == 0 {
        // With only four steps to try, an entry is cheap until it spills.
        queue.storage_capacity().max(FEW)
    } else {
        FEW
    }
}

pub struct Flood<'a> {
    pub queue: &'a mut QueueView,
    spilled: Spilled,
    due: TileSet<'a>,
    /// Empty between levels.
    sweeping: TileSet<'a>,
    short_frontier: usize,
    /// The frontier at which the last sweep would have broken even.
    break_even: usize,
    /// Whether the next sweep should hand its changes to the queue.
    refill_queue: bool,
}

impl<'a> Flood<'a> {
    pub const fn storage_len(size: Size) -> usize {
        2 * TileSet::storage_len(size)
    }

    pub fn new(size: Size, storage: &'a mut [u8], queue: &'a mut QueueView) -> Self {
        let (one, other) = storage.split_at_mut(storage.len() / 2);
        let (due, sweeping) = (TileSet::new(size, one), TileSet::new(size, other));
        Self {
            queue,
            spilled: Spilled::NONE,
            due,
            sweeping,
            short_frontier: 0,
            break_even: 0,
            refill_queue: false,
        }
    }

    pub fn start(&mut self, plane: &mut Plane<'_>, from: Cell, jumps: u8) {
        plane.restart(from, jumps);
        while !self.due.is_empty() {
            self.due.take();
        }
        self.queue.clear();
        let _ = self.queue.push_back(plane.layout.index(from) as u32);
        self.spilled = Spilled::NONE;
        self.short_frontier = short_frontier(jumps, self.queue);
        self.break_even = self.short_frontier;
    }

    /// Goes on until it has a result, or has searched `moves` moves from the start.
    pub fn run(&mut self, plane: &mut Plane<'_>, goal: Option<Cell>, moves: u32) -> Progress {
        let goal = goal.map_or(usize::MAX, |goal| plane.layout.index(goal));
        self.run_until(plane, goal, moves, |_, _| {})
    }

    /// Goes on to the end. `discovered` gets the index of each new cell, and the moves to it.
    pub fn run_out(&mut self, plane: &mut Plane<'_>, discovered: impl FnMut(usize, u32)) {
        self.run_until(plane, usize::MAX, u32::MAX, discovered);
    }

    fn run_until(
        &mut self,
        plane: &mut Plane<'_>,
        goal: usize,
        moves: u32,
        mut discovered: impl FnMut(usize, u32),
    ) -> Progress {
        loop {
            let frontier = self.queue.storage_len() + self.spilled.count;
            if is_seen(plane.cells, goal) {
                return Progress::Found(plane.moves);
            } else if frontier == 0 && self.due.is_empty() {
                return Progress::Unreachable;
            } else if plane.moves >= moves {
                return Progress::Searching;
            } else if IS_DESKTOP && (frontier > self.break_even || !self.due.is_empty()) {
                self.sweep(plane, &mut discovered);
            } else {
                let until = Until { goal, moves, frontier: self.break_even };
                expand(plane, self.queue, &mut self.spilled, until, &mut discovered);
                self.refill_queue = false;
            }
        }
    }

    #[inline(never)]
    fn sweep(&mut self, plane: &mut Plane<'_>, mut discovered: impl FnMut(usize, u32)) {
        plane.moves += 1;
        let (layout, moves, colour) = (plane.layout, plane.moves, plane.last_colour());
        let (cells, flags) = (&mut *plane.cells, &mut *plane.flags);
        while let Some(index) = self
            .queue
            .pop_front()
            .map(|index| index as usize)
            .or_else(|| self.spilled.take(cells, flags))
        {
            self.due.add_around(layout.cell(index));
        }
        mem::swap(&mut self.due, &mut self.sweeping);
        let Some(mut stencil) = Stencil::new(layout, cells, colour) else { return };
        // Looking through 64 flags takes about as long as sweeping one row.
        let (mut rows, mut frontier) = (self.sweeping.spread() / 64, 0);
        while let Some(tile) = self.sweeping.take() {
            let Some(changes) = stencil.relax(tile, flags, &mut rows) else { continue };
            frontier += changes.changed.len();
            stencil.for_each(tile, changes.discovered, |index| discovered(index, moves));
            if self.refill_queue {
                stencil.for_each(tile, changes.changed, |index| {
                    if self.queue.push_back(index as u32).is_err() {
                        self.spilled.add(flags, index);
                    }
                });
            } else {
                self.due.add(tile.row, tile.col, changes.changed.rows());
            }
        }
        // Four rows of a tile take about as long as three entries.
        self.break_even = self.short_frontier.max(rows * 3 / 4);
        // Leave a margin, so that a frontier near either limit does not switch at every level.
        self.refill_queue =
            frontier + frontier / 4 < self.break_even.min(self.queue.storage_capacity());
    }
}
