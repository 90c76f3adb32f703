//! One byte per cell: a wall, or the most jumps left with which the cell has been reached.

use core::ops::Range;

use super::layout::{BORDER, Layout, TILE_COLS, carve};
use crate::Cell;
use crate::map::Walls;

// A sweep takes the maximum of its neighbours, and one less across a jump. In this order, walls
// and unseen cells offer nothing, and neither does a jump with none left.
pub const WALL: u8 = 0;
pub const UNSEEN: u8 = 1;
/// Reached with `n` jumps left is `NO_JUMPS_LEFT + n`.
pub const NO_JUMPS_LEFT: u8 = 2;

/// Writes are noted per block of this many bytes, so that clearing costs what a search explored.
const BLOCK: usize = 128;

/// Whether arriving with `value` is news to a cell that holds `held`.
#[inline(always)]
pub fn improves(value: u8, held: u8) -> bool {
    // A wall wraps round to the greatest byte.
    held.wrapping_sub(1) < value.wrapping_sub(1)
}

/// Notes a write of up to a tile's row, from `index` on.
#[inline(always)]
pub fn note_write(written: &mut [u8], index: usize) {
    if let Some(flag) = written.get_mut(index / BLOCK) {
        *flag = 1;
    }
}

pub struct Plane<'a> {
    pub layout: Layout,
    pub cells: &'a mut [u8],
    /// A flag per block.
    pub written: &'a mut [u8],
    /// The indices outside which nothing is written.
    span: Range<usize>,
}

impl<'a> Plane<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        layout.plane_len().saturating_add(layout.plane_len().div_ceil(BLOCK))
    }

    fn carve(layout: Layout, storage: &mut &'a mut [u8]) -> Self {
        let cells = carve(storage, layout.plane_len());
        let written = carve(storage, cells.len().div_ceil(BLOCK));
        written.fill(0);
        Self { layout, cells, written, span: 0..0 }
    }

    /// A grid with no walls but its border.
    pub fn open(layout: Layout, storage: &mut &'a mut [u8]) -> Self {
        let mut plane = Self::carve(layout, storage);
        plane.cells.fill(WALL);
        for row in 0..layout.size.rows {
            plane.row_mut(row).fill(UNSEEN);
        }
        plane
    }

    /// A second plane with the same walls.
    pub fn blank_copy<'b>(&self, mut storage: &'b mut [u8]) -> Plane<'b> {
        let copy = Plane::carve(self.layout, &mut storage);
        for (copied, &value) in copy.cells.iter_mut().zip(&*self.cells) {
            *copied = value.min(UNSEEN);
        }
        copy
    }

    pub fn copy_walls(&mut self, map: &(impl Walls + ?Sized)) {
        for row in 0..self.layout.size.rows {
            for (col, value) in self.row_mut(row).iter_mut().enumerate() {
                *value = if map.is_wall(Cell::new(row, col as u16)) { WALL } else { UNSEEN };
            }
        }
    }

    fn row_mut(&mut self, row: u16) -> &mut [u8] {
        let start = self.layout.index(Cell::new(row, 0));
        self.cells.get_mut(start..start + usize::from(self.layout.size.cols)).unwrap_or_default()
    }

    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        if let Some(value) = self.cells.get_mut(self.layout.index(cell)) {
            *value = if wall { WALL } else { UNSEEN };
        }
    }

    pub fn value(&self, cell: Cell) -> u8 {
        self.cells.get(self.layout.index(cell)).copied().unwrap_or(WALL)
    }

    pub fn write(&mut self, cell: Cell, value: u8) {
        let index = self.layout.index(cell);
        if let Some(held) = self.cells.get_mut(index) {
            *held = value;
        }
        note_write(self.written, index);
        self.span = self.span.start.min(index)..self.span.end.max(index + 1);
    }

    /// Allows for writes one move beyond all so far, and for the tiles around them.
    pub fn widen_span(&mut self) {
        let reach = (BORDER + super::layout::TILE_ROWS) * self.layout.stride;
        self.span =
            self.span.start.saturating_sub(reach)..self.cells.len().min(self.span.end + reach);
    }

    /// Forgets the last search, and marks `from` as the start of the next.
    pub fn restart(&mut self, from: Cell, value: u8) {
        let mut blocks = self.blocks_in_span();
        while let Some(block) = next_written(self.written, &mut blocks) {
            let indices = indices_of(block, self.cells.len());
            for value in self.cells.get_mut(indices).unwrap_or_default() {
                *value = UNSEEN.min(*value);
            }
        }
        self.written.get_mut(self.blocks_in_span()).unwrap_or_default().fill(0);
        let index = self.layout.index(from);
        self.span = index..index;
        self.write(from, value);
    }

    /// The first cell, row by row, that both planes reach with `jumps` left between them.
    pub fn meet(&self, other: &Plane<'_>, jumps: u8) -> Option<Cell> {
        let meets = |(&here, &there): (&u8, &u8)| {
            (here.min(there) >= NO_JUMPS_LEFT)
                & (here.saturating_add(there) >= jumps + 2 * NO_JUMPS_LEFT)
        };
        let mut blocks = self.blocks_in_span();
        loop {
            let indices = indices_of(next_written(self.written, &mut blocks)?, self.cells.len());
            let mut pairs =
                self.cells.get(indices.clone())?.iter().zip(other.cells.get(indices.clone())?);
            // Unlike `any`, a fold with no early exit vectorises.
            if pairs.clone().fold(false, |any, pair| any | meets(pair)) {
                return Some(self.layout.cell(indices.start + pairs.position(meets)?));
            }
        }
    }

    fn blocks_in_span(&self) -> Range<usize> {
        self.span.start / BLOCK..self.span.end.div_ceil(BLOCK)
    }
}

/// Takes blocks off the front of `blocks`, up to and including a written one.
fn next_written(written: &[u8], blocks: &mut Range<usize>) -> Option<usize> {
    let block = blocks.start + written.get(blocks.clone())?.iter().position(|&flag| flag != 0)?;
    blocks.start = block + 1;
    Some(block)
}

/// A block, and as much of the next as a write that starts in it can cover.
fn indices_of(block: usize, plane_len: usize) -> Range<usize> {
    block * BLOCK..plane_len.min((block + 1) * BLOCK + TILE_COLS)
}
