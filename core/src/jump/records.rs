//! One byte per cell: a wall, or the most jumps left with which the cell has been reached.

use core::ops::Range;

use super::layout::Layout;
use crate::arch::take_flagged;
use crate::miss::NeverMisses;
use crate::{Cell, MAX_SIDE};

// In this order, an arrival is news to a cell exactly when its value is greater.
pub const UNSEEN: u8 = 0;
/// Reached with `n` jumps left is `NO_JUMPS_LEFT + n`.
pub const NO_JUMPS_LEFT: u8 = 1;
pub const WALL: u8 = u8::MAX;

/// The cells that share a flag.
pub const BLOCK: usize = 32;
/// The block needs clearing before the next search.
const WRITTEN: u8 = 1;
/// The block holds a frontier cell that found the queue full.
const SPILLED: u8 = 2;

pub struct Records<'a> {
    pub layout: Layout,
    pub cells: &'a mut [u8],
    /// A byte per block, so that clearing costs what a search explored.
    pub flags: &'a mut [u8],
    /// Where the last search began.
    pub start: Cell,
    /// It wrote nothing more rows than this from there.
    pub radius: u32,
}

impl<'a> Records<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        layout.len() / BLOCK + layout.len()
    }

    #[inline]
    pub fn new(layout: Layout, storage: &'a mut [u8], is_wall: impl Fn(Cell) -> bool) -> Self {
        let (flags, cells) =
            storage.split_at_mut_checked(layout.len() / BLOCK).never_misses().unwrap_or_default();
        flags.fill(0);
        cells.fill(WALL);
        for row in 0..layout.size.rows {
            for first in 0..2 {
                let values = cells.get_mut(layout.index(Cell::new(row, first))..).never_misses();
                let count = usize::from((layout.size.cols + 1 - first) / 2);
                for (nth, value) in values.unwrap_or_default().iter_mut().take(count).enumerate() {
                    *value = blank(is_wall(Cell::new(row, first + 2 * nth as u16)));
                }
            }
        }
        Self { layout, cells, flags, start: Cell::default(), radius: 0 }
    }

    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        if let Some(value) = self.cells.get_mut(self.layout.index(cell)).never_misses() {
            *value = blank(wall);
        }
    }

    #[inline]
    pub fn value(&self, cell: Cell) -> u8 {
        self.cells.get(self.layout.index(cell)).never_misses().copied().unwrap_or(WALL)
    }

    /// Notes an arrival with `jumps` left if that is news to the cell, and says whether it was.
    #[inline]
    pub fn arrive(&mut self, cell: Cell, jumps: u8) -> bool {
        let (index, value) = (self.layout.index(cell), NO_JUMPS_LEFT + jumps);
        let Some(record) =
            self.cells.get_mut(index).never_misses().filter(|record| **record < value)
        else {
            return false;
        };
        *record = value;
        note_write(self.flags, index);
        true
    }

    /// Forgets the last search, before one from `start`.
    pub fn restart(&mut self, start: Cell) {
        for colour in 0..2 {
            let mut blocks = self.blocks_in_radius(colour);
            while let Some(block) = take_flagged(self.flags, &mut blocks, WRITTEN) {
                let values = self.cells.as_chunks_mut::<BLOCK>().0.get_mut(block).never_misses();
                if let (Some(values), Some(flag)) = (values, self.flags.get_mut(block)) {
                    values.iter_mut().for_each(|value| *value = blank(*value == WALL));
                    *flag = 0;
                }
            }
        }
        (self.start, self.radius) = (start, 0);
    }

    /// The colour of the cells that are `moves` moves from the start.
    pub fn colour_after(&self, moves: u32) -> usize {
        (usize::from(self.start.row ^ self.start.col) ^ moves as usize) % 2
    }

    /// The numbers of the blocks of one colour that the search wrote, in order.
    pub fn written_blocks(&self, colour: usize) -> impl Iterator<Item = usize> {
        let mut blocks = self.blocks_in_radius(colour);
        core::iter::from_fn(move || take_flagged(self.flags, &mut blocks, WRITTEN))
    }

    /// The cells of a block, if the search wrote any of them.
    pub fn written_block(&self, block: usize) -> Option<&[u8; BLOCK]> {
        self.flags.get(block).filter(|&&flag| flag != 0)?;
        self.cells.as_chunks().0.get(block).never_misses()
    }

    /// All of one colour that the last search can have flagged.
    fn blocks_in_radius(&self, colour: usize) -> Range<usize> {
        let (row, radius) =
            (usize::from(self.start.row), self.radius.min(MAX_SIDE.into()) as usize);
        let block =
            |row: usize| (self.layout.first_of(colour) + row * self.layout.stride() / 2) / BLOCK;
        let end = (row + radius + 1).min(self.layout.size.rows.into());
        // A sweep can run on into the next block.
        block(row.saturating_sub(radius))..block(end) + 2
    }
}

#[inline(always)]
pub fn note_write(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK).never_misses() {
        *flag |= WRITTEN;
    }
}

#[inline(always)]
pub fn note_spill(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK).never_misses() {
        *flag = WRITTEN | SPILLED;
    }
}

/// Takes cells off the front of `among`, up to and including one that may have been spilled. Only
/// blocks are flagged, so that is any seen cell of such a block. Expanding it again changes nothing.
#[inline(never)]
pub fn take_spilled(cells: &[u8], flags: &mut [u8], among: &mut Range<u32>) -> Option<u32> {
    let mut next = among.start as usize;
    while next < (among.end as usize).next_multiple_of(BLOCK) {
        if next.is_multiple_of(BLOCK) {
            let mut blocks = next / BLOCK..(among.end as usize).div_ceil(BLOCK);
            next = BLOCK * take_flagged(flags, &mut blocks, SPILLED)?;
        }
        *flags.get_mut(next / BLOCK).never_misses()? = WRITTEN;
        let end = (next + 1).next_multiple_of(BLOCK);
        let rest = cells.get(next..end).never_misses()?;
        if let Some(nth) = rest.iter().position(|value| !matches!(*value, UNSEEN | WALL)) {
            among.start = (next + nth + 1) as u32;
            return Some(among.start - 1);
        }
        next = end;
    }
    None
}

/// For a cell that is no wall.
#[inline(always)]
pub fn is_seen(cells: &[u8], index: usize) -> bool {
    cells.get(index).is_some_and(|&value| value != UNSEEN)
}

fn blank(wall: bool) -> u8 {
    if wall { WALL } else { UNSEEN }
}
