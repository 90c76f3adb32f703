//! The smallest code that does each job. `desktop` says what the jobs are.

use core::marker::PhantomData;
use core::mem;
use core::ops::Range;

use crate::chessboard::Layout;
use crate::grid::{Cell, Size};
use crate::levels::{NextLevel, Search, Swept, enqueue};
use crate::queue::QueueView;

pub const IS_ROOMY: bool = false;

#[inline(always)]
pub fn short_cut<T>(_: impl FnOnce() -> Option<T>) -> Option<T> {
    None
}

#[inline(always)]
pub fn unrolled<T: Copy, const N: usize>(items: &[T; N], mut body: impl FnMut(T)) {
    // Only the longest loop repays a second copy of its body.
    if N < 8 {
        for &item in items {
            body(item);
        }
    } else {
        const { assert!(N.is_multiple_of(2)) };
        for &[one, other] in items.as_chunks().0 {
            body(one);
            body(other);
        }
    }
}

#[inline]
pub fn take_flagged(flags: &[u8], range: &mut Range<usize>, bits: u8) -> Option<usize> {
    range.find(|&nth| flags.get(nth).is_some_and(|&flag| flag & bits != 0))
}

#[inline(always)]
pub fn run_levels(search: &mut impl Search, queue: &mut QueueView) {
    let mut found = Batch { entries: &mut [0; _], len: 0 };
    let mut queued = queue.storage_len();
    while search.begin_level(queued) {
        let mut to_pop = mem::take(&mut queued);
        loop {
            let entry = if to_pop > 0 {
                to_pop -= 1;
                queue.pop_front()
            } else {
                search.take_spilled()
            };
            let Some(entry) = entry else { break };
            search.expand::<false>(entry, &mut found);
            let entries = found.entries.get(..mem::take(&mut found.len)).unwrap_or_default();
            queued += entries.iter().filter(|&&entry| enqueue(search, queue, entry)).count();
        }
    }
}

/// What one expansion found.
struct Batch<'a> {
    entries: &'a mut [u32; 16],
    len: usize,
}

impl NextLevel for Batch<'_> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, entry: u32) {
        debug_assert!(self.len < self.entries.len());
        self.entries[self.len % self.entries.len()] = entry;
        self.len += usize::from(wanted);
    }
}

pub const SWEEP_OVERRUN: usize = 0;

/// Without vectors a sweep never pays, so no frontier is long enough for one.
pub struct Sweeper<'a>(PhantomData<&'a mut [u8]>);

impl<'a> Sweeper<'a> {
    pub const fn storage_len(_: Size) -> usize {
        0
    }

    pub fn new(_: Size, _: &'a mut [u8]) -> Self {
        Self(PhantomData)
    }

    pub fn restart(&mut self, _jumps: u8, _queue_capacity: usize) {}

    pub fn break_even(&self) -> usize {
        usize::MAX
    }

    pub fn has_frontier(&self) -> bool {
        false
    }

    pub fn add(&mut self, _: Cell) {}

    pub fn sweep(&mut self, _: Layout, _: &mut [u8], _colour: usize, _: &mut impl Swept) {}
}
