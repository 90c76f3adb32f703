//! Where jump's cells lie in the lent bytes.
//!
//! Every move changes the colour of the square, as on a chessboard. So one level of a search reads
//! cells of one colour and writes cells of the other, and each colour gets a half of the bytes:
//!
//! ```text
//! walls | white cells, row after row | walls | black cells, row after row | walls
//! ```
//!
//! Walls also stand between the rows, so that no move needs a range check.

use crate::{Cell, Size};

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// From the first white cell to the first black one.
    pub half: usize,
}

impl Layout {
    pub const fn new(size: Size) -> Self {
        let empty = Self { size, half: 0 };
        Self { size, half: empty.margin() + (size.rows as usize * empty.stride()).div_ceil(2) }
    }

    /// The squares in a row, with two walls for a knight to land on. It is odd, so that the
    /// colours go on alternating from one row into the next.
    pub const fn stride(self) -> usize {
        2 * self.half_row() + 1
    }

    /// Walls for a move, and for a vector or a block that begins at the last cell.
    pub const fn margin(self) -> usize {
        self.stride() + 48
    }

    pub const fn len(self) -> usize {
        2 * self.half + self.margin()
    }

    /// The index of a colour's first cell. White is 0.
    #[inline]
    pub fn first_of(self, colour: usize) -> usize {
        self.margin() + colour * self.half
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        let square = usize::from(cell.row) * self.stride() + usize::from(cell.col);
        self.first_of(square % 2) + square / 2
    }

    pub fn cell(self, index: usize) -> Cell {
        let colour = usize::from(index >= self.half);
        let square = (index - self.first_of(colour)) * 2 + colour;
        let row = square / self.stride();
        Cell::new(row as u16, (square - row * self.stride()) as u16)
    }

    /// The index of the first of the twelve cells that are one move from `index`. Within each of
    /// five rows they lie side by side:
    ///
    /// ```text
    /// jump jump
    /// jump step jump
    /// step step
    /// jump step jump
    /// jump jump
    /// ```
    #[inline]
    pub fn first_neighbour(self, index: usize) -> usize {
        let across = if index < self.half { self.half - 1 } else { self.half.wrapping_neg() };
        index.wrapping_add(across).wrapping_sub(self.stride())
    }

    /// From the first neighbour to each of the four steps, right, down, left and up.
    #[inline]
    pub fn steps(self) -> [usize; 4] {
        // In terms of one number, offsets within `span` need no range checks.
        let row = self.half_row();
        [2 * row + 2, 3 * row + 2, 2 * row + 1, row + 1]
    }

    #[inline]
    pub fn jumps(self) -> [usize; 8] {
        let row = self.half_row();
        [0, 1, row, row + 2, 3 * row + 1, 3 * row + 3, 4 * row + 2, 4 * row + 3]
    }

    /// From the first neighbour to just past the last.
    #[inline]
    pub fn span(self) -> usize {
        4 * self.half_row() + 4
    }

    #[inline]
    const fn half_row(self) -> usize {
        self.size.cols as usize / 2 + 1
    }
}
