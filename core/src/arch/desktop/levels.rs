//! The loop over levels, with a path of its own for a narrow frontier.

use crate::levels::{NextLevel, Search, enqueue};
use crate::queue::QueueView;

/// Searches until [`Search::begin_level`] says no.
#[inline(always)]
pub fn run_levels(search: &mut impl Search, queue: &mut QueueView) {
    let mut entries = [0; _];
    // The ring then has room for a level and the next.
    let narrow = usize::from(u8::MAX) / (search.most_found() + 1);
    loop {
        if queue.storage_len() <= narrow && !search.has_spilled() {
            let mut ring = Ring::new(&mut entries);
            while let Some(entry) = queue.pop_front() {
                ring.push_if(true, entry);
            }
            (ring.head, ring.tail) = run_narrow(search, ring.entries, ring.tail, narrow as u8);
            ring.flush(search, queue);
        }
        if !search.begin_level(queue.storage_len()) {
            return;
        }
        let (mut ring, mut to_pop) = (Ring::new(&mut entries), queue.storage_len());
        loop {
            let entry = if to_pop > 0 {
                to_pop -= 1;
                queue.pop_front()
            } else {
                search.take_spilled()
            };
            let Some(entry) = entry else { break };
            search.expand::<true>(entry, &mut ring);
            if ring.len() >= 64 {
                ring.flush(search, queue);
            }
        }
        ring.flush(search, queue);
    }
}

/// Runs levels in the ring alone, as the queue's bookkeeping would double the cost of a corridor.
/// Returns the ends of the frontier.
#[inline(never)]
fn run_narrow(search: &mut impl Search, entries: &mut [u32; 256], len: u8, narrow: u8) -> (u8, u8) {
    let mut ring = Ring { entries, head: 0, tail: len };
    while ring.len().wrapping_sub(1) < narrow && search.next_level() {
        let level_end = ring.tail;
        while ring.head != level_end {
            let entry = ring.pop();
            search.note_unspilled(entry);
            search.expand::<false>(entry, &mut ring);
        }
    }
    (ring.head, ring.tail)
}

/// Its ends wrap round by themselves, and need no range check.
struct Ring<'a> {
    entries: &'a mut [u32; 256],
    head: u8,
    tail: u8,
}

impl<'a> Ring<'a> {
    #[inline(always)]
    fn new(entries: &'a mut [u32; 256]) -> Self {
        Self { entries, head: 0, tail: 0 }
    }

    #[inline(always)]
    fn len(&self) -> u8 {
        self.tail.wrapping_sub(self.head)
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        let entry = self.entries[usize::from(self.head)];
        self.head = self.head.wrapping_add(1);
        entry
    }

    #[inline(always)]
    fn flush(&mut self, search: &mut impl Search, queue: &mut QueueView) {
        while self.len() > 0 {
            enqueue(search, queue, self.pop());
        }
    }
}

impl NextLevel for Ring<'_> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, entry: u32) {
        debug_assert!(self.len() < u8::MAX);
        self.entries[usize::from(self.tail)] = entry;
        self.tail = self.tail.wrapping_add(wanted.into());
    }
}
