//! `--min-budget`.

use anyhow::Result;
use gridhop_core::rules::Rules;

use super::engine::Engine;
use super::memory::Lent;
use crate::question::Question;

/// Finds the least that a route must spend. Unlike a budget, that has no limit.
pub type Spender<'a> = Box<dyn FnMut(Question) -> Result<Option<u32>> + 'a>;

/// Under rules whose costs are what a budget pays for.
pub fn spender<'a>(rules: impl Rules + 'a, memory: &'a mut Lent) -> Result<Spender<'a>> {
    let mut solver = memory.cheapest(rules.size(), rules.max_cost(), 1)?;
    Ok(Box::new(move |Question { starts, goals, .. }| {
        Ok(solver.search(&rules, starts, goals, None)?.found().map(|found| found.cost))
    }))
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
