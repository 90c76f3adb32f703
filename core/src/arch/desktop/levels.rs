//! The loop over levels, with a path of its own for a narrow frontier.

use crate::levels::{Search, enqueue};
use crate::queue::QueueView;
use crate::ring::Ring;

/// Searches until [`Search::begin_level`] says no.
#[inline(always)]
pub fn run_levels<S: Search>(search: &mut S, queue: &mut QueueView) {
    let mut entries = [0; _];
    loop {
        if queue.storage_len() <= S::NARROW.into() && !search.has_spilled() {
            let mut ring = Ring::new(&mut entries);
            while let Some(entry) = queue.pop_front() {
                ring.push_if(true, entry);
            }
            search.run_narrow(&mut ring);
            flush(&mut ring, search, queue);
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
                flush(&mut ring, search, queue);
            }
        }
        flush(&mut ring, search, queue);
    }
}

#[inline(always)]
fn flush(ring: &mut Ring<'_>, search: &mut impl Search, queue: &mut QueueView) {
    while ring.len() > 0 {
        enqueue(search, queue, ring.pop());
    }
}
