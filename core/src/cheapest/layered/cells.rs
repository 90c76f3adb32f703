//! The words again, with their width in the type, so that the inner loops never ask for it.
//!
//! Here a word keeps the cost of reaching its cell, and not the estimate.

use super::super::words::{SETTLED, TAG_BITS};
use crate::blocks::{Blocks, Flags};
use crate::miss::NeverMisses;

// Four steps need only two bits of a tag's move. The others mark the ends.
pub const START: u32 = 4;
pub const GOAL: u32 = 8;

/// Indexed by cell.
pub struct Cells<'a, const WIDTH: usize> {
    words: &'a mut [[u8; WIDTH]],
    flags: Flags<'a>,
}

impl<'a, const WIDTH: usize> Cells<'a, WIDTH> {
    /// The bits of a cost that a word keeps.
    const KEPT: u32 = (1 << (8 * WIDTH as u32 - TAG_BITS)) - 1;

    #[inline(always)]
    pub fn new(blocks: &'a mut Blocks<'_>) -> Self {
        let (bytes, flags) = blocks.parts();
        Self { words: bytes.as_chunks_mut().0, flags }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u32 {
        match self.words.get(index).never_misses().map(|word| &word[..]) {
            Some(&[low]) => low.into(),
            Some(&[low, high]) => u16::from_le_bytes([low, high]).into(),
            _ => SETTLED.into(),
        }
    }

    /// For a word that was written before.
    #[inline(always)]
    pub fn rewrite(&mut self, index: usize, word: u32) {
        if let Some(bytes) = self.words.get_mut(index).never_misses() {
            *bytes = core::array::from_fn(|nth| (word >> (8 * nth)) as u8);
        }
    }

    #[inline(always)]
    pub fn write(&mut self, index: usize, tag: u32, cost: u32) {
        self.rewrite(index, cost << TAG_BITS | tag);
        self.flags.note_write(index * WIDTH);
    }

    #[inline(always)]
    pub fn spill(&mut self, index: usize) {
        self.flags.set_spilled(index * WIDTH);
    }

    /// How far the cost in `word` is above `floor`.
    #[inline(always)]
    pub fn above(word: u32, floor: u32) -> u32 {
        (word >> TAG_BITS).wrapping_sub(floor) & Self::KEPT
    }
}
