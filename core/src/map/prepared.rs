//! A copy of some walls that a search can read a word at a time.

use core::ops::Range;

use super::{MarkedLines, Walls, jump_marks};
use crate::error::borrow;
use crate::miss::NeverMisses;
use crate::{Cell, Error, Size, arch};

/// The bytes of wall before the first line and after the last, so that a word can be read anywhere.
const MARGIN: usize = 8;

/// A desktop keeps two sets of marks beside the walls.
const COPIES: usize = if arch::IS_DESKTOP { 3 } else { 1 };

/// Walls in a form that makes routes by [`Four`](crate::rules::Four), [`Eight`](crate::rules::Eight)
/// and [`CutCorners`](crate::rules::CutCorners) faster: a bit for each cell by rows, and another by
/// columns. On a desktop, four-way routes across open maps are faster still if the solver is sized for a
/// `max_cost` of 2, which leaves room for jump points.
///
/// A route is as short as on the map that it copies, but may be another of the same length.
///
/// ```
/// use gridhop_core::map::{Prepared, Walls};
/// use gridhop_core::{Cell, Size};
///
/// let mut storage = [0; Prepared::storage_len(Size::new(2, 3))];
/// let mut map = Prepared::new(&[[0, 1, 0], [0, 0, 0]], &mut storage)?;
/// map.set_wall(Cell::new(0, 1), false)?;
/// assert!(!map.is_wall(Cell::new(0, 1)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
pub struct Prepared<'a> {
    size: Size,
    by_rows: &'a mut [u8],
    by_cols: &'a mut [u8],
    /// The [marks](jump_marks) of the rows and of the columns. Only a desktop has any.
    marks: [&'a mut [u8]; arch::IS_DESKTOP as usize * 2],
    /// See [`corners`](Self::corners).
    corners: [i32; 2],
}

/// The bytes of a line of `len` cells, with at least one wall after them.
const fn stride(len: u16) -> usize {
    len as usize / 8 + 1
}

/// With a line of wall on either side.
const fn lines_len(count: u16, len: u16) -> usize {
    (count as usize + 2) * stride(len) + 2 * MARGIN
}

/// The byte and the bit of the cell at `place` in a line of `len` cells.
#[inline]
fn locate(line: u16, place: u16, len: u16) -> (usize, u8) {
    (MARGIN + (usize::from(line) + 1) * stride(len) + usize::from(place / 8), place as u8 % 8)
}

impl<'a> Prepared<'a> {
    /// The bytes for a map of `size`: a quarter of a byte a cell and a border, which is under half a
    /// byte a cell from 20×20 up. A desktop takes three times as much. A size that the solvers refuse needs 0.
    pub const fn storage_len(size: Size) -> usize {
        let Size { rows, cols } = size;
        if size.is_valid() { COPIES * (lines_len(rows, cols) + lines_len(cols, rows)) } else { 0 }
    }

    /// Copies `map`, and asks it about each cell once. What `storage` holds does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`](Self::storage_len).
    pub fn new(map: &(impl Walls + ?Sized), storage: &'a mut [u8]) -> Result<Self, Error> {
        let size = map.size();
        size.check()?;
        let mut storage = borrow(storage, Self::storage_len(size))?;
        storage.fill(0);
        let lens = [lines_len(size.rows, size.cols), lines_len(size.cols, size.rows)];
        let mut take = |len| storage.split_off_mut(..len).never_misses().unwrap_or_default();
        let (by_rows, by_cols) = (take(lens[0]), take(lens[1]));
        let marks = core::array::from_fn(|nth| take(2 * lens[nth % 2]));
        let mut prepared = Self { size, by_rows, by_cols, marks, corners: [0; 2] };
        for row in (0..size.rows).step_by(8) {
            for col in (0..size.cols).step_by(8) {
                let corner = Cell::new(row, col);
                prepared.set_square(corner, free_square(size, corner, |cell| map.is_wall(cell)));
            }
        }
        prepared.count_corners(0..size.rows, 0..size.cols, 1);
        prepared.mark(0..size.rows, 0..size.cols);
        Ok(prepared)
    }

