//! jump's node records, a byte for each cell: a wall, or the most jumps left with which the cell has been reached.

use core::ops::Range;

use super::layout::Layout;
use crate::arch::take_flagged;
use crate::breadth_first::{BLOCK_CELLS, next_in_flagged_block};
pub(super) use crate::breadth_first::{NOTHING_LEFT, UNSEEN};
use crate::miss::NeverMisses;
use crate::{Cell, MAX_SIDE};

/// No arrival improves on this record, so a search needs no other test for a wall.
pub const WALL: u8 = u8::MAX;

// The bits of a block's flag.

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
    /// It wrote only within this many rows of `start`.
    pub radius: u32,
}

impl<'a> Records<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        layout.len() / BLOCK_CELLS + layout.len()
    }

    #[inline]
    pub fn new(layout: Layout, storage: &'a mut [u8], is_wall: impl Fn(Cell) -> bool) -> Self {
        let (flags, cells) = storage
            .split_at_mut_checked(layout.len() / BLOCK_CELLS)
            .never_misses()
            .unwrap_or_default();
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

    /// Records an arrival with `jumps` left unless it is dominated, and says whether it did.
    #[inline]
    pub fn arrive(&mut self, cell: Cell, jumps: u8) -> bool {
        let (index, value) = (self.layout.index(cell), NOTHING_LEFT + jumps);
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
            while let Some(block) = self.next_written(&mut blocks) {
                let values =
                    self.cells.as_chunks_mut::<BLOCK_CELLS>().0.get_mut(block).never_misses();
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

    /// Takes blocks off the front of `blocks`, up to and including one that the search wrote.
    pub fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        take_flagged(self.flags, blocks, WRITTEN)
    }

    /// The blocks of one colour that the last search can have written.
    pub fn blocks_in_radius(&self, colour: usize) -> Range<usize> {
        let (row, radius) =
            (usize::from(self.start.row), self.radius.min(MAX_SIDE.into()) as usize);
        let block = |row: usize| {
            (self.layout.first_of(colour) + row * self.layout.stride() / 2) / BLOCK_CELLS
        };
        let end = (row + radius + 1).min(self.layout.size.rows.into());
        // A sweep can run on into the next block.
        block(row.saturating_sub(radius))..block(end) + 2
    }
}

#[inline]
pub fn note_write(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK_CELLS).never_misses() {
        *flag |= WRITTEN;
    }
}

#[inline]
pub fn note_spill(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK_CELLS).never_misses() {
        *flag = WRITTEN | SPILLED;
    }
}

/// Takes cells off the front of `among`, up to and including one that may have been spilled.
#[inline(never)]
pub fn take_spilled(cells: &[u8], flags: &mut [u8], among: &mut Range<u32>) -> Option<u32> {
    let is_reached = |index| !matches!(cells.get(index), None | Some(&UNSEEN | &WALL));
    let mut rest = among.start as usize..among.end as usize;
    while !rest.is_empty() {
        let next_flagged = |blocks: &mut _| take_flagged(flags, blocks, SPILLED);
        if let Some(index) = next_in_flagged_block(&mut rest, next_flagged, is_reached) {
            *flags.get_mut(index / BLOCK_CELLS).never_misses()? = WRITTEN;
            among.start = rest.start as u32;
            return Some(index as u32);
        }
    }
    None
}

/// For a cell that is no wall.
#[inline]
pub fn is_seen(cells: &[u8], index: usize) -> bool {
    cells.get(index).is_some_and(|&value| value != UNSEEN)
}

fn blank(wall: bool) -> u8 {
    if wall { WALL } else { UNSEEN }
}
