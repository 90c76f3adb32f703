//! Levels of the search from the queue.

use core::hint::cold_path;
use core::mem;

use super::corridor;
use super::plane::{INTERRUPTED, Plane, is_seen, note_unspilled_write, note_write};
use super::spilled::Spilled;
use crate::arch::{run_levels, unrolled};
use crate::chessboard::{Layout, NO_JUMPS_LEFT, Neighbours, UNSEEN};
use crate::levels::{NextLevel, Search};
use crate::miss::NeverMisses;
use crate::queue::QueueView;
use crate::ring::Ring;

/// When to pause.
#[derive(Clone, Copy)]
pub struct Until {
    /// The index of the goal, or one past the plane.
    pub goal: usize,
    pub moves: u32,
    /// A longer frontier is left to a sweep.
    pub frontier: usize,
}

/// Without `JUMPS`, no cell has a jump left.
struct Expansion<'a, F, const JUMPS: bool> {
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
pub fn expand<const JUMPS: bool>(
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
    let mut search = Expansion::<_, JUMPS> {
        layout,
        neighbours,
        cells,
        flags,
        moves,
        until,
        spilled,
        waiting,
        discovered,
    };
    run_levels(&mut search, queue);
    plane.moves = search.moves;
}

impl<F, const JUMPS: bool> Expansion<'_, F, JUMPS> {
    #[inline(always)]
    fn next_level(&mut self) -> bool {
        if self.moves >= self.until.moves || is_seen(self.cells, self.until.goal) {
            return false;
        }
        self.moves += 1;
        true
    }
}

impl<F: FnMut(usize, u32), const JUMPS: bool> Search for Expansion<'_, F, JUMPS> {
    const NARROW: u8 = Ring::narrow(if JUMPS { 12 } else { 4 });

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

    #[inline(never)]
    fn run_narrow(&mut self, ring: &mut Ring<'_>) {
        if JUMPS {
            ring.run(
                Self::NARROW,
                self,
                Self::next_level,
                #[inline(always)]
                |search, index, ring| {
                    note_unspilled_write(search.flags, index as usize);
                    search.expand::<false>(index, ring);
                },
            );
        } else {
            let Until { goal, moves, .. } = self.until;
            self.moves = corridor::run(
                self.layout,
                self.cells,
                self.flags,
                ring,
                self.moves..moves,
                goal,
                &mut self.discovered,
            );
        }
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, index: u32, found: &mut impl NextLevel) {
        let (index, neighbours) = (index as usize, &self.neighbours);
        let value = if JUMPS { self.cells.get(index) } else { Some(&NO_JUMPS_LEFT) };
        let Some(&value) = value.never_misses() else { return };
        let first = self.layout.first_neighbour(index);
        let Some(around) = self
            .cells
            .get_mut(first..)
            .and_then(|rest| rest.get_mut(..neighbours.span()))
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
            &neighbours.steps,
            #[inline(always)]
            |offset| arrival.offer::<WIDE>(offset, value),
        );
        if value > NO_JUMPS_LEFT {
            unrolled(
                &neighbours.jumps,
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
