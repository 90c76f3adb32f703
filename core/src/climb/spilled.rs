//! Frontier cells that found the queue full.

use super::plane::{HeightSource, Plane, SEEN, SPILLED};
use crate::Cell;
use crate::arch::{short_cut, take_flagged};

/// A box around them. Their state tells them from the other cells in it.
#[repr(align(4))] // Or a chip copies it with `memcpy`, which is 600 bytes of flash.
pub struct Spilled {
    /// Where `take` goes on.
    next: Cell,
    left: u16,
    last: Cell,
}

/// Odd and even levels differ, as one level's cells are taken while the next one's are added.
fn state(moves: u32) -> u8 {
    SPILLED + (moves % 2) as u8
}

impl Spilled {
    pub const NONE: Self =
        Self { next: Cell::new(u16::MAX, u16::MAX), left: u16::MAX, last: Cell::new(0, 0) };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next.row > self.last.row
    }

    #[inline(always)]
    pub fn add(&mut self, plane: &mut Plane<'_, impl HeightSource>, cell: Cell, moves: u32) {
        plane.set_state(cell, state(moves));
        self.left = self.left.min(cell.col);
        self.next = Cell::new(self.next.row.min(cell.row), self.left);
        self.last = Cell::new(self.last.row.max(cell.row), self.last.col.max(cell.col));
    }

    #[inline(always)]
    pub fn take(&mut self, plane: &mut Plane<'_, impl HeightSource>, moves: u32) -> Option<Cell> {
        while !self.is_empty() {
            self.next.col += short_cut(|| {
                let first = plane.size.index(self.next);
                let end = first + usize::from(self.last.col - self.next.col);
                let spilled = take_flagged(plane.bytes, &mut (first..end), SPILLED);
                Some((spilled.unwrap_or(end) - first) as u16)
            })
            .unwrap_or(0);
            let cell = self.next;
            self.next = if cell.col < self.last.col {
                cell.moved((0, 1))
            } else {
                Cell::new(cell.row + 1, self.left)
            };
            if plane.state(cell) == state(moves) {
                plane.set_state(cell, SEEN);
                return Some(cell);
            }
        }
        None
    }
}
