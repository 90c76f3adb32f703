//! The cases of both problems as one kind of thing: a level for each cell, and a budget.

use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Error, Query};

use crate::generate;
use crate::judge::Case;
use crate::map::Grid;
use crate::search::{Solver, Workspace};

/// The height of a cell of a judge input, or 1 for a wall.
pub fn level(grid: &Grid, cell: Cell) -> u32 {
    match grid {
        Grid::Walls(walls) => walls.is_wall(cell).into(),
        Grid::Heights(heights) => heights.height(cell).map_or(0, i32::cast_unsigned),
    }
}

/// `case` with other levels.
pub fn relevelled(Case { grid, query }: &Case, level: impl FnMut(Cell) -> u32) -> Case {
    generate::build(grid.problem(), grid.size(), *query, level)
}

pub fn with_budget(Case { grid, query }: Case, budget: u32) -> Case {
    Case { grid, query: Query { budget, ..query } }
}

/// Lends `ask` a solver for a case within the judge's limits.
pub fn solve<T>(case: &Case, ask: impl FnOnce(&mut Solver) -> Result<T, Error>) -> T {
    let answer = Workspace::default().load(&case.grid).and_then(|mut solver| ask(&mut solver));
    answer.expect("the solvers take every case within the judge's limits")
}

/// The fewest moves with another budget.
pub fn moves(case: &Case, budget: u32) -> Option<u32> {
    solve(case, |solver| solver.answer(Query { budget, ..case.query }, false)).moves
}
