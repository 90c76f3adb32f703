//! The least spilled key in each group of blocks, in a binary tree with the least of all at its root.
//! With it, the time to find the best spilled node does not grow with the map.

use core::ops::Range;

use super::blocks::BLOCK;

/// Above any real key. For `u64::MAX`, a chip would link a routine to fill memory.
pub const NO_KEY: u64 = u64::MAX - 1;

/// The blocks under one leaf.
const GROUP: usize = 128;

/// Place 1 is the root, and the children of place `n` are `2n` and `2n + 1`. A small map has only
/// the root, which the heap keeps.
pub struct Tournament<'a> {
    pub root: u64,
    /// From place 2 on.
    pub below: &'a mut [[u8; 8]],
}

impl Tournament<'_> {
    /// The bytes for all places but the root, over blocks of so many bytes in all.
    pub const fn storage_len(bytes: usize) -> usize {
        bytes.saturating_sub(1) / (GROUP * BLOCK) * 16
    }

    fn first_leaf(&self) -> usize {
        self.below.len() / 2 + 1
    }

    #[inline(never)]
    fn get(&self, place: usize) -> u64 {
        match self.below.get(place.wrapping_sub(2)) {
            Some(&key) => u64::from_ne_bytes(key),
            None if place == 1 => self.root,
            None => NO_KEY,
        }
    }

    fn set(&mut self, place: usize, key: u64) {
        match self.below.get_mut(place.wrapping_sub(2)) {
            Some(slot) => *slot = key.to_ne_bytes(),
            None => self.root = key,
        }
    }

    /// Takes note of a key in `block`.
    pub fn lower(&mut self, block: usize, key: u64) {
        let mut place = self.first_leaf() + block / GROUP;
        while place > 0 && key < self.get(place) {
            self.set(place, key);
            place /= 2;
        }
    }

    /// The blocks of the group that has the least key.
    pub fn best_group(&self) -> Range<usize> {
        let mut place = 1;
        while place < self.first_leaf() {
            place = 2 * place + usize::from(self.get(2 * place + 1) < self.get(2 * place));
        }
        let first = (place - self.first_leaf()) * GROUP;
        first..first + GROUP
    }

    /// Makes `key` the least in the group of `block`.
    pub fn replace(&mut self, block: usize, mut key: u64) {
        let mut place = self.first_leaf() + block / GROUP;
        while place > 1 {
            self.set(place, key);
            (key, place) = (key.min(self.get(place ^ 1)), place / 2);
        }
        self.root = key;
    }
}
