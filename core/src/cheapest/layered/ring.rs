//! The waiting cells: a ring of stacks, one for each of the next few estimates.
//!
//! The stacks are interleaved in the queue's entries, so each is full at the entries' end. A cell
//! whose estimate falls is pushed again.

use crate::Cell;

const MOST_STACKS: usize = 16;

/// No step may raise the estimate by more.
pub const MAX_RISE: u32 = MOST_STACKS as u32 - 1;

/// A top that is past the entries, and stays so when an entry is taken off.
const NO_ROOM: u32 = u32::MAX / 2;

#[derive(Clone, Default)]
pub struct Ring {
    /// Where each stack's next entry goes.
    tops: [u32; MOST_STACKS],
}

/// Which stack an estimate goes on.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// A power of two.
    pub stacks: u32,
    /// Estimates differ by multiples of this, which is 1 or 2.
    pub stride: u32,
}

impl Spacing {
    #[inline(always)]
    pub fn new(max_rise: u32, stride: u32) -> Self {
        let stacks = match max_rise >> (stride - 1) {
            0..2 => 2,
            2..4 => 4,
            4..8 => 8,
            _ => 16,
        };
        Self { stacks, stride }
    }

    #[inline(always)]
    fn stack(self, estimate: u32) -> usize {
        (estimate >> (self.stride - 1) & (self.stacks - 1)) as usize % MOST_STACKS
    }
}

impl Ring {
    /// Forgets every entry. With fewer entries than stacks, only the stack for `floor` gets one.
    pub fn reset(&mut self, spacing: Spacing, capacity: usize, floor: u32) {
        let is_tiny = capacity < spacing.stacks as usize;
        for (nth, top) in (0..spacing.stacks).zip(&mut self.tops) {
            *top = if is_tiny { NO_ROOM } else { nth };
        }
        if is_tiny {
            self.tops[spacing.stack(floor)] = 0;
        }
    }

    /// False if there is no room.
    #[inline(always)]
    pub fn push(
        &mut self,
        entries: &mut [u32],
        spacing: Spacing,
        cell: Cell,
        estimate: u32,
    ) -> bool {
        let top = &mut self.tops[spacing.stack(estimate)];
        let Some(entry) = entries.get_mut(*top as usize) else { return false };
        (*entry, *top) = (cell.pack(), *top + spacing.stacks);
        true
    }

    #[inline(always)]
    pub fn pop(&mut self, entries: &[u32], spacing: Spacing, estimate: u32) -> Option<Cell> {
        let top = &mut self.tops[spacing.stack(estimate)];
        let below = top.wrapping_sub(spacing.stacks);
        let &entry = entries.get(below as usize)?;
        *top = below;
        Some(Cell::unpack(entry))
    }
}
