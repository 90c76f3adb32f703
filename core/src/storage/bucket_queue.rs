//! A bucket queue (Dial, 1969) in the lent queue: an open list for small costs, with no sorting.
//!
//! Each bucket holds the nodes of one f, or of a few neighbouring ones. Only the next few buckets can
//! be in use at once, so they form a ring. A bucket is a stack, made of linked pages:
//!
//! ```text
//! | the top of each bucket | a first page for each bucket | pages for whichever needs them |
//! ```
//!
//! A page's first entry links to the page below it, or to the next free page.
//!
//! Spilled nodes come back after the others, so the order within a bucket depends on the size of the
//! queue. An engine must not let that order show in its results.

use core::hint::cold_path;
use core::mem;
use core::ops::Range;

use super::dirty_blocks::{Flags, SPILLED};
use super::spend;

pub const MAX_BUCKETS: u32 = 64;

/// No node has this entry, and no page this place.
const NONE: u32 = u32::MAX;

/// All of a [`BucketQueue`] that lasts from one time slice to the next, beside the queue.
pub struct BucketQueueState {
    /// The bucket in hand, counted from the first of the search.
    current: u32,
    /// When so many more buckets in a row have proved empty, all of the ring is.
    empty_buckets_left: u32,
    /// The entries in a page, which is a power of two.
    page_len: u32,
    /// The first page that was never used, and the last that was given back.
    unused_page: u32,
    free_page: u32,
    /// One more entry of the current bucket, so that even a queue with no room makes progress.
    spare_entry: u32,
    /// So many buckets, from the current one on, have no spilled node.
    unspilled_buckets: u32,
    /// The blocks still to look through for spilled nodes.
    blocks_to_refill: Range<usize>,
}

impl BucketQueueState {
    /// A ring of `count` empty buckets, which is a power of two.
    #[inline]
    pub fn new(queue: &mut [u32], count: u32) -> Self {
        // The first pages take a quarter to a half of the queue.
        let mut page_len = 4;
        while page_len * count <= queue.len() as u32 / 4 {
            page_len *= 2;
        }
        for (nth, top) in (0..count).zip(queue) {
            *top = nth * page_len + 1;
        }
        Self {
            current: 0,
            empty_buckets_left: count,
            page_len,
            unused_page: count * page_len,
            free_page: NONE,
            spare_entry: NONE,
            unspilled_buckets: u32::MAX,
            blocks_to_refill: 0..0,
        }
    }

    /// Puts another page on a bucket, if there is one.
    #[cold]
    #[inline(never)]
    fn add_page(&mut self, top: &mut u32, entries: &mut [u32]) -> bool {
        let page = if self.free_page == NONE { self.unused_page } else { self.free_page };
        let Some(link) = entries.get_mut(page as usize) else { return false };
        if self.free_page == NONE {
            self.unused_page += self.page_len;
        } else {
            self.free_page = *link;
        }
        *link = mem::replace(top, page + 1);
        true
    }

    /// Gives back the empty page on top of a bucket.
    #[inline]
    fn remove_page(&mut self, top: &mut u32, entries: &mut [u32]) -> bool {
        cold_path();
        let page = *top - 1;
        let Some(link) = entries.get_mut(page as usize) else { return false };
        (*top, *link) = (*link, self.free_page);
        self.free_page = page;
        true
    }
}

/// What to do when the current bucket gives no more entries.
#[derive(Debug, PartialEq, Eq)]
pub enum Refill {
    /// Push each open node of this block again, since some were spilled.
    Block(usize),
    /// Pop again.
    Again,
    /// The next bucket has become the current one.
    NextBucket,
    /// No node is open.
    Exhausted,
}

pub struct BucketQueue<'a> {
    /// Where each bucket's next entry goes. A tiny queue has none of these, and is always full.
    tops: &'a mut [u32],
    entries: &'a mut [u32],
    count: u32,
    /// The bit of a block's note which says that it holds a spilled node.
    note: u8,
    state: &'a mut BucketQueueState,
}

impl<'a> BucketQueue<'a> {
    /// `queue` and `count` are those that `state` was made for.
    #[inline]
    pub fn new(queue: &'a mut [u32], count: u32, state: &'a mut BucketQueueState) -> Self {
        let (tops, entries) = queue.split_at_mut_checked(count as usize).unwrap_or_default();
        Self { tops, entries, count, note: SPILLED, state }
    }

    /// For a second queue over the same records, which must tell its spilled nodes from the first's.
    #[inline]
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    pub fn with_note(self, note: u8) -> Self {
        Self { note, ..self }
    }

    /// Adds an entry so many buckets `ahead` of the current one. With no room, it spills the node
    /// instead, whose record is in `block`.
    #[inline(always)]
    pub fn push(&mut self, entry: u32, ahead: u32, flags: &mut Flags<'_>, block: usize) {
        let (bucket, state) = (self.place_in_ring(ahead), &mut *self.state);
        if let Some(top) = self.tops.get_mut(bucket)
            && (*top & (state.page_len - 1) != 0 || state.add_page(top, self.entries))
            && let Some(slot) = self.entries.get_mut(*top as usize)
        {
            (*slot, *top) = (entry, *top + 1);
        } else {
            cold_path();
            self.spill(entry, ahead, flags, block);
        }
    }

