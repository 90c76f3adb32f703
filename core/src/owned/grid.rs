//! A map of costs that keeps its prepared form, its regions and its units' maps up to date.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use self_cell::{MutBorrow, self_cell};

use super::cells::{ToCell, size_of_map};
use super::solvers::filled;
use crate::map::{FnMap, Prepared, Regions, SliceMap};
use crate::miss::NeverMisses;
use crate::rules::{Costs, Ground, SquareUnit, TerrainCosts};
use crate::{Cell, Error, Size};

/// All that depends on the walls alone.
struct WallForms<'a> {
    prepared: Prepared<'a>,
    /// For steps, and for moves that may cut corners.
    regions: [Regions<'a>; 2],
}

self_cell! {
    struct OwnedForms {
        owner: MutBorrow<(Vec<u8>, [Vec<u32>; 2])>,
        #[covariant]
        dependent: WallForms,
    }
}

/// A map that owns its cells: for each, the cost of entering it from 1 to 255, or 0 for a wall.
///
/// It is [`Ground`], so `Four(&grid)` and `Eight(&grid)` are rules. Through every edit it keeps what the
/// fastest engines need, and knows which cells are connected, so that a goal which is cut off takes no
/// search. It takes about 6 bytes a cell, and any number of threads can search it at once.
///
/// ```
/// use gridhop_core::rules::Eight;
/// use gridhop_core::{Grid, Pathfinder};
///
/// let trees = vec![vec![false; 10]; 10];
/// let mut grid = Grid::from_fn(10, 10, |row, col| if trees[row][col] { 0 } else { 1 })?;
/// grid.set((3, 4), 0)?;
/// let mut finder = Pathfinder::new();
/// let path = finder.route(&Eight(&grid), (0, 0), (9, 9))?.expect("there is a route");
/// assert_eq!(path.cells.len(), 11);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
pub struct Grid {
    size: Size,
    costs: Vec<u8>,
    /// How many cells have each cost.
    counts: Box<[u32; 256]>,
    /// The least and the greatest cost of a free cell. The engine and the heuristic go by these.
    range: (u8, u8),
    forms: OwnedForms,
    units: Vec<(Size, Grid)>,
    edits: u32,
}

