use core::fmt;
use core::ops::Range;

use crate::arch;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: u16 = 8192;

/// A place on a grid, counted from 0 at the top left. Cells order row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// Rows below the top one.
    pub row: u16,
    /// Columns right of the leftmost one.
    pub col: u16,
}

impl Cell {
    /// The cell in row `row` and column `col`.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The fewest steps to `other` on a grid with nothing in the way.
    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        let [rows, cols] = self.gaps_to(other);
        rows + cols
    }

    /// The rows, and the columns, between two cells.
    #[inline]
    pub(crate) fn gaps_to(self, other: Self) -> [u32; 2] {
        let gap = |from: u16, to: u16| (i32::from(from) - i32::from(to)).unsigned_abs();
        [gap(self.row, other.row), gap(self.col, other.col)]
    }

    /// As a queue entry.
    pub(crate) fn pack(self) -> u32 {
        u32::from(self.row) << 16 | u32::from(self.col)
    }

    pub(crate) fn unpack(entry: u32) -> Self {
        Self::new((entry >> 16) as u16, entry as u16)
    }

    /// Leaving by the top or the left wraps to a cell that no grid contains.
    pub(crate) fn moved(self, (down, right): (i16, i16)) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }
}

/// From `(row, col)`.
impl From<(u16, u16)> for Cell {
    fn from((row, col): (u16, u16)) -> Self {
        Self { row, col }
    }
}

/// To `(row, col)`, which can index your own arrays.
impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row.into(), cell.col.into())
    }
}

/// One cell serves wherever several starts or goals may be given.
impl AsRef<[Cell]> for Cell {
    fn as_ref(&self) -> &[Cell] {
        core::slice::from_ref(self)
    }
}

/// Writes `ROW,COL`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The extent of a grid. The solvers take sides from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size {
    /// The height.
    pub rows: u16,
    /// The width.
    pub cols: u16,
}

impl Size {
    /// A grid of `rows` rows and `cols` columns.
    pub const fn new(rows: u16, cols: u16) -> Self {
        Self { rows, cols }
    }

    /// A side too long for its field stays too long for the solvers.
    pub(crate) const fn saturating(rows: usize, cols: usize) -> Self {
        const fn side(len: usize) -> u16 {
            if len > u16::MAX as usize { u16::MAX } else { len as u16 }
        }
        Self::new(side(rows), side(cols))
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether `cell` is on the grid.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Where `cell` stands in a slice that holds the grid row by row.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// The inverse of [`index`](Self::index), for a valid size.
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        let (row, col) = arch::divide(index, self.cols.into());
        Cell::new(row as u16, col as u16)
    }

    /// The cells whose indices are `indices`, as far as they are on the grid.
    #[inline]
    pub(crate) fn cells(self, indices: Range<usize>) -> impl Iterator<Item = (usize, Cell)> {
        let mut next = self.cell(indices.start);
        (indices.start..indices.end.min(self.area())).map(move |index| {
            let Cell { row, col } = next;
            next =
                if col + 1 < self.cols { Cell::new(row, col + 1) } else { Cell::new(row + 1, 0) };
            (index, Cell::new(row, col))
        })
    }

    /// The bottom-right cell.
    pub const fn last_cell(self) -> Cell {
        Cell::new(self.rows.saturating_sub(1), self.cols.saturating_sub(1))
    }

    pub(crate) const fn is_valid(self) -> bool {
        matches!(self, Self { rows: 1..=MAX_SIDE, cols: 1..=MAX_SIDE })
    }
}

/// Writes `3 rows by 5 columns`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Self { rows, cols } = *self;
        write!(f, "{rows} row{} by {cols} column{}", plural(rows), plural(cols))
    }
}
