//! Where cells and tiles lie in the lent bytes.

use crate::{Cell, Size};

/// A knight reaches this far, so this many walls around the grid replace every range check. One
/// row's right border is the next row's left border.
pub const BORDER: usize = 2;

/// A sweep works on tiles. A row of a tile is one AVX2 vector, or two of SSE2 or NEON.
pub const TILE_COLS: usize = 32;
pub const TILE_ROWS: usize = 4;

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// Bytes from one row to the next.
    pub stride: usize,
}

impl Layout {
    pub const fn new(size: Size) -> Self {
        let cols = size.cols as usize;
        Self { size, stride: BORDER + if cols < TILE_COLS { TILE_COLS } else { cols } }
    }

    /// Rows of tiles.
    pub const fn bands(self) -> usize {
        (self.size.rows as usize).div_ceil(TILE_ROWS)
    }

    pub const fn tiles_per_band(self) -> usize {
        (self.size.cols as usize).div_ceil(TILE_COLS)
    }

    pub const fn plane_len(self) -> usize {
        (self.bands() * TILE_ROWS + 2 * BORDER).saturating_mul(self.stride).saturating_add(BORDER)
    }

    pub fn index(self, cell: Cell) -> usize {
        (usize::from(cell.row) + BORDER) * self.stride + usize::from(cell.col) + BORDER
    }

    pub fn cell(self, index: usize) -> Cell {
        let row = index.checked_div(self.stride).unwrap_or(0);
        Cell::new((row - BORDER) as u16, (index - row * self.stride - BORDER) as u16)
    }

    /// A band's last tile overlaps the one before it, so that rows need no padding.
    pub fn first_col_of_tile(self, tile: usize) -> usize {
        (tile * TILE_COLS).min(self.stride - BORDER - TILE_COLS)
    }
}

/// Cuts the next part off the lent bytes.
pub fn carve<'a>(storage: &mut &'a mut [u8], len: usize) -> &'a mut [u8] {
    storage.split_off_mut(..len).unwrap_or_default()
}
