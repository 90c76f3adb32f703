//! The cells that the last level reached, and the loop that makes the next level from them.
//!
//! The order within a level never matters. So a cell that finds the queue full is *spilled*: the
//! search marks it in its grid, and finds it there again when the next level has emptied the queue.

use core::mem;
use core::ops::Range;

use crate::arch::short_cut;
use crate::miss::NeverMisses;
use crate::queue::Fifo;

/// One problem's moves. An *entry* is a cell, in whatever form suits the search.
pub trait Expand {
    /// The most entries that expanding one entry can make.
    const MOVES: usize;

    /// Begins a level from a frontier of so many cells. False if the search should pause instead.
    fn begin_level(&mut self, frontier: usize) -> bool;

    /// Gives `keep` each cell that a move from `entry` improves, and marks those that it refuses.
    fn expand(&mut self, entry: u32, keep: impl FnMut(u32) -> bool);

    /// Takes entries off the front of `among`, up to and including one that the last level marked.
    fn take_spilled(&mut self, among: &mut Range<u32>) -> Option<u32>;
}

pub struct Frontier<'a> {
    /// After pushing or popping here directly, call [`restart`](Self::restart) or
    /// [`take_level`](Self::take_level).
    pub queue: Fifo<'a>,
    /// The entries in the queue. Counting them here takes less code than asking each kind of queue.
    queued: usize,
    /// No entry outside these is spilled.
    spilled: Range<u32>,
    spills: u32,
}

/// Empty, and ready to be widened with `min` and `max`.
const NO_ENTRIES: Range<u32> = Range { start: u32::MAX, end: 0 };

impl<'a> Frontier<'a> {
    pub fn new(queue: Fifo<'a>) -> Self {
        Self { queue, queued: 0, spilled: NO_ENTRIES, spills: 0 }
    }

    pub fn restart(&mut self, entry: u32) {
        self.queue.clear();
        self.take_level();
        self.push(entry);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.queued + self.spills as usize
    }

    /// Says whether the queue had room. If not, the caller must mark the cell.
    #[inline]
    pub fn push(&mut self, entry: u32) -> bool {
        short_cut(|| self.queue.push(entry).then(|| self.queued += 1)).is_some()
            || self.push_or_spill(entry)
    }

    // Inlined, this would crowd the callers' loops out of a microcontroller's registers.
    #[inline(never)]
    fn push_or_spill(&mut self, entry: u32) -> bool {
        let has_room = self.queue.push(entry);
        if has_room {
            self.queued += 1;
        } else {
            self.spilled = self.spilled.start.min(entry)..self.spilled.end.max(entry + 1);
            self.spills += 1;
        }
        has_room
    }

    /// How many entries the caller must pop, and the range in which to look for the spilled cells. The
    /// frontier then counts as empty.
    #[inline]
    pub fn take_level(&mut self) -> (usize, Range<u32>) {
        self.spills = 0;
        (mem::take(&mut self.queued), mem::replace(&mut self.spilled, NO_ENTRIES))
    }

    /// Makes levels until there is no frontier, or `search` pauses.
    #[inline]
    pub fn run(&mut self, search: &mut impl Expand) {
        loop {
            short_cut(|| self.run_narrow(search));
            if self.len() == 0 || !search.begin_level(self.len()) {
                return;
            }
            let (mut queued, mut spilled) = self.take_level();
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

    /// As `run`, for as long as each level is sure to fit both the queue and a local array. In
    /// corridors this saves a third of the time, as no level waits for the queue's ends to be stored
    /// and loaded again.
    #[inline]
    fn run_narrow<S: Expand>(&mut self, search: &mut S) -> Option<()> {
        const ROOM: usize = 128;
        let widest = self.queue.capacity().min(ROOM) / S::MOVES;
        if self.spills > 0 || self.queued > widest {
            return None;
        }
        let (mut level, mut next) = (&mut [0; ROOM], &mut [0; ROOM]);
        let (mut len, _) = self.take_level();
        for entry in level.get_mut(..len).never_misses()? {
            *entry = self.queue.pop().never_misses()?;
        }
        while (1..=widest).contains(&len) && search.begin_level(len) {
            for &entry in level.get(..mem::take(&mut len)).never_misses()? {
                search.expand(entry, |entry| {
                    // The remainder only spares a range check.
                    next[len % ROOM] = entry;
                    len += 1;
                    true
                });
            }
            mem::swap(&mut level, &mut next);
        }
        for &entry in level.get(..len).never_misses()? {
            self.push(entry);
        }
        Some(())
    }
}
