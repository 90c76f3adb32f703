//! Breadth-first search from the queue, a level at a time, for both problems.
//!
//! The order within a level never matters. So a cell that finds the queue full is *spilled*: the
//! search marks it in its grid, and finds it there again when the next level has emptied the queue.

use core::mem;

use crate::queue::QueueView;
use crate::target::IS_DESKTOP;

/// The most cells that one expansion finds.
const MAX_FOUND: usize = 12;

const BATCH_LEN: usize = if IS_DESKTOP { 64 } else { 16 };

/// One problem's rules. An entry is a cell, in whatever form suits the search.
pub trait Search {
    /// Begins the next level, or says that the search should pause here.
    fn begin_level(&mut self, unspilled: usize) -> bool;

    /// Marks the cells that a move from `entry` improves, and offers them to `found`. The branches
    /// of a `WIDE` frontier are hard to predict.
    fn expand<const WIDE: bool>(&mut self, entry: u32, found: &mut Batch<'_>);

    /// Called once for each entry that was found.
    fn note(&mut self, _entry: u32) {}

    fn spill(&mut self, entry: u32);

    /// An entry that the level before spilled.
    fn take_spilled(&mut self) -> Option<u32>;
}

/// New entries on their way to the queue.
pub struct Batch<'a> {
    entries: &'a mut [u32; BATCH_LEN],
    len: usize,
}

impl Batch<'_> {
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, entry: u32) {
        self.entries[self.len % BATCH_LEN] = entry;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn take(&mut self) -> &[u32] {
        self.entries.get(..mem::take(&mut self.len)).unwrap_or_default()
    }

    /// Returns how many the queue took.
    #[inline(always)]
    fn flush(&mut self, search: &mut impl Search, queue: &mut QueueView) -> usize {
        self.take().iter().filter(|&&entry| enqueue(search, queue, entry)).count()
    }

    #[inline(always)]
    fn flush_if_full(&mut self, search: &mut impl Search, queue: &mut QueueView) -> usize {
        if IS_DESKTOP && self.len < BATCH_LEN - MAX_FOUND { 0 } else { self.flush(search, queue) }
    }
}

#[inline(always)]
fn enqueue(search: &mut impl Search, queue: &mut QueueView, entry: u32) -> bool {
    search.note(entry);
    queue.push_back(entry).inspect_err(|_| search.spill(entry)).is_ok()
}

/// Searches until [`Search::begin_level`] says no.
///
/// On a desktop the last batch of each level skips the queue, whose bookkeeping would otherwise
/// double the cost of following a corridor.
#[inline(always)]
pub fn run(search: &mut impl Search, queue: &mut QueueView) {
    let mut found = Batch { entries: &mut [0; _], len: 0 };
    let mut kept = Batch { entries: &mut [0; _], len: 0 };
    let mut queued = queue.storage_len();
    while search.begin_level(queued + found.len) {
        let mut to_pop = mem::take(&mut queued);
        if IS_DESKTOP {
            mem::swap(&mut kept, &mut found);
            for &entry in kept.take() {
                search.note(entry);
                search.expand::<false>(entry, &mut found);
                queued += found.flush_if_full(search, queue);
            }
        }
        loop {
            let entry = if to_pop > 0 {
                to_pop -= 1;
                queue.pop_front()
            } else {
                search.take_spilled()
            };
            let Some(entry) = entry else { break };
            search.expand::<IS_DESKTOP>(entry, &mut found);
            queued += found.flush_if_full(search, queue);
        }
    }
    if IS_DESKTOP {
        found.flush(search, queue);
    }
}
