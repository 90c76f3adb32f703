//! A question about a map, and all that a search found out for it.

use std::f64::consts::SQRT_2;

use gridhop_core::Cell;
use gridhop_core::map::Heights;

use crate::case::HeightGrid;
use crate::route::{Kind, Leg, Route};

/// From any start to any goal. There is at least one of each.
#[derive(Clone, Copy)]
pub struct Ends<'a> {
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
}

impl<'a> Ends<'a> {
    pub fn between(from: &'a Cell, to: &'a Cell) -> Self {
        Self { starts: std::slice::from_ref(from), goals: std::slice::from_ref(to) }
    }
}

/// What a route may spend.
#[derive(Clone, Copy)]
pub struct Budget {
    pub amount: u32,
    /// Each move of these kinds spends 1.
    pub spent_by: &'static [Kind],
}

/// What the moves of `gridhop path` cost, with a true √2.
#[derive(Clone, Copy)]
pub struct Prices<'a> {
    /// Without them, each cell costs 1.
    pub costs: Option<&'a HeightGrid>,
    pub has_long_diagonals: bool,
}

impl Prices<'_> {
    /// Each move, and the cost up to its end.
    pub fn running(self, route: &Route) -> impl Iterator<Item = (Leg, f64)> {
        // Summed apart, whole numbers stay exact over millions of moves.
        route.legs().scan([0_u64; 2], move |sums, leg| {
            let cost = self.costs.and_then(|costs| costs.height(leg.to)).unwrap_or(1);
            sums[usize::from(self.has_long_diagonals && leg.is_diagonal())] += cost as u64;
            Some((leg, sums[0] as f64 + sums[1] as f64 * SQRT_2))
        })
    }
}

pub struct Solution<'a> {
    /// The route's ends, or else the first start and the first goal.
    pub from: Cell,
    pub to: Cell,
    /// `None` if the goal cannot be reached.
    pub moves: Option<u32>,
    /// `None` too if it was not asked for.
    pub route: Option<Route>,
    pub budget: Option<Budget>,
    /// The result of `--min-budget`.
    pub least_budget: Option<u32>,
    /// Only `gridhop path` has them.
    pub prices: Option<Prices<'a>>,
}

impl Solution<'_> {
    pub fn unreachable(ends: Ends) -> Self {
        let (from, to) = (ends.starts[0], ends.goals[0]);
        Self { from, to, moves: None, route: None, budget: None, least_budget: None, prices: None }
    }

    pub fn with_route(self, route: Option<Route>) -> Self {
        let Some(found) = &route else { return self };
        Self { from: found.start(), to: found.end(), moves: Some(found.moves()), route, ..self }
    }

    /// In cells. A search whose moves do not all cost 1 always keeps its route.
    pub fn cost(&self) -> Option<f64> {
        match (self.prices, &self.route) {
            (Some(prices), Some(route)) => {
                Some(prices.running(route).last().map_or(0.0, |(_, cost)| cost))
            }
            _ => self.moves.map(f64::from),
        }
    }
}
