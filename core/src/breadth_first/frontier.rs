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
    /// The most entries that one can lead to.
    const MOVES: u8;

    /// Begins a level from `frontier` cells, or says that the search should pause here.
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

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.queue.len() + self.spills as usize
    }

    /// Says whether the queue had room. If not, the caller must mark the cell.
    #[inline(never)] // It would crowd the callers' loops out of a chip's registers.
    pub fn push(&mut self, entry: u32) -> bool {
        let has_room = self.queue.push(entry);
        if !has_room {
            self.spilled = self.spilled.start.min(entry)..self.spilled.end.max(entry + 1);
            self.spills += 1;
        }
        has_room
    }

    /// Where to look for the spilled cells, which are then no longer counted.
    #[inline(always)]
    pub fn hand_over_spilled(&mut self) -> Range<u32> {
        self.spills = 0;
        mem::replace(&mut self.spilled, NO_ENTRIES)
    }

    /// Makes levels until there is no frontier, or `search` pauses.
    #[inline(always)]
    pub fn run(&mut self, search: &mut impl Expand) {
        loop {
            short_cut(|| self.run_narrow(search));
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

    /// The same, for as long as each level is sure to fit the queue and a small ring. The ring's ends
    /// stay in registers and wrap round by themselves, which halves the cost of a maze.
    #[inline(always)]
    fn run_narrow<S: Expand>(&mut self, search: &mut S) -> Option<()> {
        let widest = (self.queue.capacity() / usize::from(S::MOVES))
            .min(usize::from(u8::MAX / (S::MOVES + 1)));
        if self.spills > 0 || self.len() > widest {
            return None;
        }
        let (mut ring, mut front, mut back) = ([0; 256], 0_u8, 0_u8);
        while let Some(entry) = self.queue.pop() {
            (ring[usize::from(back)], back) = (entry, back.wrapping_add(1));
        }
        'levels: while let len = back.wrapping_sub(front).into()
            && (1..=widest).contains(&len)
            && search.begin_level(len)
        {
            let mut entry = ring[usize::from(front)];
            if len == 1 {
                // Along a corridor, the next entry comes sooner from a register than from the ring.
                loop {
                    (front, back) = (0, 0);
                    search.expand(entry, |next| {
                        (ring[usize::from(back)], back, entry) = (next, back.wrapping_add(1), next);
                        true
                    });
                    if back != 1 || !search.begin_level(1) {
                        continue 'levels;
                    }
                }
            }
            let level_end = back;
            loop {
                search.expand(entry, |next| {
                    (ring[usize::from(back)], back) = (next, back.wrapping_add(1));
                    true
                });
                front = front.wrapping_add(1);
                if front == level_end {
                    break;
                }
                entry = ring[usize::from(front)];
            }
        }
        while front != back {
            self.queue.push(ring[usize::from(front)]);
            front = front.wrapping_add(1);
        }
        Some(())
    }
}
