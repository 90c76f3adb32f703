use super::Walls;
use crate::{Cell, Error, Size};

/// Walls at one bit per cell, which can be a constant in flash. A set bit is a wall.
///
/// ```
/// use gridhop_core::map::{BitMap, Walls};
/// use gridhop_core::{Cell, Size};
///
/// const ROWS: [u8; 2] = [
///     0b00110_000,
///     0b00010_000,
/// ];
/// const MAP: BitMap = match BitMap::new(Size { rows: 2, cols: 5 }, &ROWS) {
///     Ok(map) => map,
///     Err(_) => panic!("stops the build, not the program"),
/// };
/// assert!(MAP.is_wall(Cell::new(1, 3)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BitMap<'a> {
    size: Size,
    bytes: &'a [u8],
    /// With any padding.
    row_bits: usize,
    /// The bit that holds a byte's first cell: 7 or 0.
    first_bit: u8,
}

impl<'a> BitMap<'a> {
    /// Each row starts on a new byte, and its leftmost cell is the highest bit. So binary literals
    /// look like the map, and the body of a binary PBM image is a `BitMap` as it is. In C this is
    /// `GRIDHOP_BIT_ROWS`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongMapLength`] unless there are exactly `rows * cols.div_ceil(8)` bytes.
    pub const fn new(size: Size, bytes: &'a [u8]) -> Result<Self, Error> {
        Self { size, bytes, row_bits: 8 * size.cols.div_ceil(8) as usize, first_bit: 7 }.checked()
    }

    /// Row follows row with no gap, and a byte's first cell is its lowest bit. In C this is
    /// `GRIDHOP_BITS`.
    ///
    /// ```
    /// use gridhop_core::map::{BitMap, Walls};
    /// use gridhop_core::{Cell, Size};
    ///
    /// let map = BitMap::unpadded(Size::new(3, 3), &[1 << 5, 1])?;
    /// let cells = (0..9).map(|index| Cell::new(index / 3, index % 3));
    /// assert!(cells.filter(|&cell| map.is_wall(cell)).eq([Cell::new(1, 2), Cell::new(2, 2)]));
    /// assert!(BitMap::unpadded(Size::new(3, 3), &[0; 3]).is_err());
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::WrongMapLength`] unless there are exactly `(rows * cols).div_ceil(8)` bytes.
    pub const fn unpadded(size: Size, bytes: &'a [u8]) -> Result<Self, Error> {
        Self { size, bytes, row_bits: size.cols as usize, first_bit: 0 }.checked()
    }

    const fn checked(self) -> Result<Self, Error> {
        let needed = (self.size.rows as usize * self.row_bits).div_ceil(8);
        if self.bytes.len() != needed {
            return Err(Error::WrongMapLength { needed, given: self.bytes.len() });
        }
        Ok(self)
    }
}

impl Walls for BitMap<'_> {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        let index = usize::from(cell.row) * self.row_bits + usize::from(cell.col);
        let bit = (index as u8 ^ self.first_bit) % 8;
        self.bytes.get(index / 8).is_none_or(|byte| byte >> bit & 1 != 0)
    }
}