    /// Makes the marks of a rectangle right.
    fn mark(&mut self, rows: Range<u16>, cols: Range<u16>) {
        let Self { size, by_rows, by_cols, marks, .. } = self;
        let ways = [
            (&**by_rows, rows.clone(), cols.clone(), size.cols),
            (&**by_cols, cols, rows, size.rows),
        ];
        for (marks, (bytes, lines, places, len)) in marks.iter_mut().zip(ways) {
            for line in lines {
                let [first, last] =
                    [places.start, places.end - 1].map(|it| locate(line, it, len).0);
                let _ =
                    jump_marks::mark(Lines { bytes, stride: stride(len) }, marks, first..last + 1)
                        .never_misses();
            }
        }
    }

    fn set_square(&mut self, Cell { row, col }: Cell, free: u64) {
        let write = |bytes: &mut [u8], lines: Range<u16>, place, len, bits: u64| {
            for (line, byte) in lines.zip(bits.to_le_bytes()) {
                if let Some(slot) = bytes.get_mut(locate(line, place, len).0).never_misses() {
                    *slot = byte;
                }
            }
        };
        write(self.by_rows, row..self.size.rows, col, self.size.cols, free);
        write(self.by_cols, col..self.size.cols, row, self.size.rows, transposed(free));
    }

    /// Builds or removes one wall.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.size.check_contains(cell)?;
        let near = |at: u16| at.saturating_sub(1)..at + 1;
        self.count_corners(near(cell.row), near(cell.col), -1);
        for (bytes, (index, bit)) in [
            (&mut *self.by_rows, locate(cell.row, cell.col, self.size.cols)),
            (&mut *self.by_cols, locate(cell.col, cell.row, self.size.rows)),
        ] {
            if let Some(byte) = bytes.get_mut(index).never_misses() {
                *byte = *byte & !(1 << bit) | u8::from(!wall) << bit;
            }
        }
        self.count_corners(near(cell.row), near(cell.col), 1);
        let beside = |at: u16, len: u16| at.saturating_sub(1)..len.min(at + 2);
        self.mark(beside(cell.row, self.size.rows), beside(cell.col, self.size.cols));
        Ok(())
    }

    /// The walls' outer corners and their inner ones: the squares of four cells in which just one is a wall,
    /// and those in which just one is free. They tell what kind of map it is. Only a desktop counts them.
    #[inline]
    pub(crate) fn corners(&self) -> [usize; 2] {
        self.corners.map(|count| count as usize)
    }

    /// Adds those of the squares whose top left cells are in these rows and columns, and a few to either
    /// side. With a `sign` of -1 it takes them off.
    fn count_corners(&mut self, rows: Range<u16>, cols: Range<u16>, sign: i32) {
        // A word's last bit has no neighbour in the word, so its last byte is left to the next.
        const BYTES: usize = size_of::<usize>() - 1;
        let (lines, mut counts) = (self.rows(), self.corners);
        for row in rows.filter(|_| arch::IS_DESKTOP) {
            let end = lines.bit_of(row, cols.end - 1) / 8 + 1;
            for byte in (lines.bit_of(row, cols.start) / 8..end).step_by(BYTES) {
                let [_, top, bottom] = lines.three_words(byte);
                let (one, wanted) = (top ^ bottom, (1 << (8 * BYTES.min(end - byte))) - 1);
                for (count, both) in counts.iter_mut().zip([top & bottom, !top & !bottom]) {
                    let corners = (both & one >> 1 | one & both >> 1) & wanted;
                    *count += sign * corners.count_ones() as i32;
                }
            }
        }
        self.corners = counts;
    }

    #[inline]
    pub(crate) fn rows(&self) -> Lines<'_> {
        Lines { bytes: self.by_rows, stride: stride(self.size.cols) }
    }

    #[inline]
    pub(crate) fn cols(&self) -> Lines<'_> {
        Lines { bytes: self.by_cols, stride: stride(self.size.rows) }
    }

    /// The lines that a scan reads: to the right, down, to the left and up. `None` on a microcontroller.
    #[inline(always)]
    pub(crate) fn marked_lines(&self) -> Option<[MarkedLines<'_>; 4]> {
        let (rows, cols) = (self.marks.first()?, self.marks.get(1)?);
        Some([
            MarkedLines::new(self.rows(), rows, true)?,
            MarkedLines::new(self.cols(), cols, true)?,
            MarkedLines::new(self.rows(), rows, false)?,
            MarkedLines::new(self.cols(), cols, false)?,
        ])
    }

    /// The free cells of the square round `cell`: three bits a row, from the top left.
    #[inline]
    pub(crate) fn three_by_three(&self, cell: Cell) -> usize {
        let left = self.rows().bit_of(cell.row, cell.col) - 1;
        let [above, level, below] =
            self.rows().three_words(left / 8).map(|word| word >> (left % 8) & 7);
        above | level << 3 | below << 6
    }

    /// As [`free_square`].
    #[inline]
    pub(crate) fn square(&self, corner: Cell) -> u64 {
        let first = locate(corner.row, corner.col, self.size.cols).0;
        let row = |nth| self.by_rows.get(first + nth * stride(self.size.cols)).map_or(0, |&b| b);
        // Past the last row there are only walls, and then no bytes.
        u64::from_le_bytes(core::array::from_fn(row))
    }
}

