//! The waiting cells: a ring of stacks, one for each of the next few estimates.
//!
//! The stacks are interleaved in the queue's entries, so each is full at the entries' end. A cell
//! whose estimate falls is pushed again.

use crate::Cell;

const MOST_STACKS: usize = 16;

/// No step may raise the estimate by more.
pub const MAX_RISE: u32 = MOST_STACKS as u32 - 1;

pub struct Ring([Stack; MOST_STACKS]);

/// Where the stack's next entry goes.
#[derive(Clone, Copy)]
pub struct Stack(u32);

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
    pub const fn new(max_rise: u32, stride: u32) -> Self {
        let stacks = match max_rise >> (stride - 1) {
            0..2 => 2,
            2..4 => 4,
            4..8 => 8,
            _ => 16,
        };
        Self { stacks, stride }
    }
}

impl Ring {
    #[inline(always)]
    pub fn new() -> Self {
        Self(core::array::from_fn(|nth| Stack(nth as u32)))
    }

    #[inline(always)]
    pub fn stack(&mut self, Spacing { stacks, stride }: Spacing, estimate: u32) -> &mut Stack {
        &mut self.0[(estimate >> (stride - 1) & (stacks - 1)) as usize % MOST_STACKS]
    }
}

impl Stack {
    /// False if there is no room.
    #[inline(always)]
    pub fn push(&mut self, entries: &mut [u32], spacing: Spacing, cell: Cell) -> bool {
        let Some(entry) = entries.get_mut(self.0 as usize) else { return false };
        (*entry, self.0) = (cell.pack(), self.0 + spacing.stacks);
        true
    }

    #[inline(always)]
    pub fn pop(&mut self, entries: &[u32], spacing: Spacing) -> Option<Cell> {
        let below = self.0.wrapping_sub(spacing.stacks);
        let &entry = entries.get(below as usize)?;
        self.0 = below;
        Some(Cell::unpack(entry))
    }
}
