//! `--min-budget`.

use anyhow::Result;
use gridhop_core::cheapest;
use gridhop_core::fewest::MAX_BUDGET;
use gridhop_core::rules::Rules;

use super::engine::Engine;
use super::memory::Lent;
use crate::query::Question;

/// How many cells around the goal are looked at, and how many budgets tried, before the full search.
const GLANCE: u32 = 1024;
const TRIES: u32 = 3;

/// Finds the least that a route must spend. Unlike a budget, that has no limit.
pub struct Spender<'a> {
    /// Their costs are what a budget pays for.
    rules: Box<dyn Rules + 'a>,
    solver: cheapest::Solver<'a>,
}

impl<'a> Spender<'a> {
    pub fn new(rules: Box<dyn Rules + 'a>, memory: &'a mut Lent) -> Result<Self> {
        let solver = memory.cheapest(rules.size(), rules.max_cost(), 1)?;
        Ok(Self { rules, solver })
    }

    /// Most moves are free, so the search by cost floods the map however near the goal is. The
    /// `engine` counts moves and stays near, so it is asked first.
    pub fn least(&mut self, engine: &mut dyn Engine, question: Question) -> Result<Option<u32>> {
        let floor = self.floor(question)?;
        for budget in floor..(floor + TRIES).min(MAX_BUDGET) {
            if engine.find(question, budget, false)?.is_some() {
                return Ok(Some(budget));
            }
        }
        let outcome = self.solver.search(&*self.rules, question.starts, question.goals, None)?;
        Ok(outcome.found().map(|found| found.cost))
    }

    /// No route spends less, as the cheapest cells around the goals show.
    fn floor(&mut self, Question { starts, goals, .. }: Question) -> Result<u32> {
        let rules: &dyn Rules = &*self.rules;
        let (mut floor, mut left, mut is_over) = (0, GLANCE, false);
        self.solver.start_field(rules, goals, None)?;
        while left > 0 && !is_over {
            is_over = self.solver.spread(rules, 64, |cell, cost| {
                if left > 0 {
                    (floor, left) = (cost, if starts.contains(&cell) { 0 } else { left - 1 });
                }
            })?;
        }
        Ok(floor)
    }
}

/// For climb, where more strength never closes a route.
pub fn bisect(engine: &mut dyn Engine, question: Question) -> Result<Option<u32>> {
    let mut moves = |budget| engine.find(question, budget, false).map(|it| it.map(|it| it.moves));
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