impl Grid {
    /// A grid with no walls, on which each cell costs 1.
    ///
    /// # Errors
    ///
    /// As [`from_fn`](Self::from_fn).
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        Self::from_fn(rows, cols, |_, _| 1)
    }

    /// Asks `cost` about each row and column, row by row.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] for a side of 0, [`Error::SideTooLong`] or [`Error::OutOfMemory`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cost: impl FnMut(usize, usize) -> u8,
    ) -> Result<Self, Error> {
        let size = size_of_map(rows, cols)?;
        let mut costs = filled(0, size.area())?;
        for (row, costs) in costs.chunks_mut(cols).enumerate() {
            costs.iter_mut().enumerate().for_each(|(col, held)| *held = cost(row, col));
        }
        Self::from_costs(size, costs)
    }

    fn from_costs(size: Size, costs: Vec<u8>) -> Result<Self, Error> {
        let words = || filled(0, Regions::storage_len(size));
        let buffers = (filled(0, Prepared::storage_len(size))?, [words()?, words()?]);
        let forms = OwnedForms::try_new(MutBorrow::new(buffers), |buffers| {
            let (bytes, [for_steps, for_diagonals]) = buffers.borrow_mut();
            let walls = FnMap::new(size, |cell| costs.get(size.index(cell)) == Some(&0));
            let prepared = Prepared::new(&walls, bytes)?;
            let regions = [
                Regions::new(&prepared, for_steps)?,
                Regions::with_diagonals(&prepared, for_diagonals)?,
            ];
            Ok::<_, Error>(WallForms { prepared, regions })
        })?;
        let mut counts = Box::new([0; 256]);
        costs.iter().for_each(|&cost| counts[usize::from(cost)] += 1);
        Ok(Self {
            size,
            costs,
            range: range_of(&counts),
            counts,
            forms,
            units: Vec::new(),
            edits: 0,
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows.into()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.size.cols.into()
    }

    /// A cell's cost, which is 0 for a wall. `None` off the map.
    pub fn get(&self, cell: impl ToCell) -> Option<u8> {
        let cell = cell.to_cell().ok().filter(|&cell| self.size.contains(cell))?;
        self.costs.get(self.size.index(cell)).copied()
    }

    /// Gives a cell a cost, or with 0 makes it a wall. That takes about a microsecond, but
    /// [longer](Regions::set_wall) if it splits a region or joins two. To change most cells, make a new
    /// grid.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`] or [`Error::NoSuchCell`].
    pub fn set(&mut self, cell: impl ToCell, cost: u8) -> Result<(), Error> {
        let cell = cell.to_cell()?;
        self.size.check_contains(cell)?;
        let held = self.costs.get_mut(self.size.index(cell)).never_misses();
        let old = held.map_or(cost, |held| core::mem::replace(held, cost));
        if old == cost {
            return Ok(());
        }
        self.edits = self.edits.wrapping_add(1);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cost)] += 1;
        if self.counts[usize::from(old)] == 0 || self.counts[usize::from(cost)] == 1 {
            self.range = range_of(&self.counts);
        }
        if old == 0 || cost == 0 {
            self.forms.with_dependent_mut(|_, WallForms { prepared, regions }| {
                prepared.set_wall(cell, cost == 0)?;
                regions.iter_mut().try_for_each(|regions| regions.set_wall(cell, cost == 0))
            })?;
        }
        for (unit, places) in &mut self.units {
            let unit = SquareUnit::new(ground(self.size, &self.costs)?, *unit)?;
            for place in unit.places_over(cell) {
                places.set(place, cost_on(&unit, place))?;
            }
        }
        Ok(())
    }

    /// From now on, also keeps the grid as a [unit](Self::unit) of this many rows and columns finds it.
    /// Each size takes as much memory again, and slows [`set`](Self::set) by its area.
    ///
    /// # Errors
    ///
    /// As [`from_fn`](Self::from_fn).
    pub fn add_unit(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        let unit = size_of_map(rows, cols)?;
        if self.unit(rows, cols).is_err() {
            // Along the rows and then down the columns, a place reads rows + cols cells and not their product.
            let wide = places(self.size, &self.costs, Size::new(1, unit.cols))?;
            let costs = places(self.size, &wide, Size::new(unit.rows, 1))?;
            self.units.push((unit, Self::from_costs(self.size, costs)?));
        }
        Ok(())
    }

    /// The grid as a [`SquareUnit`] finds it: each cell stands for the unit's top left cell. It is a wall
    /// unless the unit fits there, and otherwise costs as much as the dearest cell under the unit.
    ///
    /// ```
    /// # use gridhop_core::{Grid, Pathfinder, rules::Four};
    /// let mut grid = Grid::new(3, 6)?;
    /// grid.add_unit(2, 2)?;
    /// grid.set((1, 3), 0)?;
    /// let mut finder = Pathfinder::new();
    /// assert!(finder.route(&Four(&grid), (0, 0), (0, 4))?.is_some());
    /// assert!(finder.route(&Four(grid.unit(2, 2)?), (0, 0), (0, 4))?.is_none());
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchUnit`] unless it is one cell, or was given to [`add_unit`](Self::add_unit).
    pub fn unit(&self, rows: usize, cols: usize) -> Result<&Self, Error> {
        let size = size_of_map(rows, cols)?;
        let added = self.units.iter().find(|(unit, _)| *unit == size).map(|(_, grid)| grid);
        added.or((size.area() == 1).then_some(self)).ok_or(Error::NoSuchUnit { size })
    }

    /// The walls alone, for [`Breakable`](crate::rules::Breakable), for [lines of sight](crate::map::in_sight)
    /// and smoothing, or for a unit that ignores the costs.
    pub fn walls(&self) -> &Prepared<'_> {
        &self.forms.borrow_dependent().prepared
    }

    /// Which cells are connected under [`Four`](crate::rules::Four) and [`Eight`](crate::rules::Eight).
    pub fn regions(&self) -> &Regions<'_> {
        &self.forms.borrow_dependent().regions[0]
    }
}

fn range_of(counts: &[u32; 256]) -> (u8, u8) {
    let mut present = (1..=u8::MAX).filter(|&cost| counts[usize::from(cost)] > 0);
    let least = present.next().unwrap_or(1);
    (least, present.next_back().unwrap_or(least))
}

#[inline]
fn ground(size: Size, costs: &[u8]) -> Result<Costs<SliceMap<'_, u8>>, Error> {
    Ok(Costs::new(SliceMap::new(size, costs)?, 1..=u8::MAX.into()))
}

fn cost_on(ground: &impl Ground, cell: Cell) -> u8 {
    ground.entry_cost(cell).map_or(0, |cost| cost as u8)
}

/// The cost of each place of a unit.
fn places(size: Size, costs: &[u8], unit: Size) -> Result<Vec<u8>, Error> {
    let (unit, mut places) =
        (SquareUnit::new(ground(size, costs)?, unit)?, filled(0, size.area())?);
    for (held, (_, place)) in places.iter_mut().zip(size.cells(0..size.area())) {
        *held = cost_on(&unit, place);
    }
    Ok(places)
}

macro_rules! ground_of_grid {
    ($($type:ty),*) => {$(
        impl Ground for $type {
            #[inline]
            fn extent(&self) -> Size {
                self.size
            }

            #[inline]
            fn entry_cost(&self, cell: Cell) -> Option<u16> {
                self.costs.get(self.size.index(cell)).filter(|&&cost| cost != 0).map(|&cost| cost.into())
            }

            #[inline]
            fn entry_costs(&self) -> RangeInclusive<u16> {
                self.range.0.into()..=self.range.1.into()
            }

            #[inline]
            fn prepared_form(&self) -> Option<&Prepared<'_>> {
                Some(self.walls())
            }

            #[inline]
            fn region_of(&self, cell: Cell, with_diagonals: bool) -> u32 {
                self.forms.borrow_dependent().regions[usize::from(with_diagonals)].region(cell).unwrap_or(0)
            }

            fn edit_count(&self) -> u32 {
                self.edits
            }

            #[inline]
            fn square_costs(&self, corner: Cell) -> TerrainCosts {
                ground(self.size, &self.costs).map(|it| it.square_costs(corner)).unwrap_or_default()
            }
        }
    )*};
}
ground_of_grid!(Grid, &Grid);

/// It prepares the copy anew, and so takes as long as [`from_fn`](Grid::from_fn).
///
/// # Panics
///
/// If the memory runs out, as any `clone` may.
impl Clone for Grid {
    fn clone(&self) -> Self {
        let grid = Self::from_costs(self.size, self.costs.clone()).expect("no memory for a copy");
        Self { units: self.units.clone(), edits: self.edits, ..grid }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("size", &self.size).finish_non_exhaustive()
    }
}
