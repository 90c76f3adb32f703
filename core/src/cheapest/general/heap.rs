//! The waiting cells: a binary heap on a key that no two cells share, so that cells are
//! settled in one order whatever its capacity.
//!
//! It remembers the least key that it left out. When its own best is worse, it spills all that it
//! holds and gathers the best of the spilled cells.

use core::mem;
use core::ops::Range;

use super::super::words::Words;
use crate::Cell;

const NO_KEY: u64 = u64::MAX;

/// A key takes two entries of the queue.
type Slot = [u32; 2];

/// All of a [`Heap`] that lasts from one time slice to the next.
#[derive(Clone)]
pub struct State {
    goal: Cell,
    len: usize,
    /// The best key pushed since the last pop. It is often the next, and then skips the heap.
    hand: u64,
    least_spilled: u64,
    /// The blocks still to gather from. Meanwhile the heap has its keys inverted, worst on top.
    gathering: Range<usize>,
}

impl State {
    pub const fn new(goal: Cell) -> Self {
        Self { goal, len: 0, hand: NO_KEY, least_spilled: NO_KEY, gathering: 0..0 }
    }
}

pub struct Heap<'a> {
    slots: &'a mut [Slot],
    pub state: State,
}

impl<'a> Heap<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut [u32], state: State) -> Self {
        Self { slots: entries.as_chunks_mut().0, state }
    }

    /// Among equal estimates, cells nearer the goal come first. With the row and the side of the
    /// goal, those steps also tell the column.
    #[inline(always)]
    fn key(&self, cell: Cell, estimate: u32) -> u64 {
        let goal = self.state.goal;
        let place = cell.steps_to(goal) << 17 | u32::from(cell.col < goal.col) << 16;
        u64::from(estimate) << 32 | u64::from(place | u32::from(cell.row))
    }

    #[inline(always)]
    fn cell(&self, key: u64) -> Cell {
        let (goal, row) = (self.state.goal, key as u16);
        let cols = ((key as u32 >> 17) as u16).wrapping_sub(row.abs_diff(goal.row));
        let cols = if key & 1 << 16 == 0 { cols } else { cols.wrapping_neg() };
        Cell::new(row, goal.col.wrapping_add(cols))
    }

    #[inline(always)]
    fn top(&self) -> u64 {
        self.slots.first().filter(|_| self.state.len > 0).map_or(NO_KEY, read)
    }

    /// Keeps the better of `key` and the hand, and returns the other.
    #[inline(always)]
    fn trade(&mut self, key: u64) -> Option<u64> {
        let other = key.max(self.state.hand);
        self.state.hand = key.min(self.state.hand);
        (other != NO_KEY).then_some(other)
    }

    #[inline(always)]
    fn insert(&mut self, key: u64) {
        self.state.len += 1;
        sift_up(self.slots, 0, self.state.len - 1, key);
    }

    #[inline(always)]
    fn replace(&mut self, place: usize, key: u64) {
        sift_down(self.slots.get_mut(..self.state.len).unwrap_or_default(), place, key);
    }

    #[inline(always)]
    fn spill(&mut self, words: &mut Words<'_, '_>, key: u64) {
        words.spill(self.cell(key));
        self.state.least_spilled = self.state.least_spilled.min(key);
    }

    /// Keeps the best keys in half of the heap, so that the rest has room for new ones.
    #[inline(always)]
    fn gather(&mut self, words: &mut Words<'_, '_>, key: u64) {
        let Some(key) = self.trade(key) else { return };
        if self.state.len < self.slots.len().div_ceil(2) {
            return self.insert(!key);
        }
        let worst = !self.top();
        if key < worst {
            self.replace(0, !key);
        }
        self.spill(words, key.max(worst));
    }

    /// A cell whose estimate falls is pushed again, so `pop` may give one that is settled.
    #[inline(always)]
    pub fn push(&mut self, words: &mut Words<'_, '_>, cell: Cell, estimate: u32) {
        let Some(key) = self.trade(self.key(cell, estimate)) else { return };
        if self.state.len < self.slots.len() && key < self.state.least_spilled {
            self.insert(key);
        } else {
            self.spill(words, key);
        }
    }

    /// The next cell and its estimate, or `None` if it is time to restock.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cell, u32)> {
        let (top, hand) = (self.top(), self.state.hand);
        let key = top.min(hand);
        if key >= self.state.least_spilled || !self.state.gathering.is_empty() {
            return None;
        }
        self.state.hand = NO_KEY;
        if top < hand {
            let filler = if hand == NO_KEY {
                self.state.len -= 1;
                self.slots.get(self.state.len).map_or(NO_KEY, read)
            } else {
                hand
            };
            self.replace(0, filler);
        }
        Some((self.cell(key), (key >> 32) as u32))
    }

    /// Does one step of work towards the next `pop`. False if no cell is waiting.
    #[inline(always)]
    pub fn restock(&mut self, words: &mut Words<'_, '_>, floor: u32) -> bool {
        if self.state.gathering.is_empty() {
            if mem::replace(&mut self.state.least_spilled, NO_KEY) == NO_KEY {
                return false;
            }
            let held = self.slots.iter().take(mem::take(&mut self.state.len)).map(read);
            let hand = Some(mem::replace(&mut self.state.hand, NO_KEY));
            for key in held.chain(hand.filter(|&key| key != NO_KEY)) {
                words.spill(self.cell(key));
            }
            self.state.gathering = words.blocks.written();
            return true;
        }
        let mut blocks = self.state.gathering.clone();
        words.unspill(&mut blocks, |words, cell, index| {
            let above = words.above(index, floor);
            self.gather(words, self.key(cell, floor.saturating_add(above)));
        });
        if blocks.is_empty() {
            for place in (0..self.state.len).rev() {
                self.replace(place, !self.slots.get(place).map_or(0, read));
            }
        }
        self.state.gathering = blocks;
        true
    }
}

#[inline(always)]
fn read(&[low, high]: &Slot) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn write(slots: &mut [Slot], place: usize, key: u64) {
    // Only the removal of the last key has no slot.
    if let Some(slot) = slots.get_mut(place) {
        *slot = [key as u32, (key >> 32) as u32];
    }
}

/// Puts `key` into the hole at `place`, or above it as far as `top`.
#[inline]
fn sift_up(slots: &mut [Slot], top: usize, mut place: usize, key: u64) {
    while place > top
        && let Some(parent) = slots.get((place - 1) / 2).map(read)
        && parent > key
    {
        write(slots, place, parent);
        place = (place - 1) / 2;
    }
    write(slots, place, key);
}

/// Puts `key` into the hole at `top`, or below it. Most keys belong near the bottom, so the hole
/// goes all the way down first, with no branch to mispredict.
#[inline]
fn sift_down(slots: &mut [Slot], top: usize, key: u64) {
    let mut place = top;
    while let Some([left, right]) = slots.get(2 * place + 1..).and_then(<[Slot]>::first_chunk) {
        let (left, right) = (read(left), read(right));
        write(slots, place, left.min(right));
        place = 2 * place + 1 + usize::from(right < left);
    }
    if let Some(only_child) = slots.get(2 * place + 1).map(read) {
        write(slots, place, only_child);
        place = 2 * place + 1;
    }
    sift_up(slots, top, place, key);
}
