//! Starts and goals that are off the map or cannot be entered.

use anyhow::{Result, bail, ensure};
use gridhop_core::Cell;

use crate::case::{Case, Grid, cells};
use crate::report;

const HINT: &str = "the row comes first, and both count from 0";

/// Checks the cell of `--from` or `--to`.
pub fn given(grid: &Grid, flag: &str, cell: Cell) -> Result<Cell> {
    let size = grid.size();
    ensure!(size.contains(cell), "{flag} {cell} is off the map of {size}: {HINT}");
    if grid.is_blocked(cell) {
        let nearest =
            nearest_open(grid, cell).map(|open| format!(" (the nearest free cell is {open})"));
        bail!("{flag} {cell} {}: {HINT}{}", obstacle(grid), nearest.unwrap_or_default());
    }
    Ok(cell)
}

/// Checks the corner that stands in for `flag`. Moving it unasked would answer another question.
pub fn corner(grid: &Grid, flag: &str, cell: Cell) -> Result<Cell> {
    if !grid.is_blocked(cell) {
        return Ok(cell);
    }
    let Some(open) = nearest_open(grid, cell) else { bail!("no cell is free for {flag}") };
    bail!("the corner {cell} {}: try {flag} {open}, the nearest free cell", obstacle(grid))
}

fn obstacle(grid: &Grid) -> &'static str {
    match grid {
        Grid::Walls(_) => "is on a wall",
        Grid::Heights(_) => "has no height",
    }
}

fn nearest_open(grid: &Grid, to: Cell) -> Option<Cell> {
    let open = cells(grid.size()).filter(|&cell| !grid.is_blocked(cell));
    open.min_by_key(|cell| cell.row.abs_diff(to.row) + cell.col.abs_diff(to.col))
}

/// Follows the accepted solutions, which never look at the start and never enter a walled goal.
pub fn excuse_walled(Case { grid, query }: &mut Case, place: &str) {
    if grid.is_blocked(query.from)
        && let Grid::Walls(walls) = grid
    {
        walls.set(query.from, false);
        report::note(format_args!("{place}: the start is a wall; solved as if it were free"));
    }
    if grid.is_blocked(query.to) {
        report::note(format_args!("{place}: the goal is a wall, so it cannot be reached"));
    }
}
