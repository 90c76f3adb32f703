//! How far each cell is from the nearest wall, and how far a robot must keep.

mod footprint;
mod survey;

pub use self::footprint::Footprint;
pub use self::survey::Survey;
use super::{FnMap, Walls};
use crate::{Cell, Distance, Error, Size};

/// The distance from each cell's centre to the nearest wall's, in a table that you lend. The map's
/// edge is no wall.
///
/// The table holds the squares, which are whole numbers, row by row. A `u8` is exact below 16 cells,
/// a `u16` below 256, and a `u32` always. Further cells hold the type's `MAX`.
///
/// ```
/// use gridhop_core::map::{Clearance, Survey};
/// use gridhop_core::{Cell, Size};
///
/// const SIZE: Size = Size::new(2, 3);
/// let (mut table, mut scratch) = ([0u8; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
/// let clearance = Clearance::measure(&[[1, 0, 0], [0, 0, 0]], &mut table, &mut scratch)?;
/// assert_eq!(clearance.squared(Cell::new(1, 2)), 1 * 1 + 2 * 2);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clearance<'a, T> {
    size: Size,
    squares: &'a [T],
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
        Self::new(walls.size(), table)
    }

    /// Reads a table that was filled before, and may be in flash.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] unless there is an item for each cell.
    pub const fn new(size: Size, table: &'a [T]) -> Result<Self, Error> {
        if table.len() < size.area() {
            return Err(Error::StorageTooSmall { needed: size.area(), given: table.len() });
        }
        Ok(Self { size, squares: table })
    }

    /// The extent of the map.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The square of the distance, in cells. It is 0 on a wall, and off the map.
    #[inline(always)]
    pub fn squared(&self, cell: Cell) -> u32 {
        let square = self.squares.get(self.size.index(cell)).filter(|_| self.size.contains(cell));
        square.map_or(0, |&square| square.into())
    }

    /// The walls, grown by the footprint's radius. Searches past them are the fastest, but know no
    /// margin and refuse a start within the radius: [`Clear`](crate::rules::Clear) has both.
    ///
    /// # Errors
    ///
    /// [`Error::DistanceTooGreat`] if the footprint reaches further than a `T` can say.
    pub fn grown(self, footprint: Footprint) -> Result<impl Walls + Copy, Error> {
        self.check_reaches(footprint)?;
        let free = footprint.least_free();
        Ok(FnMap::new(self.size, move |cell| self.squared(cell) < free))
    }

    pub(crate) fn check_reaches(&self, footprint: Footprint) -> Result<(), Error> {
        let most: u32 = T::MAX.into();
        if footprint.least_ample() > most {
            return Err(Error::DistanceTooGreat { limit: most.isqrt() });
        }
        Ok(())
    }
}
