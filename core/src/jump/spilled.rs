//! Frontier cells that found the queue full.

use core::ops::Range;

use super::plane::{BLOCK, SPILLED, WRITTEN};
use crate::arch::take_flagged;
use crate::chessboard::{UNSEEN, WALL};
use crate::miss::NeverMisses;

/// Empty, and ready to be widened with `min` and `max`.
const NO_RANGE: Range<usize> = Range { start: usize::MAX, end: 0 };

/// Only their blocks are flagged, so `take` also yields the other seen cells of those blocks.
/// Expanding one of them again changes nothing.
pub struct Spilled {
    pub count: usize,
    /// No block outside these is flagged.
    blocks: Range<usize>,
    /// The rest of the block being taken.
    cells: Range<usize>,
}

impl Spilled {
    pub const NONE: Self = Self { count: 0, blocks: NO_RANGE, cells: 0..0 };

    #[cold]
    pub fn add(&mut self, flags: &mut [u8], index: usize) {
        let block = index / BLOCK;
        if let Some(flag) = flags.get_mut(block).never_misses() {
            *flag = WRITTEN | SPILLED;
        }
        self.count += 1;
        self.blocks = self.blocks.start.min(block)..self.blocks.end.max(block + 1);
    }

    #[inline(never)]
    pub fn take(&mut self, cells: &[u8], flags: &mut [u8]) -> Option<usize> {
        let is_seen = |&index: &usize| !matches!(cells.get(index), None | Some(&(UNSEEN | WALL)));
        loop {
            if let Some(index) = self.cells.find(is_seen) {
                return Some(index);
            }
            let Some(block) = take_flagged(flags, &mut self.blocks, SPILLED) else {
                (self.count, self.blocks) = (0, NO_RANGE);
                return None;
            };
            *flags.get_mut(block).never_misses()? = WRITTEN;
            self.cells = block * BLOCK..(block + 1) * BLOCK;
        }
    }
}
