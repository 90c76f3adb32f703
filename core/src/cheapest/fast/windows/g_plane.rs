//! Each cell's g in four bytes, row by row. The bits are inverted, so that cleared memory reads as
//! "not reached", and a greater number is the better one.
//!
//! When a cell's g has been used, its upper two bytes become a record with a next move or a parent.

use core::array;

use wide::i32x8;

use super::sweep::SIDE;
use crate::cheapest::dimensions::MOVE_BITS;
use crate::miss::NeverMisses;
use crate::storage::dirty_blocks::{DirtyBlocks, Flags};
use crate::storage::records::Layout;
use crate::{Cell, Size};

pub const NEXT_MOVES: Layout = Layout { offset: 2, ..Layout::of::<u32>(MOVE_BITS) };

pub struct GPlane<'a> {
    /// A word for each cell, and then at least seven more, so that a whole vector can begin on any cell.
    words: &'a mut [[u8; 4]],
    flags: Flags<'a>,
    pub size: Size,
}

impl<'a> GPlane<'a> {
    #[inline]
    pub fn new(blocks: &'a mut DirtyBlocks<'_>, size: Size) -> Self {
        let (bytes, flags) = blocks.parts();
        Self { words: bytes.as_chunks_mut().0, flags, size }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.words.as_flattened()
    }

    #[inline]
    pub fn set_word(&mut self, nth: usize, word: u32) {
        if let Some(held) = self.words.get_mut(nth).never_misses() {
            self.flags.note_write(4 * nth);
            *held = word.to_le_bytes();
        }
    }

    /// Gives one cell a g. The last search need not have been cleared away.
    pub fn set(blocks: &mut DirtyBlocks<'_>, size: Size, cell: Cell, g: u32) {
        blocks.set_word(size.index(cell), !g);
    }

    /// `None` if the cell has not been reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        Some(!u32::from_le_bytes(*self.words.get(self.size.index(cell))?))
            .filter(|&g| g != u32::MAX)
    }

    /// For a cell that has been reached.
    #[inline]
    pub fn set_next_move(&mut self, cell: Cell, next_move: u16) {
        NEXT_MOVES.write_low(
            self.words.as_flattened_mut(),
            self.size.index(cell),
            NEXT_MOVES.closed(0, next_move),
        );
    }

    /// The window whose top left cell is `corner`.
    #[inline]
    pub fn window(&mut self, corner: Cell) -> Window<'_> {
        let cells = self.words.get_mut(self.size.index(corner)..self.size.area() + SIDE - 1);
        Window { cells: cells.unwrap_or_default(), stride: self.size.cols }
    }

    /// Comes before a window's cells are first written.
    #[inline]
    pub fn note_window(&mut self, corner: Cell) {
        let rows = SIDE.min((self.size.rows - corner.row).into());
        let stride = 4 * usize::from(self.size.cols);
        self.flags.note_rectangle(4 * self.size.index(corner), 4 * SIDE, stride, rows);
    }
}

pub struct Window<'a> {
    /// From its top left cell on.
    cells: &'a mut [[u8; 4]],
    stride: u16,
}

impl Window<'_> {
    /// Past the map's right edge a row runs on into the next, so the caller must leave those cells as
    /// they are. Below the map it is all 0.
    #[inline]
    pub fn row(&self, row: usize) -> i32x8 {
        let first = row * usize::from(self.stride);
        let cells = self.cells.get(first..first + SIDE).and_then(<[_]>::first_chunk::<SIDE>);
        cells.map_or(i32x8::ZERO, |cells| {
            i32x8::from_array(array::from_fn(|col| i32::from_le_bytes(cells[col])))
        })
    }

    #[inline]
    pub fn set_row(&mut self, row: usize, values: i32x8) {
        let first = row * usize::from(self.stride);
        if let Some(cells) = self.cells.get_mut(first..first + SIDE) {
            cells.iter_mut().zip(values.to_array()).for_each(|(cell, it)| *cell = it.to_le_bytes());
        }
    }
}

/// Runs `test` on a map of one window, in which only `cells` are reached, each with its g.
#[cfg(test)]
pub fn with_one_window(
    cells: impl IntoIterator<Item = (Cell, u32)>,
    test: impl FnOnce(GPlane<'_>),
) {
    const BYTES: usize = 4 * (SIDE * SIDE + SIDE);
    let size = Size::new(8, 8);
    let mut storage = [0; DirtyBlocks::storage_len(BYTES)];
    let mut blocks = DirtyBlocks::take(BYTES, &mut &mut storage[..]).unwrap();
    for (cell, g) in cells {
        GPlane::set(&mut blocks, size, cell, g);
    }
    test(GPlane::new(&mut blocks, size));
}
