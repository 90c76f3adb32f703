//! Routes whose costs the core cannot take as they are: fractions, great totals, turns and margins.
//!
//! The core adds whole numbers of 32 bits, so each cost is scaled and rounded down. No route can then
//! cost less than the least rounded total, and one whose true cost is close to that total is proven
//! close to the cheapest.

mod prices;

use anyhow::{Result, bail, ensure};
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{MAX_COST, Rules};
use gridhop_core::{Error, Size};

use self::prices::{MAX_TURN, Prices};
use super::cheapest::Exact;
use super::engine::{Found, Use};
use super::reach::Reach;
use crate::case::{Map, cells};
use crate::question::{self, Question};

/// How much more than the cheapest a route may cost.
const TOLERANCE: f64 = 1e-4;
const TOO_WIDE: &str = "the costs span too wide a range for an answer within 0.01%: if the dearest \
                        mean walls, name them with --walls";
/// Each cell takes four bytes for each heading.
const MAX_TURNING_CELLS: usize = 4096 * 4096;
/// With eight headings, the core has no room for a dearer move.
const MAX_TURNING_COST: u32 = 4 * MAX_TURN;

pub struct Rounded<'a> {
    /// The moves that are allowed, and how a clearance weighs them. They know no other costs.
    allowed: Box<dyn Rules + 'a>,
    has_turns: bool,
    /// The dearest move that the solver has room for.
    pub max_cost: u32,
}

impl<'a> Rounded<'a> {
    pub fn new(allowed: Box<dyn Rules + 'a>, map: &Map, rules: question::Rules) -> Result<Self> {
        let (size, turn) = (allowed.size(), rules.quarter_turn(map));
        ensure!(
            turn == 0.0 || size.area() <= MAX_TURNING_CELLS,
            "with --turn-cost the limit is {MAX_TURNING_CELLS} cells, such as 4096 by 4096, but the \
             map has {size}"
        );
        ensure!(
            turn <= prices::cost_range(map).1 * f64::from(MAX_TURN),
            "the limit for --turn-cost is {MAX_TURN} times the dearest step"
        );
        let max_cost = if turn > 0.0 { MAX_TURNING_COST } else { MAX_COST };
        Ok(Self { allowed, has_turns: turn > 0.0, max_cost })
    }

    pub fn size(&self) -> Size {
        self.allowed.size()
    }

    pub fn states(&self) -> u16 {
        if self.has_turns { self.allowed.moves().len() as u16 } else { 1 }
    }

    pub fn find(&self, solver: &mut Solver, question: Question) -> Result<Option<Found>> {
        let Question { starts, goals, .. } = question;
        let mut prices = Prices::new(&*self.allowed, question, self.max_cost, true);
        for _ in 0..2 {
            let outcome = fitted(&mut prices, |rules| rules.search(solver, starts, goals))?;
            let Some(least) = outcome.found() else { return Ok(None) };
            let found = Found::priced(question, least.from, solver.route());
            let unrounded = found.route.as_ref().map_or(0.0, |route| prices.unrounded(route));
            if unrounded <= f64::from(least.cost) * (1.0 + TOLERANCE) {
                return Ok(Some(found));
            }
            // A few dear cells set the scale. Let them be cut to the limit, and fit it to the route.
            prices.set_scale(4.0 / TOLERANCE * f64::from(found.moves) / found.cost);
        }
        bail!(TOO_WIDE)
    }

    /// The least costs, with no regard to a margin.
    pub fn fill(
        &self,
        solver: &mut Solver,
        question: Question,
        reach: &mut Reach,
        purpose: Use,
    ) -> Result<()> {
        let mut fill = |prices: &mut Prices, reach: &mut Reach| {
            fitted(prices, |rules| rules.fill(solver, question.starts, &mut reach.table()))?;
            reach.scale = prices.scale();
            anyhow::Ok(())
        };
        let mut prices = Prices::new(&*self.allowed, question, self.max_cost, false);
        fill(&mut prices, reach)?;
        if purpose == Use::Compared || prices.worst_loss() <= TOLERANCE {
            return Ok(());
        }
        // Rounding up gives a cost that no cell exceeds.
        let mut above = Reach::new(self.size(), 1.0)?;
        prices.rounds_up = true;
        fill(&mut prices, &mut above)?;
        let last_digit = 1e-5 / question.map.factor().max(1.0 / prices::cost_range(question.map).1);
        let is_close = |cell| {
            let bounds = reach.distance(cell).zip(above.distance(cell));
            bounds.is_none_or(|(low, high)| high <= low * (1.0 + TOLERANCE) + last_digit)
        };
        ensure!(cells(self.size()).all(is_close), TOO_WIDE);
        Ok(())
    }
}

/// Runs `search`, and halves the scale until the totals fit.
fn fitted<T>(
    prices: &mut Prices,
    mut search: impl FnMut(&dyn Exact) -> Result<T, Error>,
) -> Result<T> {
    loop {
        let result = match prices.turning()? {
            Some(turning) => search(&turning),
            None => search(&&*prices),
        };
        match result {
            Err(Error::Overflow) => prices.set_scale(prices.scale() / 2.0),
            result => return Ok(result?),
        }
    }
}
