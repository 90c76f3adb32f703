//! The route of least cost.

use std::f64::consts::SQRT_2;

use anyhow::Result;
use gridhop_core::cheapest::{Solver, Table};
use gridhop_core::rules::{DIAGONAL, Rules, STRAIGHT};
use gridhop_core::{Cell, Error, Outcome};

use super::engine::{Boxed, Engine, Found, Use};
use super::memory::Lent;
use super::reach::Reach;
use super::rounded::Rounded;
use super::whole_turn::WholeTurn;
use crate::question::Question;

/// Rules that hold the map's costs as they are. Each type gets a search that is compiled for it.
pub trait Exact: Rules {
    fn search(&self, solver: &mut Solver, from: &[Cell], to: &[Cell]) -> Result<Outcome, Error>;

    fn fill(&self, solver: &mut Solver, from: &[Cell], to: &mut Table<u32>) -> Result<(), Error>;
}

impl<R: Rules> Exact for R {
    fn search(&self, solver: &mut Solver, from: &[Cell], to: &[Cell]) -> Result<Outcome, Error> {
        solver.search(self, from, to, None)
    }

    fn fill(&self, solver: &mut Solver, from: &[Cell], to: &mut Table<u32>) -> Result<(), Error> {
        solver.range_costs(self, from, None, to)
    }
}

pub struct Cheapest<'a> {
    exact: Option<Box<dyn Exact + 'a>>,
    /// In place of `exact`: the cost of a turn, and such rules for the moves.
    turning: Option<(WholeTurn, Box<dyn Exact + 'a>)>,
    /// For when there are no exact rules, or their totals overflow.
    rounded: Rounded<'a>,
    solver: Solver<'a>,
}

impl<'a> Cheapest<'a> {
    pub fn boxed(
        mut exact: Option<Box<dyn Exact + 'a>>,
        turn: Option<WholeTurn>,
        mut rounded: Rounded<'a>,
        memory: &'a mut Lent,
    ) -> Boxed<'a> {
        let turning = turn.and_then(|turn| Some((turn, exact.take()?)));
        rounded.max_cost = exact.as_ref().map_or(rounded.max_cost, |exact| exact.max_cost());
        let solver = memory.cheapest(rounded.size(), rounded.max_cost, rounded.states())?;
        Ok(Box::new(Self { exact, turning, rounded, solver }))
    }
}

impl Engine for Cheapest<'_> {
    fn find(&mut self, question: Question, _: u32, with_route: bool) -> Result<Option<Found>> {
        let Question { map, rules, starts, goals } = question;
        let solver = &mut self.solver;
        if let Some((turn, moves)) = &self.turning
            && let Some(outcome) = turn.search(&**moves, solver, question)?
        {
            return Ok(outcome.found().map(|it| Found::priced(question, it.from, solver.route())));
        }
        let found = match self.exact.as_ref().map(|exact| exact.search(solver, starts, goals)) {
            None | Some(Err(Error::Overflow)) => return self.rounded.find(solver, question),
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
                _ => return Found::priced(question, found.from, solver.route()),
            };
            Found { moves, cost, route: None }
        }))
    }

    fn reach(&mut self, question: Question, _: u32, purpose: Use) -> Result<Reach> {
        let step = if question.rules.has_long_diagonals() { STRAIGHT } else { 1 };
        let (solver, mut reach) = (&mut self.solver, Reach::new(self.rounded.size(), step.into())?);
        match self.exact.as_ref().map(|it| it.fill(solver, question.starts, &mut reach.table())) {
            None | Some(Err(Error::Overflow)) => {
                self.rounded.fill(solver, question, &mut reach, purpose)?;
            }
            Some(filled) => filled?,
        }
        Ok(reach)
    }
}
