//! How the solvers read your map: two small traits, and ready forms of them.
//!
//! | Your map | Form | [`Walls`] | [`Heights`] |
//! | --- | --- | --- | --- |
//! | a closure | [`FnMap`] | returns `bool` | returns `Option<i32>` |
//! | a slice, row by row | [`SliceMap`] | `true` or non-zero is a wall | any type that fits `i32` |
//! | nested arrays | `[[T; COLS]; ROWS]` as it is | the same | the same |
//! | rows of text | [`TextMap`] | `#` is a wall | |
//! | a bit per cell | [`BitMap`] | a set bit is a wall | |
//!
//! For many routes past the same walls, copy them into a [`Prepared`] map. [`Regions`] knows which cells
//! are connected. [`Clearance`] is the distance to the nearest wall, and [`in_sight`] tells whether a
//! straight line is free. A [`RobotMap`] keeps the clearance of walls that change.

mod bits;
mod clearance;
mod jump_marks;
mod prepared;
mod regions;
mod sight;
mod text;
mod traits;

pub use self::bits::BitMap;
pub use self::clearance::{Clearance, Footprint, RobotMap, Survey};
pub(crate) use self::jump_marks::MarkedLines;
pub use self::prepared::Prepared;
pub(crate) use self::prepared::{Lines, free_square};
pub use self::regions::Regions;
pub(crate) use self::sight::all_touched;
pub use self::sight::{Room, in_sight};
pub use self::text::TextMap;
pub use self::traits::{Heights, Walls};
use crate::{Cell, Error, Size};

/// `true` or non-zero is a wall. For a map typed as text, use [`TextMap`].
impl<T: Default + PartialEq, const COLS: usize, const ROWS: usize> Walls for [[T; COLS]; ROWS] {
    fn size(&self) -> Size {
        Size::saturating(ROWS, COLS)
    }

    fn is_wall(&self, cell: Cell) -> bool {
        item(self, cell) != Some(&T::default())
    }
}

impl<T: Copy + Into<i32>, const COLS: usize, const ROWS: usize> Heights for [[T; COLS]; ROWS] {
    fn size(&self) -> Size {
        Size::saturating(ROWS, COLS)
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        item(self, cell).map(|&height| height.into())
    }

    #[inline]
    fn square(&self, corner: Cell) -> Option<[[u16; 8]; 8]> {
        Some(square(self.as_flattened(), Heights::size(self), corner))
    }
}

/// See [`Heights::square`].
#[inline]
fn square<T: Copy + Into<i32>>(numbers: &[T], size: Size, corner: Cell) -> [[u16; 8]; 8] {
    let stride = usize::from(size.cols);
    let numbers = numbers.get(size.index(corner)..).unwrap_or_default();
    let mut square = [[0; 8]; 8];
    if numbers.len() < 7 * stride + 8 {
        fill_last_square(&mut square, numbers, stride);
        return square;
    }
    for (row, slots) in square.iter_mut().enumerate() {
        if let Some(&[a, b, c, d, e, f, g, h]) = numbers.get(row * stride..row * stride + 8) {
            *slots = [
                narrow(a),
                narrow(b),
                narrow(c),
                narrow(d),
                narrow(e),
                narrow(f),
                narrow(g),
                narrow(h),
            ];
        }
    }
    square
}

/// For a square that runs past the end of a map.
#[inline(never)]
fn fill_last_square<T: Copy + Into<i32>>(square: &mut [[u16; 8]; 8], numbers: &[T], stride: usize) {
    for (row, slots) in square.iter_mut().enumerate() {
        let numbers = numbers.get(row * stride..).unwrap_or_default();
        slots.iter_mut().zip(numbers).for_each(|(slot, &number)| *slot = narrow(number));
    }
}

#[inline]
fn narrow(number: impl Into<i32>) -> u16 {
    u16::try_from(number.into()).unwrap_or(0)
}

fn item<T, const COLS: usize>(rows: &[[T; COLS]], cell: Cell) -> Option<&T> {
    rows.get(usize::from(cell.row))?.get(usize::from(cell.col))
}

/// A map that a closure computes.
///
/// ```
/// use gridhop_core::map::{FnMap, Heights};
/// use gridhop_core::{Cell, Size};
///
/// let ramp = FnMap::new(Size { rows: 4, cols: 4 }, |cell| Some(i32::from(cell.col)));
/// assert_eq!(ramp.height(Cell::new(0, 3)), Some(3));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FnMap<F> {
    size: Size,
    read: F,
}

impl<T, F: Fn(Cell) -> T> FnMap<F> {
    /// A map of `size` whose cells are what `read` returns.
    pub const fn new(size: Size, read: F) -> Self {
        Self { size, read }
    }
}

impl<F: Fn(Cell) -> bool> Walls for FnMap<F> {
    fn size(&self) -> Size {
        self.size
    }

    fn is_wall(&self, cell: Cell) -> bool {
        (self.read)(cell)
    }
}

impl<F: Fn(Cell) -> Option<i32>> Heights for FnMap<F> {
    fn size(&self) -> Size {
        self.size
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        (self.read)(cell)
    }
}

/// A map in a slice, row by row.
///
/// Every byte of a text such as `b"..#."` is non-zero, and so a wall. Use [`TextMap`] for text.
///
/// ```
/// use gridhop_core::map::{SliceMap, Walls};
/// use gridhop_core::{Cell, Size};
///
/// let map = SliceMap::new(Size { rows: 2, cols: 2 }, &[false, true, false, false])?;
/// assert!(map.is_wall(Cell::new(0, 1)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SliceMap<'a, T> {
    size: Size,
    cells: &'a [T],
}

impl<'a, T> SliceMap<'a, T> {
    /// # Errors
    ///
    /// [`Error::WrongMapLength`] unless there is exactly one item per cell.
    pub const fn new(size: Size, cells: &'a [T]) -> Result<Self, Error> {
        if cells.len() != size.area() {
            return Err(Error::WrongMapLength { needed: size.area(), given: cells.len() });
        }
        Ok(Self { size, cells })
    }

    /// The extent of the map. With both traits in scope, their `size` would be ambiguous.
    pub const fn size(&self) -> Size {
        self.size
    }
}

impl<T: Default + PartialEq> Walls for SliceMap<'_, T> {
    fn size(&self) -> Size {
        self.size
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.cells.get(self.size.index(cell)) != Some(&T::default())
    }
}

impl<T: Copy + Into<i32>> Heights for SliceMap<'_, T> {
    fn size(&self) -> Size {
        self.size
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        self.cells.get(self.size.index(cell)).map(|&height| height.into())
    }

    #[inline]
    fn square(&self, corner: Cell) -> Option<[[u16; 8]; 8]> {
        Some(square(self.cells, self.size, corner))
    }

    #[inline]
    fn height_by_index(&self, _: Cell, index: usize) -> Option<i32> {
        // The whole slice. Said so, it has a length that the search has already checked against.
        self.cells.get(..self.size.area())?.get(index).map(|&height| height.into())
    }
}
