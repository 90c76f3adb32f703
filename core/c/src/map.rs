use core::ffi::c_void;
use core::mem::offset_of;

use gridhop_core::map::{Heights, Prepared, SliceMap, Walls};
use gridhop_core::{Cell, MAX_SIDE, Size};

use self::gridhop_format::*;
use crate::status::Result;
use crate::status::gridhop_status::*;
use crate::{lent, prepared};

/// A place on a map, counted from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_cell {
    pub row: u16,
    pub col: u16,
}

/// How a map holds the number of each cell.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum gridhop_format {
    /// One byte.
    GRIDHOP_BYTES = 0,
    /// One bit: cell `i` is `cells[i / 8] >> (i % 8) & 1`. Rows are not padded. In Rust this is
    /// `BitMap::unpadded`.
    GRIDHOP_BITS = 1,
    /// One bit: each row starts on a new byte, with its leftmost cell in the highest bit, as in a
    /// binary PBM image. In Rust this is `BitMap::new`.
    GRIDHOP_BIT_ROWS = 2,
    /// What `gridhop_prepare` makes.
    GRIDHOP_PREPARED = 3,
}

/// A number for each cell, row by row from the top. The cells are read where they are.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_map {
    /// From 1 to 8192.
    pub rows: u16,
    /// From 1 to 8192.
    pub cols: u16,
    /// A `gridhop_format`.
    pub format: u32,
    pub cells: *const c_void,
    /// The size of `cells`.
    pub bytes: usize,
}

impl From<gridhop_cell> for Cell {
    fn from(gridhop_cell { row, col }: gridhop_cell) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for gridhop_cell {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { row, col }
    }
}

/// # Safety
///
/// As in [`lent`].
#[inline(always)]
pub unsafe fn cells<'a>(first: *const gridhop_cell, len: usize) -> Result<&'a [Cell]> {
    const {
        assert!(size_of::<Cell>() == 4 && align_of::<Cell>() == 2);
        assert!(offset_of!(Cell, row) == 0 && offset_of!(Cell, col) == 2);
    }
    // SAFETY: the two types are laid out alike.
    unsafe { lent::array(first.cast(), len) }
}

/// A [`gridhop_map`] that has been checked. It holds no reference, as C may edit the cells between
/// two calls.
#[derive(Clone, Copy)]
pub struct Map {
    pub size: Size,
    pub format: gridhop_format,
    cells: *const u8,
}

impl Map {
    /// # Safety
    ///
    /// As in [`lent`], whenever a cell is read.
    #[inline(always)]
    pub unsafe fn new(map: &gridhop_map) -> Result<Self> {
        let size = Self::without_cells(map)?.size;
        let formats = [GRIDHOP_BYTES, GRIDHOP_BITS, GRIDHOP_BIT_ROWS, GRIDHOP_PREPARED];
        let format = *formats.get(map.format as usize).ok_or(GRIDHOP_UNKNOWN_ENUM)?;
        let checked = Self { size, format, cells: lent::checked(map.cells.cast())?.as_ptr() };
        let needed = match format {
            GRIDHOP_BYTES => size.area(),
            // SAFETY: the caller's promise.
            GRIDHOP_PREPARED => return unsafe { prepared::check(map) }.map(|()| checked),
            _ => (usize::from(size.rows) * checked.row_bits()).div_ceil(8),
        };
        if map.bytes < needed { Err(GRIDHOP_MAP_TOO_SMALL) } else { Ok(checked) }
    }

    /// Every number is 0.
    #[inline(always)]
    pub fn without_cells(&gridhop_map { rows, cols, .. }: &gridhop_map) -> Result<Self> {
        if !(1..=MAX_SIDE).contains(&rows) || !(1..=MAX_SIDE).contains(&cols) {
            return Err(GRIDHOP_BAD_SIZE);
        }
        Ok(Self { size: Size::new(rows, cols), format: GRIDHOP_BITS, cells: core::ptr::null() })
    }

    #[inline(always)]
    pub fn number(&self, cell: Cell) -> u8 {
        if self.format != GRIDHOP_BYTES {
            return self.bit(cell).into();
        }
        self.bytes().get(self.size.index(cell)).copied().unwrap_or(0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bit(&self, cell: Cell) -> bool {
        if let Some(prepared) = self.prepared() {
            return prepared.is_wall(cell);
        } else if !self.size.contains(cell) || self.cells.is_null() {
            return false;
        }
        let index = usize::from(cell.row) * self.row_bits() + usize::from(cell.col);
        // SAFETY: `new` has seen that the cells reach this far.
        unsafe { *self.cells.add(index / 8) >> ((index ^ self.first_bit()) % 8) & 1 == 1 }
    }

    #[inline(always)]
    fn first_bit(&self) -> usize {
        if self.format == GRIDHOP_BIT_ROWS { 7 } else { 0 }
    }

    /// With any padding.
    #[inline(always)]
    fn row_bits(&self) -> usize {
        (usize::from(self.size.cols) + self.first_bit()) & !self.first_bit()
    }

    /// Empty for any other format.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        if self.format != GRIDHOP_BYTES {
            return &[];
        }
        // SAFETY: `new` has seen that there are as many.
        unsafe { core::slice::from_raw_parts(self.cells, self.size.area()) }
    }

    /// `None` for any other format.
    #[inline(always)]
    pub fn as_slice(&self) -> Option<SliceMap<'_, u8>> {
        SliceMap::new(self.size, self.bytes()).ok()
    }
}

impl Walls for Map {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn is_wall(&self, cell: Cell) -> bool {
        self.number(cell) != 0
    }

    #[inline(always)]
    fn prepared(&self) -> Option<&Prepared<'_>> {
        // SAFETY: `new` has checked it.
        (self.format == GRIDHOP_PREPARED).then(|| unsafe { prepared::at(self.cells) })
    }
}

impl Heights for Map {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> Option<i32> {
        Some(self.number(cell).into())
    }
}
