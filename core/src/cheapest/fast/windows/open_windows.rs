//! The open list of windows: a binary heap with decrease-key, in which each window stands at most once.
//!
//! It lies in the solver's scratch bytes, which are never cleared. A window's slot says where in the
//! heap it is, and that counts only if the heap agrees, as in a sparse set.

use super::sweep::SIDE;
use crate::{Cell, Size};

/// The cells from one window to the next.
pub const STRIDE: u16 = SIDE as u16 - 1;

// A key is `| f: 32 bits | a few bits of h, to break ties | the window's index |`.
const INDEX_BITS: u32 = 22;

#[inline]
pub fn windows_over(size: Size) -> Size {
    let count = |side: u16| side.saturating_sub(1).div_ceil(STRIDE).max(1);
    Size::new(count(size.rows), count(size.cols))
}

/// A window's place in the heap, and the least g of its cells that have improved.
type Slot = [[u8; 4]; 2];

pub struct OpenWindows<'a> {
    windows: Size,
    slots: &'a mut [Slot],
    heap: &'a mut [[u8; 8]],
    len: &'a mut u32,
}

impl<'a> OpenWindows<'a> {
    #[inline]
    pub fn new(scratch: &'a mut [u8], size: Size, len: &'a mut u32) -> Self {
        let windows = windows_over(size);
        let (slots, heap) = scratch.split_at_mut_checked(8 * windows.area()).unwrap_or_default();
        let slots = slots.as_chunks_mut().0.as_chunks_mut().0;
        Self { windows, slots, heap: heap.as_chunks_mut().0, len }
    }

    /// Opens a window, in which a cell has improved to `g`. If it is open, it keeps the lesser f and g.
    #[inline]
    pub fn push(&mut self, window: Cell, f: u32, h: u32, g: u32) {
        let index = self.windows.index(window);
        // Of equal f, the least h comes first. As a float's top bits, any h fits in a few.
        let tie = u64::from((h as f32).to_bits().saturating_sub(1.0_f32.to_bits()) >> 18);
        let key = u64::from(f) << 32 | tie << INDEX_BITS | index as u64;
        let slot = self.slots.get_mut(index);
        let Some([position, least_g]) = slot.filter(|_| self.windows.contains(window)) else {
            return;
        };
        let position = u32::from_ne_bytes(*position);
        let held = self.heap.get(position as usize).map(|&key| u64::from_ne_bytes(key));
        match held.filter(|&held| (position < *self.len) & (index_of(held) == index)) {
            Some(held) => {
                *least_g = g.min(u32::from_ne_bytes(*least_g)).to_ne_bytes();
                if key < held {
                    self.sift_up(position as usize, key);
                }
            }
            None => {
                *least_g = g.to_ne_bytes();
                *self.len += 1;
                self.sift_up(*self.len as usize - 1, key);
            }
        }
    }

    /// The window of least f, with that f and the least g of its cells that have improved.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cell, u32, u32)> {
        *self.len = self.len.checked_sub(1)?;
        let (top, last) = (self.key(0), self.key(*self.len as usize));
        // The hole goes all the way down first, with no branch to mispredict.
        let (mut hole, len) = (0, *self.len as usize);
        while 2 * hole + 1 < len {
            let (left, right) = (self.key(2 * hole + 1), self.key(2 * hole + 2));
            let is_right_less = (right < left) & (2 * hole + 2 < len);
            self.put(hole, core::hint::select_unpredictable(is_right_less, right, left));
            hole = 2 * hole + 1 + usize::from(is_right_less);
        }
        if *self.len > 0 {
            self.sift_up(hole, last);
        }
        let [_, least_g] = *self.slots.get(index_of(top))?;
        Some((self.windows.cell(index_of(top)), (top >> 32) as u32, u32::from_ne_bytes(least_g)))
    }

    #[inline]
    fn sift_up(&mut self, mut hole: usize, key: u64) {
        while hole > 0 && self.key((hole - 1) / 2) > key {
            self.put(hole, self.key((hole - 1) / 2));
            hole = (hole - 1) / 2;
        }
        self.put(hole, key);
    }

    #[inline]
    fn key(&self, position: usize) -> u64 {
        self.heap.get(position).map_or(u64::MAX, |&key| u64::from_ne_bytes(key))
    }

    #[inline]
    fn put(&mut self, position: usize, key: u64) {
        let slot = self.slots.get_mut(index_of(key));
        if let (Some(entry), Some([slot, _])) = (self.heap.get_mut(position), slot) {
            (*entry, *slot) = (key.to_ne_bytes(), (position as u32).to_ne_bytes());
        }
    }
}

#[inline]
fn index_of(key: u64) -> usize {
    key as usize % (1 << INDEX_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_is_opened_twice_comes_out_once_with_its_least_f_and_g() {
        let (mut scratch, mut len) = ([0; 16 * 9], 0);
        let mut open = OpenWindows::new(&mut scratch, Size::new(22, 22), &mut len);
        let [near, far, other] = [(0, 0), (2, 1), (1, 2)].map(Cell::from);
        for (window, f, g) in [(near, 50, 40), (far, 30, 25), (other, 70, 9), (near, 20, 45)] {
            open.push(window, f, 0, g);
        }
        let popped = [(); 4].map(|()| open.pop());
        assert_eq!(popped, [Some((near, 20, 40)), Some((far, 30, 25)), Some((other, 70, 9)), None]);
    }
}
