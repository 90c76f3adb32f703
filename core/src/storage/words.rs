//! What a search knows of each node, in one, two or four bytes.
//!
//! ```text
//! | value | status: 2 bits | link |
//! ```
//!
//! A *link* names a neighbouring node: the one that this was reached from or, on a finished route,
//! the next one. The *value* of a waiting node is the low bits of the cost of reaching it. They give
//! the whole, since all waiting nodes lie within a few moves' cost of each other. Once a node is
//! settled, its value is for the search that settled it to define.

use core::ops::Range;

use super::blocks::{BLOCK, Blocks, Flags};
use crate::miss::NeverMisses;

// With a status of 0 a word has no link, and is one of these.
const UNSEEN: u32 = 0;
/// The heap never queues a goal, so it stays like this. Layers keep the mark as the goal's link.
pub const GOAL: u32 = 1;
/// No cheapest route enters the node.
const DEAD_END: u32 = 2;
const WAITING_START: u32 = 3;
const SETTLED_START: u32 = 4;

const SETTLED: u32 = 1;
/// The status's low bit then tells one wave of free moves from the next.
const WAITING: u32 = 2;

/// The widths of a word and of its link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packing {
    /// 1, 2 or 4.
    pub bytes: u8,
    /// At least 3.
    pub link_bits: u8,
}

impl Packing {
    /// How many different values a word can hold.
    #[inline(always)]
    pub const fn values(self) -> u32 {
        1 << (8 * self.bytes).saturating_sub(self.link_bits + 2)
    }

    /// How far `cost` is above `base`, from the low bits of either.
    #[inline(always)]
    pub fn above(self, cost: u32, base: u32) -> u32 {
        cost.wrapping_sub(base) & (self.values() - 1)
    }

    /// Whether `above(cost, word.value()) > most`, in fewer instructions.
    #[inline(always)]
    pub fn is_further_above(self, cost: u32, word: Word, most: u32) -> bool {
        let filled =
            |value: u32| (value << (self.link_bits + 2)).wrapping_add((4 << self.link_bits) - 1);
        let (difference, most) = (filled(cost).wrapping_sub(word.bits), filled(most));
        match self.bytes {
            1 => difference as u8 > most as u8,
            2 => difference as u16 > most as u16,
            _ => difference > most,
        }
    }

    #[inline(always)]
    pub fn block_of(self, node: usize) -> usize {
        node * usize::from(self.bytes) / BLOCK
    }

    #[inline(always)]
    pub fn nodes_of(self, block: usize) -> Range<usize> {
        let per_block = BLOCK >> (self.bytes / 2);
        block * per_block..(block + 1) * per_block
    }

    #[inline(always)]
    pub fn read(self, bytes: &[u8], node: usize) -> Word {
        self.try_read(bytes, node).never_misses().unwrap_or(self.word(SETTLED_START))
    }

    #[inline(always)]
    pub fn value_of(self, bits: u32) -> u32 {
        self.word(bits).value()
    }

    #[inline(always)]
    fn try_read(self, bytes: &[u8], node: usize) -> Option<Word> {
        let bits = match self.bytes {
            1 => bytes.get(node).map(|&byte| byte.into()),
            2 => bytes.as_chunks().0.get(node).map(|&bytes| u16::from_le_bytes(bytes).into()),
            _ => bytes.as_chunks().0.get(node).map(|&bytes| u32::from_le_bytes(bytes)),
        };
        Some(self.word(bits?))
    }

    #[inline(always)]
    fn word(self, bits: u32) -> Word {
        Word { bits, link_bits: self.link_bits }
    }

    #[inline(always)]
    fn join(self, value: u32, status: u32, link: u32) -> Word {
        debug_assert!(link >> self.link_bits == 0);
        self.word((value << 2 | status) << self.link_bits | link)
    }

    #[inline(always)]
    pub fn goal(self) -> Word {
        self.word(GOAL)
    }

    #[inline(always)]
    pub fn dead_end(self) -> Word {
        self.word(DEAD_END)
    }

    #[inline(always)]
    pub fn start(self) -> Word {
        self.word(WAITING_START)
    }

    /// Layers have no waves, so there a start can wait like any node, and be settled like one.
    #[inline(always)]
    pub fn start_in_layer(self) -> Word {
        self.waiting(0, true, SETTLED_START)
    }

    #[inline(always)]
    pub fn waiting(self, cost: u32, is_odd_wave: bool, link: u32) -> Word {
        self.join(cost, WAITING | u32::from(is_odd_wave), link)
    }

    #[inline(always)]
    pub fn settled(self, value: u32, link: u32) -> Word {
        self.join(value, SETTLED, link)
    }
}

#[derive(Clone, Copy)]
pub struct Word {
    bits: u32,
    link_bits: u8,
}

impl Word {
    #[inline(always)]
    pub fn low_byte(self) -> u8 {
        self.bits as u8
    }

