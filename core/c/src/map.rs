//! A map as C describes it, and the checked form that the searches read.

use core::ffi::c_void;
use core::ptr::NonNull;

use gridhop_core::map::{Heights, SliceMap, Walls};
use gridhop_core::{Cell, MAX_SIDE, Size};

use self::gridhop_format::*;
use crate::pointers;
use crate::prepared_header::PreparedHeader;
use crate::status::Result;
use crate::status::gridhop_status::*;

/// How a map holds the number of each cell.
#[repr(u32)]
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

#[inline]
pub fn size_of_map(rows: u16, cols: u16) -> Result<Size> {
    let is_valid = (1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&cols);
    if is_valid { Ok(Size::new(rows, cols)) } else { Err(GRIDHOP_BAD_SIZE) }
}

/// A [`gridhop_map`] that has been checked. It holds no reference, as C may edit the cells between
/// two calls.
#[derive(Clone, Copy)]
pub struct Map {
    pub size: Size,
    /// A `gridhop_format`.
    format: u8,
    /// In a map of bits, the bit of each byte that holds its first cell: 0 or 7.
    first_bit: u8,
    /// In a map of bits, the length of a row with its padding. It is 0 if there are no bits to read.
    row_bits: u16,
    cells: NonNull<u8>,
    /// The number of cells in a map of bytes, and else 0. So one bounds check also tests the format.
    bytes_len: usize,
}

impl Map {
    /// # Safety
    ///
    /// As in [`pointers`], whenever a cell is read.
    #[inline(always)]
    pub unsafe fn new(map: &gridhop_map) -> Result<Self> {
        let size = Self::without_cells(map)?.size;
        if map.format > GRIDHOP_PREPARED as u32 {
            return Err(GRIDHOP_UNKNOWN_ENUM);
        }
        let (format, cells) = (map.format as u8, pointers::checked(map.cells.cast())?);
        let first_bit = if format == GRIDHOP_BIT_ROWS as u8 { 7 } else { 0 };
        let mut row_bits = (size.cols + first_bit) & !first_bit;
        let places = usize::from(size.rows) * usize::from(row_bits);
        let bytes_len = if format == GRIDHOP_BYTES as u8 { places } else { 0 };
        if format == GRIDHOP_PREPARED as u8 {
            // SAFETY: the caller's promise.
            unsafe { PreparedHeader::check(map.cells, map.bytes, size) }?;
            row_bits = 0;
        } else if map.bytes < bytes_len || map.bytes <= (places - 1) / 8 {
            return Err(GRIDHOP_MAP_TOO_SMALL);
        }
        Ok(Self { size, format, first_bit: first_bit as u8, row_bits, cells, bytes_len })
    }

    /// For rules that need only the size. Every cell reads as 0.
    #[inline(always)]
    pub fn without_cells(&gridhop_map { rows, cols, .. }: &gridhop_map) -> Result<Self> {
        let (size, format) = (size_of_map(rows, cols)?, GRIDHOP_BITS as u8);
        Ok(Self {
            size,
            format,
            first_bit: 0,
            row_bits: 0,
            cells: NonNull::dangling(),
            bytes_len: 0,
        })
    }

    pub fn check_contains(&self, cells: &[Cell]) -> Result {
        if cells.iter().all(|&cell| self.size.contains(cell)) {
            Ok(())
        } else {
            Err(GRIDHOP_OFF_MAP)
        }
    }

    #[inline(always)]
    pub fn is_of_bytes(&self) -> bool {
        self.format == GRIDHOP_BYTES as u8
    }

    /// The cells of a map of bytes. It is empty for any other format.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: `new` has seen that there are as many.
        unsafe { core::slice::from_raw_parts(self.cells.as_ptr(), self.bytes_len) }
    }

    #[inline(always)]
    pub fn value(&self, cell: Cell) -> u8 {
        match self.bytes().get(self.size.index(cell)) {
            Some(&byte) => byte,
            None => self.is_packed_wall(cell).into(),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn is_packed_wall(&self, cell: Cell) -> bool {
        match self.header() {
            Some(header) => (header.is_wall)(&header.prepared, cell),
            None => self.bit(cell),
        }
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> bool {
        let index = usize::from(cell.row) * usize::from(self.row_bits) + usize::from(cell.col);
        // SAFETY: `new` has seen that the cells reach this far.
        let byte = || unsafe { self.cells.add(index / 8).read() };
        cell.row < self.size.rows
            && cell.col < self.row_bits
            && byte() >> ((index as u8 ^ self.first_bit) % 8) & 1 == 1
    }

    /// `None` for any format but bytes.
    #[inline(always)]
    pub fn as_slice(&self) -> Option<SliceMap<'_, u8>> {
        SliceMap::new(self.size, self.bytes()).ok()
    }

    /// `None` unless it is prepared.
    #[inline(always)]
    pub fn header(&self) -> Option<&PreparedHeader> {
        // SAFETY: `new` has checked it.
        (self.format == GRIDHOP_PREPARED as u8).then(|| unsafe { self.cells.cast().as_ref() })
    }
}

impl Walls for Map {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn is_wall(&self, cell: Cell) -> bool {
        self.value(cell) != 0
    }
}

/// A prepared map has no heights, and reads as 0 here.
impl Heights for Map {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> Option<i32> {
        let byte = self.bytes().get(self.size.index(cell));
        Some(byte.map_or_else(|| self.bit(cell).into(), |&byte| byte.into()))
    }
}
