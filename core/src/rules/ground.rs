//! What it costs to enter a cell, however one moves.

use core::ops::RangeInclusive;

use super::structure::TerrainCosts;
use crate::map::{Heights, Prepared, Walls};
use crate::{Cell, Size};

/// A cost for entering each cell. Any [`Walls`] is ground on which a free cell costs 1, and
/// [`Costs`], [`Breakable`] and [`Opened`] are the other ready kinds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a map that gridhop can read",
    note = "copy any map into a grid with `Grid::from_fn` (feature `alloc`), or read it in place with `map::FnMap`"
)]
pub trait Ground {
    /// The size of the map.
    fn extent(&self) -> Size;

    /// The cost of entering a cell of the map, or `None` for a wall.
    fn entry_cost(&self, cell: Cell) -> Option<u16>;

    /// Every entry cost is in this range. The narrower it is, the faster the search.
    fn entry_costs(&self) -> RangeInclusive<u16>;

    /// For the ready-made maps alone. It is not stable, and a map that wraps another must not pass it on:
    /// a search would read the walls of the prepared form in place of its own.
    #[doc(hidden)]
    fn prepared_form(&self) -> Option<&Prepared<'_>> {
        None
    }

    /// As `prepared_form`: the [region](super::Rules::region) of a cell, for steps alone or for moves that
    /// may also pass between two walls diagonally.
    #[doc(hidden)]
    #[inline]
    fn region_of(&self, cell: Cell, with_diagonals: bool) -> u32 {
        let _ = (cell, with_diagonals);
        0
    }

    /// As `prepared_form`: how often it has been edited, if it keeps count.
    #[doc(hidden)]
    #[inline]
    fn edit_count(&self) -> u32 {
        0
    }

    /// As `prepared_form`: the entry costs of the square whose top left cell is `corner`.
    #[doc(hidden)]
    #[inline]
    fn square_costs(&self, corner: Cell) -> TerrainCosts {
        square_costs_by_cell(self, corner)
    }
}

fn square_costs_by_cell(ground: &(impl Ground + ?Sized), corner: Cell) -> TerrainCosts {
    let (size, mut costs) = (ground.extent(), TerrainCosts::default());
    for (row, costs) in (corner.row..size.rows).zip(&mut costs) {
        for (col, cost) in (corner.col..size.cols).zip(costs) {
            *cost = ground.entry_cost(Cell::new(row, col)).unwrap_or(0);
        }
    }
    costs
}

impl<M: Walls> Ground for M {
    #[inline]
    fn extent(&self) -> Size {
        self.size()
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        (!self.is_wall(cell)).then_some(1)
    }

    #[inline]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        1..=1
    }

    #[inline]
    fn prepared_form(&self) -> Option<&Prepared<'_>> {
        self.as_prepared()
    }
}

/// Ground on which a cell's number is the cost of entering it.
///
/// ```
/// use gridhop_core::Cell;
/// use gridhop_core::rules::{Costs, Ground};
///
/// let marsh = Costs::new(&[[1u8, 4], [0, 1]], 1..=9);
/// assert_eq!(marsh.entry_cost(Cell::new(0, 1)), Some(4));
/// assert_eq!(marsh.entry_cost(Cell::new(1, 0)), None);
/// ```
///
/// A closure can lay other units over the terrain. A start on a wall is an error, so leave the
/// mover's own cell free, or have it [`Opened`].
///
/// ```
/// use gridhop_core::map::{FnMap, Heights};
/// use gridhop_core::rules::{Costs, Four, Rules};
/// use gridhop_core::{Cell, Size};
///
/// let (terrain, others) = ([[1u8, 4], [2, 1]], [Cell::new(1, 0)]);
/// let unless_taken = |cell| terrain.height(cell).filter(|_| !others.contains(&cell));
/// let rules = Four(Costs::new(FnMap::new(Size::new(2, 2), unless_taken), 1..=9));
/// assert!(rules.is_blocked(others[0]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Costs<M> {
    numbers: M,
    least: u16,
    most: u16,
}

impl<M: Heights> Costs<M> {
    /// `numbers` is a nested array, a [`SliceMap`](crate::map::SliceMap), an
    /// [`FnMap`](crate::map::FnMap) or any other [`Heights`]. **A cell whose number is outside
    /// `costs` is a wall**, as is one with no number.
    pub const fn new(numbers: M, costs: RangeInclusive<u16>) -> Self {
        Self { numbers, least: *costs.start(), most: *costs.end() }
    }
}

impl<M: Heights> Ground for Costs<M> {
    #[inline]
    fn extent(&self) -> Size {
        self.numbers.size()
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        let number = self.numbers.height(cell)?;
        let count = (u32::from(self.most) + 1).saturating_sub(self.least.into());
        ((number.wrapping_sub(self.least.into()) as u32) < count).then_some(number as u16)
    }

    #[inline]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        self.least..=self.most
    }

    #[inline]
    fn square_costs(&self, corner: Cell) -> TerrainCosts {
        self.numbers.square(corner).unwrap_or_else(|| square_costs_by_cell(self, corner))
    }
}

/// Ground on which a wall costs 1 to enter, and a free cell nothing.
///
/// [`fewest`](crate::fewest) then finds the fewest moves that break at most so many walls, and
/// [`cheapest`](crate::cheapest) the fewest walls to break. Either end may be a wall.
#[derive(Clone, Copy, Debug)]
pub struct Breakable<M>(pub M);

impl<M: Walls> Ground for Breakable<M> {
    #[inline]
    fn extent(&self) -> Size {
        self.0.size()
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        Some(self.0.is_wall(cell).into())
    }

    #[inline]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        0..=1
    }
}

/// Other ground, on which some cells can be entered even if they are walls, at the least cost that it
/// has. Where all units count as walls, open the mover's cell and its prey's.
///
/// ```
/// use gridhop_core::Cell;
/// use gridhop_core::rules::{Four, Opened, Rules};
///
/// let (me, prey) = (Cell::new(0, 0), Cell::new(0, 2));
/// let rules = Four(Opened(&[[1, 0, 1, 1]], [me, prey]));
/// assert!(!rules.is_blocked(prey) && rules.is_blocked(Cell::new(0, 3)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Opened<G, C>(pub G, pub C);

impl<G: Ground, C: AsRef<[Cell]>> Ground for Opened<G, C> {
    #[inline]
    fn extent(&self) -> Size {
        self.0.extent()
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        let if_opened = || self.1.as_ref().contains(&cell).then(|| *self.entry_costs().start());
        self.0.entry_cost(cell).or_else(if_opened)
    }

    #[inline]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        self.0.entry_costs()
    }

    fn edit_count(&self) -> u32 {
        self.0.edit_count()
    }
}
