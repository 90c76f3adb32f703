//! Breadth-first search with dominance: the *flood*, which answers every query of jump that no probe
//! settles.
//!
//! A node is a cell and the jumps left there, and g counts moves. An arrival is dominated, and so
//! dropped, if an earlier one at its cell had as many jumps left. So a cell's record is one byte. The
//! invariant is that after level g it holds the most jumps left on any walk of at most g moves there.
//!
//! The frontier is the cells that the last level changed. A level is made from a narrow frontier cell by
//! cell (`expand`), and from a wide one with vectors (`sweep`). Both leave the same records.

use super::expand::{Limits, expand};
use super::heuristic::Segment;
use super::layout::Layout;
use super::records::{Records, is_seen};
use super::sweep::{Sweeper, break_even};
use crate::arch::{DesktopOnly, short_cut};
use crate::breadth_first::Frontier;
use crate::miss::NeverMisses;
use crate::queue::Fifo;
use crate::{Cell, Progress, Size};

/// A grid of walls, with the memory and the state of a search on it.
pub struct Flood<'a> {
    pub(super) records: Records<'a>,
    frontier: Frontier<'a>,
    sweeper: DesktopOnly<Sweeper<'a>>,
    moves: u32,
    jumps: u8,
}

impl<'a> Flood<'a> {
    pub(super) const fn storage_len(size: Size) -> usize {
        Records::storage_len(Layout::new(size))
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
        let parts = storage.split_at_mut_checked(Records::storage_len(layout));
        let (cells, patches) = parts.never_misses().unwrap_or_default();
        Self {
            records: Records::new(layout, cells, is_wall),
            frontier: Frontier::new(queue),
            sweeper: DesktopOnly::new(|| Sweeper::new(size, patches)),
            moves: 0,
            jumps: 0,
        }
    }

    pub(super) fn start(&mut self, from: Cell, jumps: u8) {
        self.records.restart(from);
        self.records.arrive(from, jumps);
        self.frontier.restart(self.records.layout.index(from) as u32);
        (self.moves, self.jumps) = (0, jumps);
        if let Some(sweeper) = self.sweeper.get() {
            sweeper.restart();
        }
    }

    /// Floods `levels` moves from the start of `segment`. It may prune nodes whose f = g + h is above the
    /// segment's moves, so only the records on a route that fits the segment are sure to be right.
    pub(super) fn run_along(&mut self, segment: Segment, levels: u32) -> Progress {
        self.start(segment.from, segment.budget);
        if let Some(sweeper) = self.sweeper.get() {
            sweeper.target = Some(segment);
        }
        self.run_to(segment.to, levels)
    }

    /// Goes on until it has a result, or for `levels` more moves.
    pub(super) fn run_to(&mut self, goal: Cell, levels: u32) -> Progress {
        self.run_with(self.records.layout.index(goal), levels, |_, _| {})
    }

    /// As `run_to`, where `goal` is an index. It tells `discovered` of each new cell and the moves to it.
    pub(super) fn run_with(
        &mut self,
        goal: usize,
        levels: u32,
        mut discovered: impl FnMut(usize, u32),
    ) -> Progress {
        let Self { records, frontier, sweeper, moves, jumps } = self;
        let last = moves.saturating_add(levels);
        // If `discovered` panics, the next search must look everywhere for what to clear.
        records.radius = u32::MAX;
        let longest =
            sweeper.get().map_or(usize::MAX, |_| break_even(*jumps, frontier.queue.capacity()));
        let progress = loop {
            let is_sweeping = sweeper.get().is_some_and(|sweeper| sweeper.has_frontier());
            if is_seen(records.cells, goal) {
                break Progress::Found(*moves);
            } else if frontier.len() == 0 && !is_sweeping {
                break Progress::Unreachable;
            } else if *moves >= last {
                break Progress::Searching;
            } else if let Some(sweeper) = sweeper.get()
                && (is_sweeping || frontier.len() > longest)
            {
                *moves += 1;
                sweeper.sweep(records, frontier, *moves, &mut discovered);
            } else {
                let limits = Limits { goal, moves: last, frontier: longest };
                let Records { layout, cells, flags, .. } = records;
                let has_no_jumps = short_cut(|| Some(*jumps == 0)).unwrap_or(false);
                let expand = if has_no_jumps { expand::<false> } else { expand::<true> };
                *moves = expand(*layout, cells, flags, frontier, *moves, limits, &mut discovered);
            }
        };
        records.radius = 2 * *moves;
        progress
    }
}
