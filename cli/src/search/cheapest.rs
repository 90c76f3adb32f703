//! The route of least cost.
//!
//! The core adds whole numbers of 32 bits. Costs that are fractions, or add up to more, are scaled
//! and rounded down. No route can then cost less than the least rounded total, so a route whose
//! true cost is close to that total is proven close to the cheapest.

use std::f64::consts::SQRT_2;

use anyhow::{Result, bail};
use gridhop_core::rules::{DIAGONAL, FnRules, MAX_COST, Rules, STRAIGHT};
use gridhop_core::{Cell, Error, cheapest};

use super::engine::{Boxed, Engine, Found};
use super::memory::Lent;
use super::reach::Reach;
use crate::case::{Map, Route};
use crate::question::Question;

/// How much more than the cheapest a route may cost.
const TOLERANCE: f64 = 1e-4;

pub struct Cheapest<'a, R> {
    /// Unless they `have_costs` as they are, they only say which moves are allowed.
    rules: R,
    have_costs: bool,
    /// The dearest move that the solver has room for.
    max_cost: u32,
    solver: cheapest::Solver<'a>,
}

impl<'a, R: Rules + 'a> Cheapest<'a, R> {
    pub fn boxed(rules: R, map: &Map, memory: &'a mut Lent) -> Boxed<'a> {
        let have_costs = map.costs.as_ref().is_none_or(|costs| costs.ground().is_some());
        let max_cost = if have_costs { rules.max_cost() } else { MAX_COST };
        let solver = memory.cheapest(&rules, max_cost)?;
        Ok(Box::new(Self { rules, have_costs, max_cost, solver }))
    }
}

impl<R: Rules> Cheapest<'_, R> {
    /// The greatest under which the dearest move fits. A power of two keeps whole costs whole.
    fn first_scale(&self, Question { map, rules, .. }: Question) -> f64 {
        let length = if rules.has_long_diagonals() { SQRT_2 } else { 1.0 };
        let dearest = length * map.costs.as_ref().map_or(1.0, |costs| costs.most);
        (f64::from(self.max_cost) / dearest).log2().floor().min(1000.0).exp2()
    }

    /// Runs `search` on rounded costs, and halves the `scale` until their totals fit.
    fn rounded<T>(
        &mut self,
        Question { map, rules, .. }: Question,
        scale: &mut f64,
        mut search: impl FnMut(&mut cheapest::Solver, &dyn Rules, f64) -> Result<T, Error>,
    ) -> Result<T> {
        loop {
            let (allowed, max_cost, factor) = (&self.rules, self.max_cost, *scale);
            let cost = |from: Cell, to: Cell| {
                allowed.cost(from, to)?;
                let is_long =
                    rules.has_long_diagonals() && from.row != to.row && from.col != to.col;
                let cost = map.costs.as_ref().map_or(1.0, |costs| costs.of(to)) * factor;
                Some(max_cost.min(if is_long { cost * SQRT_2 } else { cost } as u32))
            };
            let rounded = FnRules::new(allowed.size(), allowed.moves(), max_cost, cost);
            match search(&mut self.solver, &rounded, factor) {
                Err(Error::Overflow) => *scale /= 2.0,
                result => return Ok(result?),
            }
        }
    }

    fn find_rounded(&mut self, question: Question) -> Result<Option<Found>> {
        let Question { starts, goals, .. } = question;
        let mut scale = self.first_scale(question);
        for _ in 0..2 {
            let search = |solver: &mut cheapest::Solver, rules: &dyn Rules, _| {
                solver.search(rules, starts, goals, None)
            };
            let Some(least) = self.rounded(question, &mut scale, search)?.found() else {
                return Ok(None);
            };
            let found = self.priced_route(question, least.from);
            if found.cost * scale <= f64::from(least.cost) * (1.0 + TOLERANCE) {
                return Ok(Some(found));
            }
            // A few dear cells set the scale. Let them be cut to the limit, and fit it to the route.
            scale = 2.0 / TOLERANCE * f64::from(found.moves) / found.cost;
        }
        bail!(
            "the costs span too wide a range to find a route within 0.01% of the cheapest: if the \
             dearest mean walls, name them with --walls"
        )
    }

    /// That of the last search, which found one.
    fn priced_route(&self, question: Question, from: Cell) -> Found {
        let (mut route, (kind, _)) = (Route::new(from), question.rules.kinds());
        self.solver.route().into_iter().flatten().for_each(|cell| route.push(cell, kind));
        let cost = question.running_cost(&route).last().map_or(0.0, |(_, cost)| cost);
        Found { moves: route.moves(), cost, route: Some(route) }
    }
}

impl<R: Rules> Engine for Cheapest<'_, R> {
    fn find(&mut self, question: Question, _: u32, with_route: bool) -> Result<Option<Found>> {
        let Question { map, rules, starts, goals } = question;
        let found =
            match self.have_costs.then(|| self.solver.search(&self.rules, starts, goals, None)) {
                None | Some(Err(Error::Overflow)) => return self.find_rounded(question),
                Some(outcome) => outcome?.found(),
            };
        Ok(found.map(|found| {
            let (moves, total) = (found.moves, found.cost);
            let cost = match rules.has_long_diagonals() {
                false if !with_route => total.into(),
                // The total and the number of moves tell how many were diagonals.
                true if !with_route && map.costs.is_none() => {
                    let diagonals = (total - moves * STRAIGHT) / (DIAGONAL - STRAIGHT);
                    f64::from(moves - diagonals) + f64::from(diagonals) * SQRT_2
                }
                _ => return self.priced_route(question, found.from),
            };
            Found { moves, cost, route: None }
        }))
    }

    fn reach(&mut self, question: Question, _: u32) -> Result<Reach> {
        let range = |solver: &mut cheapest::Solver, rules: &dyn Rules, scale: f64| {
            let mut reach = Reach::new(rules.size(), scale);
            solver.range(rules, question.starts, None, |cell, cost| reach.add(cell, cost))?;
            Ok(reach)
        };
        let step = if question.rules.has_long_diagonals() { STRAIGHT } else { 1 };
        match self.have_costs.then(|| range(&mut self.solver, &self.rules, step.into())) {
            None | Some(Err(Error::Overflow)) => {
                self.rounded(question, &mut self.first_scale(question), range)
            }
            Some(reach) => Ok(reach?),
        }
    }
}
