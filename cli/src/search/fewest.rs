//! The fewest moves within a budget, such as of walls to break.

use anyhow::Result;
use gridhop_core::fewest;
use gridhop_core::rules::Rules;

use super::backend::{Backend, Boxed, FieldUse, Found};
use super::distance_field::DistanceField;
use super::memory::Buffers;
use crate::query::{Budget, RouteOptions, RouteQuery};
use crate::route::Route;

/// A* keeps each arrival at a cell in three words of the queue, and can number only this many.
const MAX_ARRIVALS: usize = 1 << 24;

pub struct Fewest<'a, R: ?Sized> {
    /// A move costs 1 if the budget pays for it, and else nothing.
    rules: Box<R>,
    solver: fewest::Solver<'a>,
    scratch: &'a mut [u8],
}

impl<'a, R: Rules + ?Sized + 'a> Fewest<'a, R> {
    pub fn boxed(rules: Box<R>, options: RouteOptions, memory: &'a mut Buffers) -> Boxed<'a> {
        let size = rules.size();
        let budget = match options.budget {
            Some(Budget::Given(budget)) => budget.min(fewest::MAX_BUDGET),
            Some(Budget::Least) => fewest::MAX_BUDGET,
            None => 0,
        };
        let arrivals = (budget as usize + 1).saturating_mul(size.area() + 1).min(MAX_ARRIVALS);
        let (storage, queue, scratch) = memory.breadth_first(
            fewest::storage_len(size),
            3 * arrivals,
            fewest::scratch_len(size),
        );
        let solver = fewest::Solver::with_words(size, storage, queue)?;
        Ok(Box::new(Self { rules, solver, scratch }))
    }
}

impl<R: Rules + ?Sized> Backend for Fewest<'_, R> {
    fn find(&mut self, query: RouteQuery, budget: u32, with_route: bool) -> Result<Option<Found>> {
        let RouteQuery { starts, goals, options, .. } = query;
        let outcome = self.solver.search(&*self.rules, starts, goals, budget, None)?;
        let Some(found) = outcome.found() else { return Ok(None) };
        if !with_route {
            return Ok(Some(Found::of_moves(found.moves, None)));
        }
        let (mut route, (plain, effort)) = (Route::new(found.from), options.kinds());
        for cell in self.solver.route(&*self.rules, self.scratch)?.into_iter().flatten() {
            let spends = self.rules.cost(route.end(), cell) == Some(1);
            route.push(cell, if spends { effort } else { plain });
        }
        Ok(Some(Found::of_moves(found.moves, Some(route))))
    }

    fn distance_field(
        &mut self,
        query: RouteQuery,
        budget: u32,
        _: FieldUse,
    ) -> Result<DistanceField> {
        DistanceField::whole(self.rules.size(), 1.0, |totals| {
            let visit = |cell, moves| totals[cell] = moves;
            self.solver.range(&*self.rules, query.starts, budget, None, visit)
        })
    }
}
