//! How far each cell is from the nearest wall, and how far a robot must keep.
//!
//! A wall is a square, so it lies a whole number of half cells from a cell's centre in each
//! direction. All distances here are therefore in half cells, and squared, which keeps them whole.

mod footprint;
mod line;
mod robot_map;
mod survey;

pub use self::footprint::Footprint;
pub use self::robot_map::RobotMap;
pub use self::survey::Survey;
use super::{FnMap, Walls};
use crate::{Cell, Distance, Error, Size};

/// The distance from each cell's centre to the nearest wall's square, in a table that you lend. The
/// map's edge is no wall. For walls that change, a [`RobotMap`] keeps such a table up to date.
///
/// The table has an item for each cell, row by row: the squares of the vertical and the horizontal
/// distance in cells, each rounded up, and then added. That loses nothing, and 0 is a wall. A `u8` is
/// exact up to 15 cells, a `u16` up to 255, and a `u32` always. Further cells hold the type's `MAX`.
///
/// ```
/// use gridhop_core::map::{Clearance, Survey};
/// use gridhop_core::{Cell, Size};
///
/// const SIZE: Size = Size::new(2, 3);
/// let (mut table, mut scratch) = ([0u8; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
/// let clearance = Clearance::measure(&[[1, 0, 0], [0, 0, 0]], &mut table, &mut scratch)?;
/// // The wall's corner is one half cell up, and three to the left.
/// assert_eq!(clearance.half_cells_squared(Cell::new(1, 2)), 1 * 1 + 3 * 3);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clearance<'a, T> {
    size: Size,
    items: &'a [T],
}

impl<'a, T: Distance> Clearance<'a, T> {
    /// Fills `table` in time that depends only on the number of cells. A [`Survey`] does so in time
    /// slices, and lists the errors.
    pub fn measure(
        walls: &(impl Walls + ?Sized),
        table: &'a mut [T],
        scratch: &mut [u16],
    ) -> Result<Self, Error> {
        Survey::new().advance(walls, table, scratch, u32::MAX)?;
        Self::from_table(walls.size(), table)
    }

    /// Reads a table that was filled before, and may be in flash.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] unless there is an item for each cell.
    pub const fn from_table(size: Size, table: &'a [T]) -> Result<Self, Error> {
        if table.len() < size.area() {
            return Err(Error::StorageTooSmall { needed: size.area(), given: table.len() });
        }
        Ok(Self { size, items: table })
    }

    /// The extent of the map.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The square of the distance, in half cells. It is 0 on a wall, and off the map.
    #[inline]
    pub fn half_cells_squared(&self, cell: Cell) -> u32 {
        let item = self.items.get(self.size.index(cell)).filter(|_| self.size.contains(cell));
        item.map_or(0, |&item| square_of(item.into()))
    }

    /// The walls and the cells that the footprint shuts, as plain walls for
    /// [`Four`](crate::rules::Four) and [`Eight`](crate::rules::Eight), whose moves then keep the
    /// radius all the way. Those searches are the fastest. Cutting corners, smoothing, a margin and
    /// backing away depend on more than which cells are shut, and take [`Clear`](crate::rules::Clear).
    ///
    /// # Errors
    ///
    /// [`Error::DistanceTooGreat`] if the footprint reaches further than a `T` can say.
    pub fn grown(self, footprint: Footprint) -> Result<impl Walls + Copy, Error> {
        self.check_reaches(footprint)?;
        let open = footprint.least_open();
        Ok(FnMap::new(self.size, move |cell| self.half_cells_squared(cell) < open))
    }

    pub(crate) fn check_reaches(&self, footprint: Footprint) -> Result<(), Error> {
        let most = square_of(T::MAX.into());
        if footprint.least_ample() > most {
            return Err(Error::DistanceTooGreat { limit: most.isqrt() / 2 });
        }
        Ok(())
    }
}

/// The squared half cells that an item of the table stands for.
///
/// A distance of n − ½ cells adds the odd number n² − n + 1 to the item, and four times that less 3
/// to the result. So an odd item has one such term, and an even item has two.
#[inline]
fn square_of(item: u32) -> u32 {
    let terms = if item == 0 { 0 } else { 2 - item % 2 };
    (item - terms).saturating_mul(4).saturating_add(terms)
}

/// The square of the distance from a cell's centre to a wall so many rows or columns away, rounded up.
#[inline]
fn rounded_square(gap: u16) -> u32 {
    let gap = u32::from(gap);
    gap * gap - gap + u32::from(gap > 0)
}
