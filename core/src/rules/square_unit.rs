//! A unit that covers several cells.

use core::ops::RangeInclusive;

use super::ground::Ground;
use crate::map::{FnMap, Walls};
use crate::{Cell, Error, Size};

/// Other ground, as a unit of several rows and columns finds it. The unit is placed by its top left
/// cell, and must lie wholly on free cells of the map. A place costs as much as the dearest cell under it.
///
/// Each look at a place reads all the cells under it. For many routes, copy [`walls`](Self::walls) into a
/// [`Prepared`](crate::map::Prepared) map, and after an edit set each of the
/// [`places_over`](Self::places_over) that cell again.
///
/// ```
/// use gridhop_core::map::{Prepared, Walls};
/// use gridhop_core::rules::SquareUnit;
/// use gridhop_core::{Cell, Size};
///
/// const CART: Size = Size::new(2, 2);
/// let mut walls = [[0, 0, 1],
///                  [0, 0, 0]];
/// let mut storage = [0; Prepared::storage_len(Size::new(2, 3))];
/// let mut prepared = Prepared::new(&SquareUnit::new(&walls, CART)?.walls(), &mut storage)?;
/// assert!(prepared.is_wall(Cell::new(0, 1)));
///
/// walls[0][2] = 0;
/// let cart = SquareUnit::new(&walls, CART)?;
/// for place in cart.places_over(Cell::new(0, 2)) {
///     prepared.set_wall(place, cart.walls().is_wall(place))?;
/// }
/// assert!(!prepared.is_wall(Cell::new(0, 1)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SquareUnit<G> {
    ground: G,
    unit: Size,
}

impl<G: Ground> SquareUnit<G> {
    /// A unit that is larger than the map fits nowhere.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side of `unit` is 0 or above [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(ground: G, unit: Size) -> Result<Self, Error> {
        unit.check()?;
        Ok(Self { ground, unit })
    }

    /// A map whose walls are the places where the unit does not fit.
    pub fn walls(&self) -> impl Walls {
        FnMap::new(self.extent(), |place| self.entry_cost(place).is_none())
    }

    /// The places at which the unit covers `cell`, which is on the map.
    pub fn places_over(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<G> {
        let back =
            |at: u16, len: u16| at.saturating_add(1).saturating_sub(len)..at.saturating_add(1);
        let Size { rows, cols } = self.unit;
        back(cell.row, rows)
            .flat_map(move |row| back(cell.col, cols).map(move |col| Cell::new(row, col)))
    }
}

impl<G: Ground> Ground for SquareUnit<G> {
    #[inline]
    fn extent(&self) -> Size {
        self.ground.extent()
    }

    #[inline]
    fn entry_cost(&self, place: Cell) -> Option<u16> {
        let (Size { rows, cols }, mut dearest) = (self.extent(), 0);
        let end = |at: u16, len: u16, side: u16| at.checked_add(len).filter(|&end| end <= side);
        let end_col = end(place.col, self.unit.cols, cols)?;
        for row in place.row..end(place.row, self.unit.rows, rows)? {
            for col in place.col..end_col {
                dearest = dearest.max(self.ground.entry_cost(Cell::new(row, col))?);
            }
        }
        Some(dearest)
    }

    #[inline]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        self.ground.entry_costs()
    }

    fn edit_count(&self) -> u32 {
        self.ground.edit_count()
    }
}
