//! `--min-budget`.

use anyhow::Result;
use gridhop_core::Pathfinder;
use gridhop_core::fewest::MAX_BUDGET;
use gridhop_core::rules::Rules;

use super::backend::Backend;
use crate::query::RouteQuery;

/// Before the full search, this many cells around the goals are probed for a lower bound, and
/// `TRIES` budgets from that bound up are tried.
const PROBE_CELLS: u32 = 1024;
const TRIES: u32 = 3;

/// Finds the least budget as a cheapest route, so the result may exceed what `fewest` can spend.
pub struct LeastBudget<'a> {
    /// A move costs 1 if the budget pays for it, and otherwise nothing.
    rules: Box<dyn Rules + 'a>,
    finder: &'a mut Pathfinder,
}

impl<'a> LeastBudget<'a> {
    pub fn new(rules: Box<dyn Rules + 'a>, finder: &'a mut Pathfinder) -> Self {
        Self { rules, finder }
    }

    /// Most moves cost nothing, so the search by cost floods the map however near the goal is.
    /// `backend` counts moves and explores little, so a few small budgets are tried on it first.
    pub fn least(&mut self, backend: &mut dyn Backend, query: RouteQuery) -> Result<Option<u32>> {
        let lower_bound = self.lower_bound(query)?;
        for budget in lower_bound..(lower_bound + TRIES).min(MAX_BUDGET) {
            if backend.find(query, budget, false)?.is_some() {
                return Ok(Some(budget));
            }
        }
        let rules = &*self.rules;
        let outcome = self
            .finder
            .with_solver(rules, |it| it.search(rules, query.starts, query.goals, None))?;
        Ok(outcome.found().map(|found| found.cost))
    }

    /// A lower bound on the budget: the cost of the last cell that a short Dijkstra from the goals
    /// closes.
    fn lower_bound(&mut self, RouteQuery { starts, goals, .. }: RouteQuery) -> Result<u32> {
        let rules: &dyn Rules = &*self.rules;
        let (mut lower_bound, mut left, mut is_over) = (0, PROBE_CELLS, false);
        self.finder.with_solver(rules, |solver| {
            solver.start_field(rules, goals, None)?;
            while left > 0 && !is_over {
                is_over = solver.spread(rules, 64, |cell, cost| {
                    if left > 0 {
                        (lower_bound, left) =
                            (cost, if starts.contains(&cell) { 0 } else { left - 1 });
                    }
                })?;
            }
            Ok(lower_bound)
        })
    }
}

/// For climb, where more strength never closes a route.
pub fn bisect(backend: &mut dyn Backend, query: RouteQuery) -> Result<Option<u32>> {
    let mut moves = |budget| backend.find(query, budget, false).map(|it| it.map(|it| it.moves));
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
