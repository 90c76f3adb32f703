//! The smallest budget that reaches a goal.

use gridhop_core::map::Walls;
use gridhop_core::{Cell, Error, Query};

use crate::case::{Grid, WallGrid};
use crate::solver::Solver;

const STEPS: [(i16, i16); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const JUMPS: [(i16, i16); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// `None` if no budget is enough. The query's own budget plays no part.
pub fn min_budget(solver: &mut Solver, query: Query) -> Result<Option<u32>, Error> {
    match solver.grid() {
        Grid::Walls(walls) => Ok(fewest_jumps(walls, query)),
        Grid::Heights(_) => least_strength(solver, query),
    }
}

/// Floods by steps, then jumps once from all of that, and so on. Trying each budget with the
/// solver would stop at its limit on jumps, and call a goal beyond that unreachable.
fn fewest_jumps(walls: &WallGrid, Query { from, to, .. }: Query) -> Option<u32> {
    let size = walls.size();
    let mut seen = WallGrid::open(size);
    let mut spread = |cell: Cell, moves: &[(i16, i16)], found: &mut Vec<Cell>| {
        for &(down, right) in moves {
            let next =
                Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
            if size.contains(next) && !walls.is_wall(next) && !seen.is_wall(next) {
                seen.set(next, true);
                found.push(next);
            }
        }
    };
    let (mut level, mut jumps) = (Vec::new(), 0);
    spread(from, &[(0, 0)], &mut level);
    while !level.is_empty() {
        let mut done = 0;
        while let Some(&cell) = level.get(done) {
            if cell == to {
                return Some(jumps);
            }
            spread(cell, &STEPS, &mut level);
            done += 1;
        }
        for cell in std::mem::take(&mut level) {
            spread(cell, &JUMPS, &mut level);
        }
        jumps += 1;
    }
    None
}

/// Bisects, since more strength never closes a route.
fn least_strength(solver: &mut Solver, query: Query) -> Result<Option<u32>, Error> {
    let mut moves = |budget| Ok(solver.answer(Query { budget, ..query }, false)?.moves);
    // Each move costs 1, so the shortest route of all gives a lower bound.
    let Some(mut low) = moves(u32::MAX)? else { return Ok(None) };
    let mut high = low;
    while moves(high)?.is_none() {
        (low, high) = (high + 1, high.saturating_mul(2).max(1));
    }
    while low < high {
        let middle = low.midpoint(high);
        if moves(middle)?.is_some() { high = middle } else { low = middle + 1 }
    }
    Ok(Some(high))
}