    #[inline(always)]
    pub fn value(self) -> u32 {
        self.bits >> (self.link_bits + 2)
    }

    #[inline(always)]
    pub fn link(self) -> u32 {
        self.bits & ((1 << self.link_bits) - 1)
    }

    #[inline(always)]
    fn status(self) -> u32 {
        self.bits >> self.link_bits & 3
    }

    /// All but the value.
    #[inline(always)]
    fn tag(self) -> u32 {
        self.bits & ((4 << self.link_bits) - 1)
    }

    /// Whether the search has a cost for the node.
    #[inline(always)]
    pub fn is_reached(self) -> bool {
        self.bits > DEAD_END
    }

    /// Whether nothing is known of the node, but perhaps that it is a goal.
    #[inline(always)]
    pub fn is_unknown(self) -> bool {
        self.bits < DEAD_END
    }

    #[inline(always)]
    pub fn is_unseen(self) -> bool {
        self.bits == UNSEEN
    }

    #[inline(always)]
    pub fn is_goal(self) -> bool {
        self.bits == GOAL
    }

    #[inline(always)]
    pub fn is_dead_end(self) -> bool {
        self.bits == DEAD_END
    }

    #[inline(always)]
    pub fn is_start(self) -> bool {
        matches!(self.tag(), WAITING_START | SETTLED_START)
    }

    #[inline(always)]
    pub fn is_waiting(self) -> bool {
        self.status() & WAITING != 0 || self.bits == WAITING_START
    }

    /// Whether it is settled, and no start.
    #[inline(always)]
    pub fn has_final_link(self) -> bool {
        self.status() == SETTLED
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.has_final_link() || self.tag() == SETTLED_START
    }

    /// For a waiting node.
    #[inline(always)]
    pub fn is_odd_wave(self) -> bool {
        self.status() & 1 == 1
    }

    /// As [`is_waiting`](Self::is_waiting), in a search by layers.
    #[inline(always)]
    pub fn waits_in_layer(self) -> bool {
        self.status() & WAITING != 0
    }

    /// For a route by layers, which needs no links: the one to give the node while it waits.
    #[inline(always)]
    pub fn goal_mark(self) -> u32 {
        self.bits & GOAL
    }

    /// Settles a node of a search by layers, and keeps its cost.
    #[inline(always)]
    pub fn settled_in_layer(self) -> Self {
        Self { bits: self.bits ^ (WAITING | SETTLED) << self.link_bits, ..self }
    }

    /// A waiting node, once it is settled.
    #[inline(always)]
    pub fn settled_with(self, value: u32) -> Self {
        let tag = match self.bits {
            WAITING_START => SETTLED_START,
            _ => SETTLED << self.link_bits | self.link(),
        };
        Self { bits: value << (self.link_bits + 2) | tag, ..self }
    }
}

/// The words of all nodes, with their blocks' flags.
pub struct Words<'a> {
    bytes: &'a mut [u8],
    pub flags: Flags<'a>,
    pub packing: Packing,
}

impl<'a> Words<'a> {
    #[inline(always)]
    pub fn new(blocks: &'a mut Blocks<'_>, packing: Packing) -> Self {
        let (bytes, flags) = blocks.parts();
        Self { bytes, flags, packing }
    }

    /// A copy for a call that is not inlined, so that the original can stay in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Words<'_> {
        Words { bytes: self.bytes, flags: self.flags.reborrow(), packing: self.packing }
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> Word {
        self.packing.read(self.bytes, node)
    }

    /// As [`get`](Self::get), for a node that may lie before the first or past the last.
    #[inline(always)]
    pub fn try_get(&self, node: usize) -> Option<Word> {
        self.packing.try_read(self.bytes, node)
    }

    /// Leaves out the words past the last node.
    #[inline(always)]
    pub fn first(self, nodes: usize) -> Self {
        let len = self.bytes.len().min(nodes * usize::from(self.packing.bytes));
        Self { bytes: self.bytes.get_mut(..len).unwrap_or_default(), ..self }
    }

    #[inline(always)]
    pub fn set(&mut self, node: usize, word: Word) {
        self.flags.note_write(node * usize::from(self.packing.bytes));
        self.rewrite(node, word);
    }

    /// As [`set`](Self::set), for a word that this search has written before.
    #[inline(always)]
    pub fn rewrite(&mut self, node: usize, Word { bits, .. }: Word) {
        let bytes = &mut *self.bytes;
        let written = match self.packing.bytes {
            1 => bytes.get_mut(node).map(|word| *word = bits as u8),
            2 => bytes
                .as_chunks_mut()
                .0
                .get_mut(node)
                .map(|word| *word = (bits as u16).to_le_bytes()),
            _ => bytes.as_chunks_mut().0.get_mut(node).map(|word| *word = bits.to_le_bytes()),
        };
        debug_assert!(written.is_some());
    }
}