impl Walls for Prepared<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        let (index, bit) = locate(cell.row, cell.col, self.size.cols);
        self.by_rows.get(index).is_none_or(|byte| byte >> bit & 1 == 0)
    }

    #[inline]
    fn as_prepared(&self) -> Option<&Prepared<'_>> {
        Some(self)
    }
}

impl core::fmt::Debug for Prepared<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Prepared").field("size", &self.size).finish_non_exhaustive()
    }
}

/// The free cells of the 8×8 square that begins at `corner`: a byte a row, lowest bit first.
#[inline]
pub fn free_square(size: Size, corner: Cell, is_wall: impl Fn(Cell) -> bool) -> u64 {
    let (rows, cols) = ((size.rows - corner.row).min(8), (size.cols - corner.col).min(8));
    let row = |row: u16, cols: u16| {
        let cell = |col| Cell::new(corner.row + row, corner.col + col);
        (0..cols).rev().fold(0, |bits, col| 2 * bits + u64::from(!is_wall(cell(col))))
    };
    // A whole row has a constant length, and so needs no loop.
    (0..rows)
        .rev()
        .fold(0, |bits, nth| bits << 8 | if cols == 8 { row(nth, 8) } else { row(nth, cols) })
}

/// Swaps the rows and the columns of a square, by swapping ever larger corners.
fn transposed(square: u64) -> u64 {
    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
        .into_iter()
        .fold(square, |bits, (shift, corners): (u32, u64)| {
            let differing = (bits ^ bits >> shift) & corners;
            bits ^ differing ^ differing << shift
        })
}

/// The rows or the columns of a prepared map.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) stride: usize,
}

impl Lines<'_> {
    /// The number of a cell's bit.
    #[inline]
    pub fn bit_of(self, line: u16, place: u16) -> usize {
        8 * (MARGIN + (usize::from(line) + 1) * self.stride) + usize::from(place)
    }

    #[inline]
    pub fn moved(self, bit: usize, lines: i8, places: i8) -> usize {
        bit.wrapping_add_signed(isize::from(lines) * 8 * self.stride as isize + isize::from(places))
    }

    #[inline]
    pub fn is_free(self, bit: usize) -> bool {
        self.bytes.get(bit / 8).never_misses().is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
    }

    /// The free cells from `byte` on: in the line before, in its own, and in the line after.
    #[inline]
    pub fn three_words(self, byte: usize) -> [usize; 3] {
        let stride = self.stride;
        // With one range for all three, they need no checks of their own.
        let first = byte.wrapping_sub(stride) as u32 as usize;
        let near = self.bytes.get(first..first.wrapping_add(2 * stride + size_of::<usize>()));
        let Some(near) = near.never_misses() else { return [0; 3] };
        let word = |at: usize| {
            near.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&b| usize::from_le_bytes(b))
        };
        [word(0), word(stride), word(2 * stride)]
    }
}
