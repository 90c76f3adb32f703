//! Levels of the search from the queue.

use core::hint::cold_path;
use core::mem;

use super::plane::{BLOCK, INTERRUPTED, Plane, WRITTEN, is_seen, note_write};
use super::spilled::Spilled;
use crate::arch::{run_levels, unrolled};
use crate::chessboard::{Layout, NO_JUMPS_LEFT, Neighbours, UNSEEN};
use crate::levels::{NextLevel, Search};
use crate::miss::NeverMisses;
use crate::queue::QueueView;

/// When to pause.
#[derive(Clone, Copy)]
pub struct Until {
    /// The index of the goal, or one past the plane.
    pub goal: usize,
    pub moves: u32,
    /// A longer frontier is left to a sweep.
    pub frontier: usize,
}

struct Expansion<'a, F> {
    layout: Layout,
    neighbours: Neighbours,
    cells: &'a mut [u8],
    flags: &'a mut [u8],
    moves: u32,
    until: Until,
    spilled: &'a mut Spilled,
    /// What the level before spilled.
    waiting: &'a mut Spilled,
    discovered: F,
}

/// `discovered` gets the index of each new cell, and the moves to it.
#[inline(never)]
pub fn expand(
    plane: &mut Plane<'_>,
    queue: &mut QueueView,
    spilled: &mut Spilled,
    until: Until,
    discovered: impl FnMut(usize, u32),
) {
    let Plane { layout, moves, .. } = *plane;
    let (neighbours, mut waiting) = (layout.neighbours(), Spilled::NONE);
    plane.moves = INTERRUPTED;
    let (cells, flags, waiting) = (&mut *plane.cells, &mut *plane.flags, &mut waiting);
    let mut search =
        Expansion { layout, neighbours, cells, flags, moves, until, spilled, waiting, discovered };
    run_levels(&mut search, queue);
    plane.moves = search.moves;
}

impl<F: FnMut(usize, u32)> Search for Expansion<'_, F> {
    #[inline(always)]
    fn begin_level(&mut self, unspilled: usize) -> bool {
        let frontier = unspilled + self.spilled.count;
        if !(1..=self.until.frontier).contains(&frontier) || !self.next_level() {
            return false;
        }
        if self.has_spilled() {
            *self.waiting = mem::replace(self.spilled, Spilled::NONE);
        }
        true
    }

    #[inline(always)]
    fn next_level(&mut self) -> bool {
        if self.moves >= self.until.moves || is_seen(self.cells, self.until.goal) {
            return false;
        }
        self.moves += 1;
        true
    }

    #[inline(always)]
    fn most_found(&self) -> usize {
        12
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, index: u32, found: &mut impl NextLevel) {
        let first = self.layout.first_neighbour(index as usize);
        let Some(&value) = self.cells.get(index as usize).never_misses() else { return };
        let Some(around) = self
            .cells
            .get_mut(first..)
            .and_then(|rest| rest.get_mut(..self.neighbours.span()))
            .never_misses()
        else {
            return;
        };
        let mut arrival = Arrival {
            around,
            first,
            found,
            discovered: &mut |index| (self.discovered)(index, self.moves),
        };
        unrolled(
            &self.neighbours.steps,
            #[inline(always)]
            |offset| arrival.offer::<WIDE>(offset, value),
        );
        if value > NO_JUMPS_LEFT {
            unrolled(
                &self.neighbours.jumps,
                #[inline(always)]
                |offset| arrival.offer::<WIDE>(offset, value - 1),
            );
        }
    }

    #[inline(always)]
    fn note(&mut self, index: u32) {
        note_write(self.flags, index as usize);
    }

    #[inline(always)]
    fn note_unspilled(&mut self, index: u32) {
        if let Some(flag) = self.flags.get_mut(index as usize / BLOCK).never_misses() {
            *flag = WRITTEN;
        }
    }

    #[inline(always)]
    fn has_spilled(&self) -> bool {
        self.spilled.count > 0
    }

    #[inline(always)]
    fn spill(&mut self, index: u32) {
        self.spilled.add(self.flags, index as usize);
    }

    #[inline(always)]
    fn take_spilled(&mut self) -> Option<u32> {
        if self.waiting.count == 0 {
            return None;
        }
        self.waiting.take(self.cells, self.flags).map(|index| index as u32)
    }
}

/// The cells around one that is being expanded.
struct Arrival<'a, B, F> {
    around: &'a mut [u8],
    /// The index of `around[0]`.
    first: usize,
    found: &'a mut B,
    discovered: F,
}

impl<B: NextLevel, F: FnMut(usize)> Arrival<'_, B, F> {
    #[inline(always)]
    fn offer<const BRANCHLESS: bool>(&mut self, offset: usize, value: u8) {
        let Some(held) = self.around.get_mut(offset).never_misses() else { return };
        let is_news = *held < value;
        if !BRANCHLESS {
            if !is_news {
                return;
            }
            cold_path();
        }
        if *held == UNSEEN {
            (self.discovered)(self.first + offset);
        }
        *held = value.max(*held);
        self.found.push_if(is_news, (self.first + offset) as u32);
    }
}
