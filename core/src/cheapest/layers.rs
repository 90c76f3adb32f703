//! The frontier for small costs: a stack of the cells at the floor, and a list of all the others.
//!
//! Few estimates are in play at once, so sifting the list for each new floor costs less than a
//! heap. The order within a *layer* of equal estimates depends on the capacity, so nothing that the
//! caller sees may depend on it.

use core::mem;
use core::ops::Range;

use super::frontier::Frontier;
use super::words::{Words, is_waiting};
use crate::Cell;

/// Above this greatest cost, a cell would be sifted too many times.
pub const MAX_COST: u32 = 32;

const NO_LAYER: u32 = u32::MAX;

/// All of [`Layers`] that lasts from one time slice to the next.
#[derive(Clone)]
pub struct State {
    floor: u32,
    /// No waiting cell above the floor has a lower estimate.
    next_floor: u32,
    /// The stack is the entries before this one.
    stack_end: usize,
    /// The list is the entries from this one on.
    list_start: usize,
    /// Whether a cell at the floor was spilled, and whether one above it was.
    spilled: [bool; 2],
    /// The blocks still to look through for spilled cells.
    unspilling: Range<usize>,
}

impl State {
    pub const fn new(floor: u32, capacity: usize) -> Self {
        Self {
            floor,
            next_floor: NO_LAYER,
            stack_end: 0,
            list_start: capacity,
            spilled: [false; 2],
            unspilling: 0..0,
        }
    }
}

pub struct Layers<'a> {
    pub entries: &'a mut [u32],
    pub state: State,
}

impl Layers<'_> {
    #[inline(always)]
    fn put(&mut self, place: usize, entry: u32) {
        debug_assert!(place < self.entries.len());
        if let Some(slot) = self.entries.get_mut(place) {
            *slot = entry;
        }
    }

    /// A cell at the floor takes the place of one from the list, which is not needed so soon.
    #[inline(always)]
    fn push_when_full(&mut self, words: &mut Words<'_, '_>, mut entry: u32, mut is_later: bool) {
        if !is_later && let Some(slot) = self.entries.get_mut(self.state.list_start) {
            (entry, is_later) = (mem::replace(slot, entry), true);
            self.state.stack_end += 1;
            self.state.list_start += 1;
        }
        words.spill(Cell::unpack(entry));
        self.state.spilled = [self.state.spilled[0] | !is_later, self.state.spilled[1] | is_later];
    }

    /// Moves the list's cells at the new floor to the stack, and drops those that are settled.
    #[inline(always)]
    fn sift(&mut self, words: &Words<'_, '_>) {
        let floor = self.state.floor;
        for place in self.state.list_start..self.entries.len() {
            let Some(&entry) = self.entries.get(place) else { break };
            let index = words.layout.index(Cell::unpack(entry));
            let (is_waiting, above) = (is_waiting(words.tag(index)), words.above(index, floor));
            if is_waiting && above > 0 {
                self.state.next_floor = self.state.next_floor.min(floor.saturating_add(above));
                continue;
            }
            self.put(place, self.entries.get(self.state.list_start).copied().unwrap_or(0));
            self.state.list_start += 1;
            self.put(self.state.stack_end, entry);
            self.state.stack_end += usize::from(is_waiting);
        }
    }
}

impl Frontier for Layers<'_> {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn push(&mut self, words: &mut Words<'_, '_>, cell: Cell, estimate: u32) {
        let is_later = estimate != self.state.floor;
        if is_later {
            self.state.next_floor = self.state.next_floor.min(estimate);
        }
        if self.state.stack_end == self.state.list_start {
            core::hint::cold_path();
            self.push_when_full(words, cell.pack(), is_later);
        } else if is_later {
            self.state.list_start -= 1;
            self.put(self.state.list_start, cell.pack());
        } else {
            self.put(self.state.stack_end, cell.pack());
            self.state.stack_end += 1;
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Cell, u32)> {
        let &entry = self.entries.get(self.state.stack_end.wrapping_sub(1))?;
        self.state.stack_end -= 1;
        Some((Cell::unpack(entry), self.state.floor))
    }

    #[inline(always)]
    fn restock(&mut self, words: &mut Words<'_, '_>, _: u32) -> bool {
        if !self.state.unspilling.is_empty() {
            let mut blocks = self.state.unspilling.clone();
            words.unspill(&mut blocks, self.state.floor, |words, cell, estimate| {
                self.push(words, cell, estimate);
            });
            self.state.unspilling = blocks;
        } else if mem::take(&mut self.state.spilled[0]) {
            self.state.unspilling = words.blocks.written();
        } else if self.state.next_floor != NO_LAYER {
            self.state.floor = mem::replace(&mut self.state.next_floor, NO_LAYER);
            self.state.spilled = [self.state.spilled[1], false];
            self.sift(words);
        } else {
            return false;
        }
        true
    }
}