    /// As [`push`](Self::push) into a full queue. It takes less flash, so it also serves for starts.
    #[inline]
    pub fn spill(&mut self, entry: u32, ahead: u32, flags: &mut Flags<'_>, block: usize) {
        let state = &mut *self.state;
        if ahead == 0 && state.spare_entry == NONE {
            state.spare_entry = entry;
        } else {
            state.unspilled_buckets = state.unspilled_buckets.min(ahead);
            flags.set_note_bit(block, self.note, true);
        }
    }

    /// Adds those of `entries` that are `wanted`, with no branch on which they are. If the bucket's top
    /// page lacks the room for all of them, it adds none and returns false.
    #[inline]
    pub fn push_some<const N: usize>(
        &mut self,
        entries: [u32; N],
        wanted: [bool; N],
        ahead: u32,
    ) -> bool {
        let bucket = self.place_in_ring(ahead);
        let Some(top) = self.tops.get_mut(bucket) else { return false };
        let has_room = top.wrapping_neg() & (self.state.page_len - 1) >= N as u32;
        let slots = self.entries.get_mut(*top as usize..*top as usize + N);
        let (Some(slots), true) = (slots, has_room) else { return false };
        let mut count = 0;
        for (entry, is_wanted) in entries.into_iter().zip(wanted) {
            if let Some(slot) = slots.get_mut(count) {
                *slot = entry;
            }
            count += usize::from(is_wanted);
        }
        *top += count as u32;
        true
    }

    /// An entry of the current bucket. A node that was pushed twice comes out twice.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let (bucket, state) = (self.place_in_ring(0), &mut *self.state);
        if let Some(top) = self.tops.get_mut(bucket) {
            let is_page_empty = *top & (state.page_len - 1) == 1;
            let is_first_page = || *top <= self.count * state.page_len;
            if !is_page_empty || !is_first_page() && state.remove_page(top, self.entries) {
                *top -= 1;
                return self.entries.get(*top as usize).copied();
            }
        }
        Some(mem::replace(&mut state.spare_entry, NONE)).filter(|&entry| entry != NONE)
    }

    /// Says that a node of the current bucket was still open, so the ring is not empty yet.
    #[inline]
    pub fn note_progress(&mut self) {
        self.state.empty_buckets_left = self.count;
    }

    /// One step of work towards the next [`pop`](Self::pop), after that gave nothing.
    #[inline]
    pub fn refill(&mut self, flags: &mut Flags<'_>) -> Refill {
        let state = &mut *self.state;
        if !state.blocks_to_refill.is_empty() {
            cold_path();
            let Some(block) = flags.next_noted(&mut state.blocks_to_refill, self.note) else {
                return Refill::Again;
            };
            flags.set_note_bit(block, self.note, false);
            return Refill::Block(block);
        }
        if !spend(&mut state.unspilled_buckets) {
            cold_path();
            (state.blocks_to_refill, state.unspilled_buckets) = (flags.written(), u32::MAX);
            return Refill::Again;
        }
        state.current = state.current.wrapping_add(1);
        if spend(&mut state.empty_buckets_left) { Refill::NextBucket } else { Refill::Exhausted }
    }

    #[inline]
    fn place_in_ring(&self, ahead: u32) -> usize {
        (self.state.current.wrapping_add(ahead) & (self.count - 1)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::super::dirty_blocks::{BLOCK, DirtyBlocks};
    use super::*;

    const NODES: usize = 100;

    /// Queues node `n` for bucket `n % 4`, and says in which bucket each comes out. Every node has a
    /// block of its own.
    fn bucket_of_each_node(queue: &mut [u32]) -> [Option<u32>; NODES] {
        let mut storage = [0; DirtyBlocks::storage_len(NODES * BLOCK)];
        let mut blocks = DirtyBlocks::take(NODES * BLOCK, &mut &mut storage[..]).unwrap();
        let (flags, mut state) = (&mut blocks.parts().1, BucketQueueState::new(queue, 4));
        let mut buckets = BucketQueue::new(queue, 4, &mut state);
        for node in 0..NODES {
            flags.note_write(node * BLOCK);
            buckets.push(node as u32, node as u32 % 4, flags, node);
        }
        let (mut current, mut popped) = (0, [None; NODES]);
        loop {
            while let Some(node) = buckets.pop() {
                assert_eq!(popped[node as usize].replace(current), None);
                buckets.note_progress();
            }
            match buckets.refill(flags) {
                Refill::Block(node) => {
                    buckets.push(node as u32, node as u32 % 4 - current, flags, node);
                }
                Refill::Again => {}
                Refill::NextBucket => current += 1,
                Refill::Exhausted => return popped,
            }
        }
    }

    #[test]
    fn each_node_comes_out_in_its_own_bucket_whatever_the_size_of_the_queue() {
        for len in [0, 1, 5, 30, 150, 1000] {
            let popped = bucket_of_each_node(&mut [0xa5; 1000][..len]);
            assert_eq!(popped, core::array::from_fn(|node| Some(node as u32 % 4)), "{len} entries");
        }
    }

    #[test]
    fn a_bucket_is_a_stack_of_the_entries_that_were_wanted() {
        let mut queue = [0; 100];
        let mut state = BucketQueueState::new(&mut queue, 2);
        let mut buckets = BucketQueue::new(&mut queue, 2, &mut state);
        assert!(buckets.push_some([7, 8, 9], [true, false, true], 0));
        assert_eq!([(); 3].map(|()| buckets.pop()), [Some(9), Some(7), None]);
    }
}
