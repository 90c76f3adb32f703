//! The fewest moves that break at most so many walls.

use anyhow::Result;
use gridhop_core::fewest;
use gridhop_core::rules::Rules;

use super::stage::{Boxed, Stage};
use crate::maps::Map;
use crate::picture::{Reach, Scene, Setting, Words};
use crate::route::{Kind, Route};
use crate::search::interface::Search;
use crate::search::min_budget::{budget_to_show, least_cost};
use crate::solution::{Budget, Ends, Prices, Solution};
use crate::wording::counted;

pub struct Breaking<'a, R> {
    map: &'a Map,
    kind: Kind,
    /// A move costs 1 if it breaks a wall, and else nothing.
    rules: R,
    /// `None` asks for the least.
    budget: Option<u32>,
    solver: fewest::Solver<'a>,
    scratch: Vec<u8>,
}

impl<'a, R: Rules + 'a> Breaking<'a, R> {
    pub fn boxed(stage: Stage<'a>, rules: R, budget: Option<u32>) -> Boxed<'a> {
        let Stage { map, kind, workspace } = stage;
        let solver = workspace.fewest(rules.size())?;
        let scratch = vec![0; fewest::scratch_len(rules.size())];
        Ok(Box::new(Self { map, kind, rules, budget, solver, scratch }))
    }
}

impl<'a, R: Rules> Search<'a> for Breaking<'a, R> {
    fn solve(&mut self, ends: Ends, with_route: bool) -> Result<Solution<'a>> {
        let prices = Some(Prices { costs: None, has_long_diagonals: false });
        let mut solution = Solution { prices, ..Solution::unreachable(ends) };
        let amount = if let Some(amount) = self.budget {
            amount
        } else {
            solution.least_budget = least_cost(&self.rules, ends)?;
            if !with_route {
                return Ok(solution);
            }
            budget_to_show(solution.least_budget, fewest::MAX_BUDGET, "broken walls")?
        };
        solution.budget = Some(Budget { amount, spent_by: &[Kind::Break] });
        let outcome = self.solver.search(&self.rules, ends.starts, ends.goals, amount, None)?;
        let Some(found) = outcome.found() else { return Ok(solution) };
        if !with_route {
            return Ok(Solution { moves: Some(found.moves), ..solution });
        }
        let mut route = Route::new(found.from);
        for cell in self.solver.route(&self.rules, &mut self.scratch)?.into_iter().flatten() {
            let breaks = self.rules.cost(route.end(), cell) == Some(1);
            route.push(cell, if breaks { Kind::Break } else { self.kind });
        }
        Ok(solution.with_route(Some(route)))
    }

    fn scene<'s>(&'s mut self, ends: Ends<'s>, solution: &'s Solution) -> Result<Scene<'s>> {
        let (budget, route) = (solution.budget.map_or(0, |it| it.amount), solution.route.as_ref());
        let mut reach = Reach::new(self.rules.size());
        let visit = |cell, moves| reach.add(cell, moves);
        self.solver.range(&self.rules, ends.starts, budget, None, visit)?;
        let used = route.map(|route| format!("{} of ", route.count(Kind::Break)));
        let terms =
            format!("{}{} broken", used.unwrap_or_default(), counted(budget as usize, "wall"));
        let words =
            Words { terms: Some(terms), ..Words::of_moves(&reach, vec![self.kind, Kind::Break]) };
        Ok(Scene::new(Setting::of_path(self.map), ends, route, reach, words))
    }
}
