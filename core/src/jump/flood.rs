//! Breadth-first search, a level at a time, by the queue or by a sweep.
//!
//! After `n` levels each cell holds the most jumps left on any walk of at most `n` moves to it,
//! whichever method made each level. The frontier is the cells that the last level changed. Each
//! is in the queue, or spilled, or with the sweeper.

use super::bound::Stretch;
use super::expand::{Until, expand};
use super::layout::Layout;
use super::plane::{Plane, is_seen};
use super::sweep::{Sweeper, break_even};
use crate::arch::{DesktopOnly, short_cut};
use crate::breadth_first::Frontier;
use crate::miss::NeverMisses;
use crate::queue::Fifo;
use crate::{Cell, Progress, Size};

/// A grid of walls, with the memory and the state of a search on it.
pub struct Flood<'a> {
    pub(super) plane: Plane<'a>,
    frontier: Frontier<'a>,
    sweeper: DesktopOnly<Sweeper<'a>>,
    moves: u32,
    jumps: u8,
}

impl<'a> Flood<'a> {
    pub(super) const fn storage_len(size: Size) -> usize {
        Plane::storage_len(Layout::new(size))
            + DesktopOnly::<Sweeper<'_>>::storage_len(Sweeper::storage_len(size))
    }

    #[inline]
    pub(super) fn new(
        size: Size,
        storage: &'a mut [u8],
        queue: Fifo<'a>,
        is_wall: impl Fn(Cell) -> bool,
    ) -> Self {
        let layout = Layout::new(size);
        let parts = storage.split_at_mut_checked(Plane::storage_len(layout));
        let (cells, patches) = parts.never_misses().unwrap_or_default();
        Self {
            plane: Plane::new(layout, cells, is_wall),
            frontier: Frontier::new(queue),
            sweeper: DesktopOnly::new(|| Sweeper::new(size, patches)),
            moves: 0,
            jumps: 0,
        }
    }

    pub(super) fn start(&mut self, from: Cell, jumps: u8) {
        self.plane.restart(from);
        self.plane.arrive(from, jumps);
        self.frontier.restart(self.plane.layout.index(from) as u32);
        (self.moves, self.jumps) = (0, jumps);
        if let Some(sweeper) = self.sweeper.get() {
            sweeper.restart();
        }
    }

    /// Floods `levels` moves from the start of `stretch`. Only the cells on a way along all of it
    /// are sure to be right; others may be left too low.
    pub(super) fn run_along(&mut self, stretch: Stretch, levels: u32) -> Progress {
        self.start(stretch.from, stretch.jumps);
        if let Some(sweeper) = self.sweeper.get() {
            sweeper.aim = Some(stretch);
        }
        self.run_to(stretch.to, levels)
    }

    /// Goes on until it has a result, or for `levels` more moves.
    pub(super) fn run_to(&mut self, goal: Cell, levels: u32) -> Progress {
        self.run_with(self.plane.layout.index(goal), levels, |_, _| {})
    }

    /// The same by indices, telling `discovered` of each new cell and the moves to it.
    pub(super) fn run_with(
        &mut self,
        goal: usize,
        levels: u32,
        mut discovered: impl FnMut(usize, u32),
    ) -> Progress {
        let Self { plane, frontier, sweeper, moves, jumps } = self;
        let last = moves.saturating_add(levels);
        // If `discovered` panics, the next search must look everywhere for what to clear.
        plane.radius = u32::MAX;
        let longest =
            sweeper.get().map_or(usize::MAX, |_| break_even(*jumps, frontier.queue.capacity()));
        let progress = loop {
            let is_sweeping = sweeper.get().is_some_and(|sweeper| sweeper.has_frontier());
            if is_seen(plane.cells, goal) {
                break Progress::Found(*moves);
            } else if frontier.len() == 0 && !is_sweeping {
                break Progress::Unreachable;
            } else if *moves >= last {
                break Progress::Searching;
            } else if let Some(sweeper) = sweeper.get()
                && (is_sweeping || frontier.len() > longest)
            {
                *moves += 1;
                sweeper.sweep(plane, frontier, *moves, &mut discovered);
            } else {
                let until = Until { goal, moves: last, frontier: longest };
                let Plane { layout, cells, flags, .. } = plane;
                let has_no_jumps = short_cut(|| Some(*jumps == 0)).unwrap_or(false);
                let expand = if has_no_jumps { expand::<false> } else { expand::<true> };
                *moves = expand(*layout, cells, flags, frontier, *moves, until, &mut discovered);
            }
        };
        plane.radius = 2 * *moves;
        progress
    }
}
