//! The smallest budget that reaches a goal.

use anyhow::ensure;
use gridhop_core::map::Walls;
use gridhop_core::rules::{FnRules, KNIGHT_MOVES, Rules, STEPS};
use gridhop_core::{Cell, Error, Query};

use crate::case::Grid;
use crate::solution::Ends;
use crate::solver::{Solver, Workspace};

/// Of jump or climb, or `None` if no budget is enough. The query's own budget plays no part.
pub fn min_budget(solver: &mut Solver, query: Query) -> Result<Option<u32>, Error> {
    let Grid::Walls(walls) = solver.grid() else { return least_strength(solver, query) };
    let moves = [&STEPS[..], &KNIGHT_MOVES].concat();
    let jumps = |from: Cell, to: Cell| {
        (!walls.is_wall(to)).then_some((from.row != to.row && from.col != to.col).into())
    };
    least_cost(&FnRules::new(walls.size(), &moves, 1, jumps), Ends::between(&query.from, &query.to))
}

/// Under rules whose costs are what a budget pays for. Unlike a budget, it has no limit.
pub fn least_cost(rules: &impl Rules, ends: Ends) -> Result<Option<u32>, Error> {
    let outcome =
        Workspace::default().cheapest(rules)?.search(rules, ends.starts, ends.goals, None)?;
    Ok(outcome.found().map(|found| found.cost))
}

/// The budget whose search `--min-budget` shows: the `least`, or the `most` if none is enough.
pub fn budget_to_show(least: Option<u32>, most: u32, noun: &str) -> anyhow::Result<u32> {
    let budget = least.unwrap_or(most);
    ensure!(budget <= most, "the goal needs {budget} {noun}, but the limit for a route is {most}");
    Ok(budget)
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
