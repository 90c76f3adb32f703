//! Levels of jump as sweeps over tiles, and when they pay.

use core::mem;

use super::stencil::Stencil;
use super::tiles::{LANES, TileSet};
use crate::chessboard::Layout;
use crate::grid::{Cell, Size};
use crate::levels::Swept;

/// How far past a cell that it names a sweep can write.
pub const SWEEP_OVERRUN: usize = LANES;

/// No shorter frontier is worth a sweep.
const FEW: usize = 24;

pub struct Sweeper<'a> {
    /// The tiles around the frontier.
    due: TileSet<'a>,
    /// Empty between levels.
    sweeping: TileSet<'a>,
    queue_capacity: usize,
    /// The longest frontier for which a sweep is not worth trying.
    short_frontier: usize,
    break_even: usize,
    /// Whether the next sweep should hand its changes to the queue.
    refill_queue: bool,
}

impl<'a> Sweeper<'a> {
    pub const fn storage_len(size: Size) -> usize {
        2 * TileSet::storage_len(size)
    }

    pub fn new(size: Size, storage: &'a mut [u8]) -> Self {
        let (one, other) = storage.split_at_mut(storage.len() / 2);
        Self {
            due: TileSet::new(size, one),
            sweeping: TileSet::new(size, other),
            queue_capacity: 0,
            short_frontier: 0,
            break_even: 0,
            refill_queue: false,
        }
    }

    pub fn restart(&mut self, jumps: u8, queue_capacity: usize) {
        // A callback that panicked leaves tiles in both.
        for tiles in [&mut self.due, &mut self.sweeping] {
            while !tiles.is_empty() {
                tiles.take();
            }
        }
        // With only four steps to try, an entry is cheap until it spills.
        self.short_frontier = if jumps == 0 { queue_capacity.max(FEW) } else { FEW };
        (self.queue_capacity, self.break_even) = (queue_capacity, self.short_frontier);
    }

    /// The frontier at which the last sweep would have cost as much as the queue.
    pub fn break_even(&self) -> usize {
        self.break_even
    }

    /// Whether the last sweep kept a frontier, which only a sweep can go on from.
    pub fn has_frontier(&self) -> bool {
        !self.due.is_empty()
    }

    /// Takes over a cell of the frontier from the queue.
    pub fn add(&mut self, cell: Cell) {
        self.due.add_around(cell);
        self.refill_queue = false;
    }

    /// Makes the next level, whose cells have `colour`.
    #[inline(always)]
    pub fn sweep(&mut self, layout: Layout, cells: &mut [u8], colour: usize, to: &mut impl Swept) {
        mem::swap(&mut self.due, &mut self.sweeping);
        let stencil = Stencil::new(layout, cells, colour);
        debug_assert!(stencil.is_some());
        let Some(mut stencil) = stencil else { return };
        // Looking through 64 flags takes about as long as sweeping one row.
        let (mut rows, mut frontier) = (self.sweeping.spread() / 64, 0);
        while let Some(tile) = self.sweeping.take() {
            if !tile.corners(layout.size).is_some_and(|(first, last)| to.wants(first, last)) {
                continue;
            }
            let wrote = |index| {
                rows += 1;
                to.wrote(index);
            };
            let Some(changes) = stencil.relax(tile, wrote) else { continue };
            frontier += changes.changed.len();
            stencil.for_each(tile, changes.discovered, |index| to.discovered(index));
            if self.refill_queue {
                stencil.for_each(tile, changes.changed, |index| to.enqueue(index));
            } else {
                self.due.add(tile.row, tile.col, changes.changed.rows());
            }
        }
        // Four rows of a tile take about as long as three entries.
        self.break_even = self.short_frontier.max(rows * 3 / 4);
        // Leave a margin, so that a frontier near either limit does not switch at every level.
        self.refill_queue = frontier + frontier / 4 < self.break_even.min(self.queue_capacity);
    }
}
