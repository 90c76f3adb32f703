//! A search's state in one, two or four bytes a cell.
//!
//! A cell's *estimate* is the cost of reaching it plus the bound from it to the goal. Cells are
//! settled in order of estimate, and one move raises it by at most twice the greatest cost. So
//! every waiting cell's estimate is close above that of the last one settled, the *floor*, and its
//! low bits give the whole.
//!
//! ```text
//! | the estimate's low 2, 10 or 26 bits | state: 2 bits | a move: 4 bits |
//! ```

use core::ops::Range;

use crate::blocks::{BLOCK, Blocks, SPILLED};
use crate::rules::Rules;
use crate::{Cell, MAX_SIDE, Size};

const MOVE: u8 = 0x0f;
const STATE: u8 = 0x30;
pub const TAG_BITS: u32 = 6;

// A word's low six bits are its tag, and 0 is an unseen cell. The move is the one that reached the
// cell, or on a route the one that leaves it.

/// The general search never queues a goal, so it keeps this tag.
pub const GOAL: u8 = 1;
pub const SETTLED: u8 = 0x10;
pub const WAITING: u8 = 0x20;
/// A settled start has these bits too.
pub const WAITING_START: u8 = 0x30;
pub const SETTLED_START: u8 = 0x31;

#[inline(always)]
pub fn state(tag: u8) -> u8 {
    tag & STATE
}

#[inline(always)]
pub fn move_of(tag: u8) -> u8 {
    tag & MOVE
}

#[inline(always)]
pub fn is_waiting(tag: u8) -> bool {
    tag & WAITING != 0 && tag != SETTLED_START
}

/// A start counts, even while it waits, as nothing reaches it more cheaply.
#[inline(always)]
pub fn is_settled(tag: u8) -> bool {
    tag & SETTLED != 0
}

/// Where each cell's word lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    /// A word has `1 << width` bytes.
    width: u8,
}

impl Layout {
    #[inline(always)]
    pub const fn new(size: Size, max_cost: u32) -> Self {
        let width = match max_cost {
            0..=1 => 0,
            2..=511 => 1,
            _ => 2,
        };
        Self { size, width }
    }

    #[inline(always)]
    pub fn of(rules: &(impl Rules + ?Sized)) -> Self {
        Self::new(rules.size(), rules.max_cost())
    }

    pub fn has_byte_words(self) -> bool {
        self.width == 0
    }

    pub const fn len(self) -> usize {
        self.size.area() << self.width
    }

    #[inline(always)]
    pub fn index(self, cell: Cell) -> usize {
        self.size.index(cell) << self.width
    }

    #[inline(always)]
    pub fn tag(self, bytes: &[u8], index: usize) -> u8 {
        debug_assert!(index < self.len());
        bytes.get(index).map_or(SETTLED, |byte| byte & (STATE | MOVE))
    }
}

pub struct Words<'s, 'a> {
    pub blocks: &'s mut Blocks<'a>,
    pub layout: Layout,
}

impl<'a> Words<'_, 'a> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Words<'_, 'a> {
        Words { blocks: self.blocks, layout: self.layout }
    }

    /// Readies an end's word before the last search is cleared away, and gives its index.
    #[inline(always)]
    pub fn claim(&mut self, cell: Cell) -> usize {
        let index = self.layout.index(cell);
        self.blocks.claim(index);
        index
    }

    #[inline(always)]
    pub fn tag(&self, index: usize) -> u8 {
        self.layout.tag(self.blocks.bytes, index)
    }

    /// The write must have been noted.
    #[inline(always)]
    pub fn set_tag(&mut self, index: usize, tag: u8) {
        debug_assert!(index < self.layout.len());
        if let Some(byte) = self.blocks.bytes.get_mut(index) {
            *byte = *byte & !(STATE | MOVE) | tag;
        }
    }

    /// How far the cell's estimate is above `floor`.
    #[inline(always)]
    pub fn above(&self, index: usize, floor: u32) -> u32 {
        let bytes = self.blocks.bytes.get(index..).unwrap_or_default();
        let (word, all_ones) = match self.layout.width {
            0 => (bytes.first().map(|&byte| byte.into()), 0xff),
            1 => (bytes.first_chunk().map(|&bytes| u16::from_le_bytes(bytes).into()), 0xffff),
            _ => (bytes.first_chunk().map(|&bytes| u32::from_le_bytes(bytes)), u32::MAX),
        };
        debug_assert!(word.is_some());
        (word.unwrap_or(0) >> TAG_BITS).wrapping_sub(floor) & all_ones >> TAG_BITS
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, tag: u8, estimate: u32) {
        self.blocks.note_write(index);
        let word = estimate << TAG_BITS | u32::from(tag);
        let bytes = self.blocks.bytes.get_mut(index..).unwrap_or_default();
        let written = match self.layout.width {
            0 => bytes.first_mut().map(|byte| *byte = word as u8),
            1 => bytes.first_chunk_mut().map(|bytes| *bytes = (word as u16).to_le_bytes()),
            _ => bytes.first_chunk_mut().map(|bytes| *bytes = word.to_le_bytes()),
        };
        debug_assert!(written.is_some());
    }

    /// Leaves a waiting cell out of the queue, to be found by [`unspill`](Self::unspill).
    #[inline(always)]
    pub fn spill(&mut self, cell: Cell) {
        self.blocks.set_spilled(self.layout.index(cell), SPILLED[0], true);
    }

    /// Looks a little further through `blocks` for one with spilled cells. Gives `take` every
    /// waiting cell there, with its index, and forgets the block unless `take`
    /// spills into it.
    #[inline(always)]
    pub fn unspill(
        &mut self,
        blocks: &mut Range<usize>,
        mut take: impl FnMut(&mut Self, Cell, usize),
    ) {
        let Some(first) = self.blocks.next_spilled(blocks, SPILLED[0]) else { return };
        self.blocks.set_spilled(first, SPILLED[0], false);
        let Layout { size, width } = self.layout;
        let first = first >> width;
        // A division would bring 400 bytes of code to a chip that has no instruction for it.
        let row_start = |row| size.index(Cell::new(row, 0));
        let mut row = (0..MAX_SIDE.ilog2()).rev().fold(0, |row, bit| {
            if row_start(row | 1 << bit) <= first { row | 1 << bit } else { row }
        });
        let mut col = (first - row_start(row)) as u16;
        for nth in first..(first + (BLOCK >> width)).min(size.area()) {
            if is_waiting(self.tag(nth << width)) {
                take(self, Cell::new(row, col), nth << width);
            }
            (row, col) = if col + 1 < size.cols { (row, col + 1) } else { (row + 1, 0) };
        }
    }
}
