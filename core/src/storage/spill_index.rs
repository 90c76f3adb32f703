//! Finds the least of the keys that a full heap had to leave out, in time that does not grow with the
//! map. It is a tournament tree: each leaf holds the least spilled key in a group of blocks, and each
//! other place the lesser of its two children.

use core::ops::Range;

use super::dirty_blocks::BLOCK;
use super::heap::{NO_KEY, walk_from_root};

/// The blocks under one leaf.
const GROUP: usize = 128;

/// All of a [`SpillIndex`] that lasts from one time slice to the next, beside its bytes.
pub struct SpillIndexState {
    /// A small map has one group, so its tree is only this root and takes no storage.
    root: u64,
    /// Most searches never spill. So the bytes hold rubbish until the first key does.
    is_cleared: bool,
}

impl SpillIndexState {
    pub const EMPTY: Self = Self { root: NO_KEY, is_cleared: false };
}

/// Place 0 is the root, and the children of place `n` are `2n + 1` and `2n + 2`.
pub struct SpillIndex<'a> {
    state: &'a mut SpillIndexState,
    /// From place 1 on.
    below_root: &'a mut [[u8; 8]],
}

impl<'a> SpillIndex<'a> {
    /// The bytes for an index over blocks of so many bytes in all.
    pub const fn storage_len(bytes: usize) -> usize {
        bytes.saturating_sub(1) / (GROUP * BLOCK) * 16
    }

    #[inline]
    pub fn new(bytes: &'a mut [u8], state: &'a mut SpillIndexState) -> Self {
        Self { state, below_root: bytes.as_chunks_mut().0 }
    }

    #[inline]
    pub fn reborrow(&mut self) -> SpillIndex<'_> {
        SpillIndex { state: self.state, below_root: self.below_root }
    }

    /// The least spilled key, or [`NO_KEY`].
    #[inline]
    pub fn least(&self) -> u64 {
        self.state.root
    }

    /// Takes note of a key that was spilled in `block`.
    pub fn add(&mut self, block: usize, key: u64) {
        if !self.state.is_cleared {
            self.below_root.fill(NO_KEY.to_ne_bytes());
            self.state.is_cleared = true;
        }
        self.replace(block, key.min(self.get(self.first_leaf() + block / GROUP)));
    }

    /// The blocks of the group that has the least key.
    pub fn best_group(&self) -> Range<usize> {
        let mut place = 0;
        while place < self.first_leaf() {
            let left = 2 * place + 1;
            place = left + usize::from(self.get(left + 1) < self.get(left));
        }
        let first = (place - self.first_leaf()) * GROUP;
        first..first + GROUP
    }

    /// Makes `key` the least in the group of `block`.
    pub fn replace(&mut self, block: usize, mut key: u64) {
        let mut place = self.first_leaf() + block / GROUP;
        while place > 0 {
            self.set(place, key);
            let sibling = if place.is_multiple_of(2) { place - 1 } else { place + 1 };
            (key, place) = (key.min(self.get(sibling)), (place - 1) / 2);
        }
        self.state.root = key;
    }

    /// Takes `amount` off every key up to `last`, which leaves their order as it is.
    #[cold]
    pub fn lower_up_to(&mut self, last: u64, amount: u64) {
        walk_from_root::<2>(|place| {
            let key = self.get(place);
            (key <= last).then(|| self.set(place, key.wrapping_sub(amount))).is_some()
        });
    }

    fn first_leaf(&self) -> usize {
        self.below_root.len() / 2
    }

    #[inline(never)]
    fn get(&self, place: usize) -> u64 {
        let Some(below) = place.checked_sub(1) else { return self.state.root };
        self.below_root.get(below).map_or(NO_KEY, |&key| u64::from_ne_bytes(key))
    }

    fn set(&mut self, place: usize, key: u64) {
        match self.below_root.get_mut(place.wrapping_sub(1)) {
            Some(slot) => *slot = key.to_ne_bytes(),
            None => self.state.root = key,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_leads_to_each_group_in_the_order_of_their_keys() {
        let mut bytes = [0; SpillIndex::storage_len(5 * GROUP * BLOCK)];
        let mut state = SpillIndexState::EMPTY;
        let mut index = SpillIndex::new(&mut bytes, &mut state);
        for (group, key) in [(0, 30), (4, 11), (2, 20), (4, 50)] {
            index.add(group * GROUP + 7, key);
        }
        index.lower_up_to(20, 10);
        for (group, key) in [(4, 1), (2, 10), (0, 30)] {
            assert_eq!((index.best_group().start, index.least()), (group * GROUP, key));
            index.replace(group * GROUP, NO_KEY);
        }
        assert_eq!(index.least(), NO_KEY);
    }
}
