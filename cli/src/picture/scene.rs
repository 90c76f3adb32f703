//! What both kinds of picture show.

use gridhop_core::map::Heights;
use gridhop_core::{Cell, Error, Move, MoveKind, Query, UNREACHED};

use crate::case::{Grid, cells};
use crate::solver::Solver;
use crate::wording::counted;

/// A grid, a query and everything that the search found out.
pub struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) query: Query,
    /// Empty if the goal cannot be reached.
    route: &'a [Move],
    /// The reachable cell nearest to a goal that cannot be reached.
    pub(super) nearest: Option<Cell>,
    distances: Vec<u32>,
    /// The most moves to any cell that can be reached.
    pub(super) furthest: u32,
    /// How many cells cannot be entered.
    pub(super) blocked: usize,
    /// The lowest and the highest of a grid of heights.
    pub(super) height_range: Option<(i32, i32)>,
}

impl<'a> Scene<'a> {
    pub fn new<'grid: 'a>(
        solver: &mut Solver<'grid>,
        query: Query,
        route: Option<&'a [Move]>,
    ) -> Result<Self, Error> {
        let grid = solver.grid();
        let size = grid.size();
        let (mut distances, mut furthest) = (vec![UNREACHED; size.area()], 0);
        solver.reach(query, |cell, moves| {
            distances[size.index(cell)] = moves;
            furthest = furthest.max(moves);
        })?;
        let nearest = route.is_none().then(|| solver.nearest(query)).transpose()?;
        let height_range = match grid {
            Grid::Walls(_) => None,
            Grid::Heights(heights) => cells(size)
                .filter_map(|cell| heights.height(cell))
                .map(|height| (height, height))
                .reduce(|(low, high), (height, _)| (low.min(height), high.max(height))),
        };
        let blocked = cells(size).filter(|&cell| grid.is_blocked(cell)).count();
        let route = route.unwrap_or_default();
        Ok(Self { grid, query, route, nearest, distances, furthest, blocked, height_range })
    }

    /// The fewest moves to `cell`, if the budget reaches it.
    pub(super) fn distance(&self, cell: Cell) -> Option<u32> {
        Some(self.distances[self.grid.size().index(cell)]).filter(|&moves| moves != UNREACHED)
    }

    /// From 0 at the lowest cell to 1 at the highest. A grid of walls is flat.
    pub(super) fn altitude(&self, cell: Cell) -> f64 {
        if let (Grid::Heights(heights), Some((low, high))) = (self.grid, self.height_range)
            && let Some(height) = heights.height(cell)
            && low < high
        {
            return f64::from(height.abs_diff(low)) / f64::from(high.abs_diff(low));
        }
        0.0
    }

    /// Each move of the route, after the cell that it leaves.
    pub(super) fn legs(&self) -> impl Iterator<Item = (Cell, Move)> {
        let starts = [self.query.from].into_iter().chain(self.route.iter().map(|step| step.to));
        starts.zip(self.route.iter().copied())
    }

    pub(super) fn count(&self, kind: MoveKind) -> usize {
        self.route.iter().filter(|step| step.kind == kind).count()
    }

    /// The outcome in one line.
    pub(super) fn caption(&self) -> String {
        let Query { from, to, budget } = self.query;
        let budget = match (self.grid, budget) {
            (Grid::Walls(_), _) => counted(budget as usize, "jump"),
            (Grid::Heights(_), u32::MAX) => "any strength".into(),
            (Grid::Heights(_), _) => format!("strength {budget}"),
        };
        if let Some(nearest) = self.nearest {
            return format!("No route from {from} to {to} with {budget}; nearest is {nearest}");
        }
        let spent = match self.grid {
            Grid::Walls(_) => format!("{} of {budget}", self.count(MoveKind::Jump)),
            Grid::Heights(_) => budget,
        };
        format!("{} from {from} to {to}, with {spent}", counted(self.route.len(), "move"))
    }
}
