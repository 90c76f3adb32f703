use core::ffi::c_void;
use core::mem::offset_of;

use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, MAX_SIDE, Size};

use self::gridhop_format::*;
use crate::lent;
use crate::status::Result;
use crate::status::gridhop_status::*;

/// A place on a map, counted from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_cell {
    pub row: u16,
    pub col: u16,
}

/// How a map holds the number of each cell.
#[repr(u32)]
pub enum gridhop_format {
    /// One byte.
    GRIDHOP_BYTES = 0,
    /// One bit: cell `i` is `cells[i / 8] >> (i % 8) & 1`. Rows are not padded.
    GRIDHOP_BITS = 1,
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
    pub is_bits: bool,
    cells: *const u8,
}

impl Map {
    /// # Safety
    ///
    /// As in [`lent`], whenever a cell is read.
    #[inline(always)]
    pub unsafe fn new(map: &gridhop_map) -> Result<Self> {
        let size = Self::without_cells(map)?.size;
        let is_bits = map.format == GRIDHOP_BITS as u32;
        if !is_bits && map.format != GRIDHOP_BYTES as u32 {
            return Err(GRIDHOP_UNKNOWN_ENUM);
        }
        let cells = lent::checked(map.cells.cast::<u8>())?.as_ptr();
        let needed = if is_bits { size.area().div_ceil(8) } else { size.area() };
        if map.bytes < needed {
            Err(GRIDHOP_MAP_TOO_SMALL)
        } else {
            Ok(Self { size, is_bits, cells })
        }
    }

    /// Every number is 0.
    #[inline(always)]
    pub fn without_cells(&gridhop_map { rows, cols, .. }: &gridhop_map) -> Result<Self> {
        if !(1..=MAX_SIDE).contains(&rows) || !(1..=MAX_SIDE).contains(&cols) {
            return Err(GRIDHOP_BAD_SIZE);
        }
        Ok(Self { size: Size::new(rows, cols), is_bits: false, cells: core::ptr::null() })
    }

    #[inline(always)]
    pub fn number(&self, cell: Cell) -> u8 {
        let index = self.size.index(cell);
        if index >= self.size.area() || self.cells.is_null() {
            return 0;
        }
        // SAFETY: `new` has seen that the cells reach this far.
        unsafe {
            if self.is_bits {
                *self.cells.add(index / 8) >> (index % 8) & 1
            } else {
                *self.cells.add(index)
            }
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        if self.is_bits || self.cells.is_null() {
            return &[];
        }
        // SAFETY: `new` has seen that there are as many.
        unsafe { core::slice::from_raw_parts(self.cells, self.size.area()) }
    }
}

impl Walls for Map {
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn is_wall(&self, cell: Cell) -> bool {
        self.number(cell) != 0
    }
}

impl Heights for Map {
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> Option<i32> {
        Some(self.number(cell).into())
    }
}
