//! The cells that the last level reached, and the loop that makes the next level from them.
//!
//! The order within a level never matters. So a cell that finds the queue full is *spilled*: the
//! search marks it in its grid, and finds it there again when the next level has emptied the queue.

use core::mem;
use core::ops::Range;

use crate::arch::short_cut;
use crate::queue::Fifo;

/// One problem's moves. An *entry* is a cell, in whatever form suits the search.
pub trait Expand {
    /// Begins a level from a frontier of so many cells. False if the search should pause instead.
    fn begin_level(&mut self, frontier: usize) -> bool;

    /// Gives `keep` each cell that a move from `entry` improves, and marks those that it refuses.
    fn expand(&mut self, entry: u32, keep: impl FnMut(u32) -> bool);

    /// Takes entries off the front of `among`, up to and including one that the last level marked.
    fn take_spilled(&mut self, among: &mut Range<u32>) -> Option<u32>;
}

pub struct Frontier<'a> {
    pub queue: Fifo<'a>,
    /// No entry outside these is spilled.
    spilled: Range<u32>,
    spills: u32,
}

/// Empty, and ready to be widened with `min` and `max`.
const NO_ENTRIES: Range<u32> = Range { start: u32::MAX, end: 0 };

impl<'a> Frontier<'a> {
    pub fn new(queue: Fifo<'a>) -> Self {
        Self { queue, spilled: NO_ENTRIES, spills: 0 }
    }

    pub fn restart(&mut self, entry: u32) {
        self.queue.clear();
        self.hand_over_spilled();
        self.push(entry);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.queue.len() + self.spills as usize
    }

    /// Says whether the queue had room. If not, the caller must mark the cell.
    #[inline]
    pub fn push(&mut self, entry: u32) -> bool {
        short_cut(|| self.queue.push(entry).then_some(true))
            .unwrap_or_else(|| self.push_or_spill(entry))
    }

    // Inlined, this would crowd the callers' loops out of a microcontroller's registers.
    #[inline(never)]
    fn push_or_spill(&mut self, entry: u32) -> bool {
        let has_room = self.queue.push(entry);
        if !has_room {
            self.spilled = self.spilled.start.min(entry)..self.spilled.end.max(entry + 1);
            self.spills += 1;
        }
        has_room
    }

    /// The range in which to look for the spilled cells. The frontier then forgets them.
    #[inline]
    pub fn hand_over_spilled(&mut self) -> Range<u32> {
        self.spills = 0;
        mem::replace(&mut self.spilled, NO_ENTRIES)
    }

    /// Makes levels until there is no frontier, or `search` pauses.
    #[inline]
    pub fn run(&mut self, search: &mut impl Expand) {
        loop {
            if self.len() == 0 || !search.begin_level(self.len()) {
                return;
            }
            let (mut queued, mut spilled) = (self.queue.len(), self.hand_over_spilled());
            loop {
                let entry = if queued > 0 {
                    queued -= 1;
                    self.queue.pop()
                } else if spilled.end == 0 {
                    None
                } else {
                    search.take_spilled(&mut spilled)
                };
                let Some(entry) = entry else { break };
                search.expand(entry, |entry| self.push(entry));
            }
        }
    }
}
