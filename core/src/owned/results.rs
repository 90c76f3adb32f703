//! What a [`Pathfinder`](super::Pathfinder) returns. Each is a copy, which outlives the next search.

use alloc::vec::Vec;
use core::{fmt, iter};

use self_cell::{MutBorrow, self_cell};

use super::cells::ToCell;
use super::solvers::filled;
use crate::cheapest::{Solver, Table};
use crate::rules::Rules;
use crate::{Cell, Error, Found, Size};

/// A route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Path {
    /// The sum of its moves' costs. Under [`Eight`](crate::rules::Eight), a step across a cell of cost 1
    /// is [`STRAIGHT`](crate::rules::STRAIGHT).
    pub cost: u32,
    /// From the start to the goal, both included.
    pub cells: Vec<Cell>,
}

impl Path {
    pub(super) fn new(found: Found, route: impl Iterator<Item = Cell>) -> Self {
        Self { cost: found.cost, cells: iter::once(found.from).chain(route).collect() }
    }

    pub(super) fn of_last_search(solver: &Solver<'_>, found: Option<Found>) -> Option<Self> {
        Some(Self::new(found?, solver.route()?))
    }
}

/// The cells within a unit's range, each with its least cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reachable(Vec<(Cell, u32)>);

impl Reachable {
    pub(super) fn new(mut cells: Vec<(Cell, u32)>) -> Self {
        cells.sort_unstable();
        Self(cells)
    }

    /// `None` if the cell is out of range.
    pub fn cost(&self, cell: impl ToCell) -> Option<u32> {
        let nth = self.0.binary_search_by_key(&cell.to_cell().ok()?, |&(cell, _)| cell).ok()?;
        Some(self.0.get(nth)?.1)
    }

    /// Row by row.
    pub fn cells(&self) -> &[(Cell, u32)] {
        &self.0
    }
}

type CostTable<'a> = Table<'a, u32>;

self_cell! {
    pub(super) struct OwnedTable {
        owner: MutBorrow<Vec<u32>>,
        #[covariant]
        dependent: CostTable,
    }
}

/// For each cell, the cost to the nearest goal and the next move there, in 8 bytes a cell. One field leads
/// any number of units.
pub struct FlowField {
    pub(super) costs: OwnedTable,
    /// The next cell of each, row by row. Where there is none, it is the cell itself.
    next: Vec<Cell>,
}

impl FlowField {
    /// No cell has a cost, and the moves are yet to be copied.
    pub(super) fn blank(size: Size) -> Result<Self, Error> {
        size.check()?;
        let costs = MutBorrow::new(filled(u32::MAX, size.area())?);
        let costs = OwnedTable::try_new(costs, |costs| Table::keeping(size, costs.borrow_mut()))?;
        Ok(Self { costs, next: Vec::with_capacity(size.area()) })
    }

    /// Copies the moves of at most `cells` more cells from a finished field, and says whether all are here.
    pub(super) fn copy_moves(&mut self, solver: &Solver<'_>, cells: usize) -> Result<bool, Error> {
        let (size, done) = (self.table().size(), self.next.len());
        for (_, cell) in size.cells(done..done.saturating_add(cells)) {
            self.next.push(solver.next_move(cell)?.unwrap_or(cell));
        }
        Ok(self.next.len() == size.area())
    }

    /// The least cost from `cell` to a goal. `None` where no goal is within the limit, and off the map.
    pub fn cost(&self, cell: impl ToCell) -> Option<u32> {
        self.table().cost(cell.to_cell().ok()?)
    }

    /// The next cell of a cheapest route to a goal. `None` on a goal, and where there is no
    /// [`cost`](Self::cost).
    pub fn next(&self, cell: impl ToCell) -> Option<Cell> {
        let size = self.table().size();
        let cell = cell.to_cell().ok().filter(|&cell| size.contains(cell))?;
        self.next.get(size.index(cell)).copied().filter(|&next| next != cell)
    }

    /// As [`next`](Self::next), but if that cell `is_taken` by another unit, the best other move that gets
    /// nearer to a goal. `None` if the unit must wait. The rules are those of the field.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Grid, Pathfinder, rules::Four};
    /// let grid = Grid::new(2, 2)?;
    /// let field = Pathfinder::new().flow_field(&Four(&grid), (1, 1), None)?;
    /// for (taken, other) in [((0, 1), (1, 0)), ((1, 0), (0, 1))] {
    ///     let next = field.next_avoiding(&Four(&grid), (0, 0), |cell| cell == taken.into());
    ///     assert_eq!(next, Some(other.into()));
    /// }
    /// assert_eq!(field.next_avoiding(&Four(&grid), (0, 0), |_| true), None);
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    pub fn next_avoiding(
        &self,
        rules: &(impl Rules + ?Sized),
        cell: impl ToCell,
        is_taken: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (best, cell) = (self.next(&cell)?, cell.to_cell().ok()?);
        if is_taken(best) { self.table().best_way_down(rules, cell, is_taken) } else { Some(best) }
    }

    /// All the costs.
    pub fn table(&self) -> &Table<'_, u32> {
        self.costs.borrow_dependent()
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("size", &self.table().size()).finish_non_exhaustive()
    }
}
