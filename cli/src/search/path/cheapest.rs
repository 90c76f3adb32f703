//! The route of least cost.

use anyhow::{Result, anyhow};
use gridhop_core::rules::{Rules, STRAIGHT};
use gridhop_core::{Error, Outcome, cheapest};

use super::stage::{Boxed, Stage};
use crate::case::Grid;
use crate::maps::Map;
use crate::picture::{Reach, Scene, Setting, Words};
use crate::route::{Kind, Route};
use crate::search::interface::Search;
use crate::solution::{Ends, Prices, Solution};
use crate::units::Units;

pub struct Cheapest<'a, R> {
    map: &'a Map,
    kind: Kind,
    rules: R,
    prices: Prices<'a>,
    solver: cheapest::Solver<'a>,
}

impl<'a, R: Rules + 'a> Cheapest<'a, R> {
    pub fn boxed(stage: Stage<'a>, rules: R, has_long_diagonals: bool) -> Boxed<'a> {
        let Stage { map, kind, workspace } = stage;
        let costs = if let Grid::Heights(costs) = &map.grid { Some(costs) } else { None };
        let (prices, solver) = (Prices { costs, has_long_diagonals }, workspace.cheapest(&rules)?);
        Ok(Box::new(Self { map, kind, rules, prices, solver }))
    }
}

impl<'a, R: Rules> Search<'a> for Cheapest<'a, R> {
    /// The route is always kept: it takes no further search, and gives the cost with a true √2.
    fn solve(&mut self, ends: Ends, _: bool) -> Result<Solution<'a>> {
        let solution = Solution { prices: Some(self.prices), ..Solution::unreachable(ends) };
        let found = match self.solver.search(&self.rules, ends.starts, ends.goals, None) {
            Ok(Outcome::Found(found)) => found,
            // Only a scenario asks about an end on a wall.
            Ok(_) | Err(Error::Blocked { .. }) => return Ok(solution),
            Err(error) => return Err(explained(error)),
        };
        let mut route = Route::new(found.from);
        self.solver.route().into_iter().flatten().for_each(|cell| route.push(cell, self.kind));
        Ok(solution.with_route(Some(route)))
    }

    fn scene<'s>(&'s mut self, ends: Ends<'s>, solution: &'s Solution) -> Result<Scene<'s>> {
        let mut reach = Reach::new(self.rules.size());
        let visit = |cell, cost| reach.add(cell, cost);
        self.solver.range(&self.rules, ends.starts, None, visit).map_err(explained)?;
        let (Prices { costs, has_long_diagonals }, units) = (self.prices, self.map.units);
        let unit = if units == Units::Cells || costs.is_some() { "" } else { " m" };
        let counts_moves = costs.is_none() && !has_long_diagonals && units == Units::Cells;
        let mut words = Words::of_moves(&reach, vec![self.kind]);
        if !counts_moves {
            let cost = solution.cost().map(|cost| units.length(cost));
            words.terms = cost.map(|cost| format!("a cost of {cost}{unit}"));
            let step = if has_long_diagonals { STRAIGHT } else { 1 };
            let most = f64::from(reach.furthest()) / f64::from(step) * units.side();
            words.furthest = format!("0 to {}{unit} from the start", (most * 10.0).ceil() / 10.0);
        }
        Ok(Scene::new(Setting::of_path(self.map), ends, solution.route.as_ref(), reach, words))
    }
}

fn explained(error: Error) -> anyhow::Error {
    match error {
        Error::Overflow => {
            anyhow!("{error}: make the costs smaller with --cost-scale, such as 0.1")
        }
        _ => error.into(),
    }
}
