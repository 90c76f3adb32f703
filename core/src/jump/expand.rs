//! Levels of the search from the queue.

use core::hint::cold_path;
use core::mem;

use super::layout::{Layout, Neighbours};
use super::plane::{INTERRUPTED, NO_JUMPS_LEFT, Plane, UNSEEN, is_seen, note_write};
use super::spilled::Spilled;
use crate::levels::{self, Batch, Search};
use crate::queue::QueueView;
use crate::target::{IS_DESKTOP, unrolled};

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
    // Never true, but knowing so takes twelve range checks out of the loop.
    if IS_DESKTOP && neighbours.all().any(|offset| offset >= neighbours.span()) {
        return;
    }
    plane.moves = INTERRUPTED;
    let (cells, flags, waiting) = (&mut *plane.cells, &mut *plane.flags, &mut waiting);
    let mut search =
        Expansion { layout, neighbours, cells, flags, moves, until, spilled, waiting, discovered };
    levels::run(&mut search, queue);
    plane.moves = search.moves;
}

impl<F: FnMut(usize, u32)> Search for Expansion<'_, F> {
    #[inline(always)]
    fn begin_level(&mut self, unspilled: usize) -> bool {
        let Until { goal, moves, frontier } = self.until;
        if !(1..=frontier).contains(&(unspilled + self.spilled.count))
            || self.moves >= moves
            || is_seen(self.cells, goal)
        {
            return false;
        }
        if self.spilled.count > 0 {
            *self.waiting = mem::replace(self.spilled, Spilled::NONE);
        }
        self.moves += 1;
        true
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, index: u32, found: &mut Batch<'_>) {
        let first = self.layout.first_neighbour(index as usize);
        let Some(&value) = self.cells.get(index as usize) else { return };
        let Some(around) =
            self.cells.get_mut(first..).and_then(|rest| rest.get_mut(..self.neighbours.span()))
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
struct Arrival<'a, 'b, F> {
    around: &'a mut [u8],
    /// The index of `around[0]`.
    first: usize,
    found: &'a mut Batch<'b>,
    discovered: F,
}

impl<F: FnMut(usize)> Arrival<'_, '_, F> {
    #[inline(always)]
    fn offer<const BRANCHLESS: bool>(&mut self, offset: usize, value: u8) {
        let Some(held) = self.around.get_mut(offset) else { return };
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
