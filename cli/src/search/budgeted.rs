//! The searches of jump and climb.

use std::io::Write;

use anyhow::Result;
use gridhop_core::Query;
use gridhop_core::judge::Problem;
use gridhop_core::jump::MAX_JUMPS;

use super::interface::Search;
use super::min_budget::{budget_to_show, min_budget};
use crate::case::Case;
use crate::output::OutputError;
use crate::picture::{self, Reach, Scene, Setting, Words};
use crate::route::{Kind, Route};
use crate::solution::{Budget, Ends, Solution};
use crate::solver::{Solver, Workspace};
use crate::wording::counted;

pub struct Budgeted<'a> {
    solver: Solver<'a>,
    /// `None` asks for the least.
    budget: Option<u32>,
}

/// `amount` jumps, or that much strength.
pub fn budget_of(problem: Problem, amount: u32) -> Budget {
    let spent_by: &[_] = match problem {
        Problem::Jump => &[Kind::Jump],
        Problem::Climb => &[Kind::Step, Kind::Climb],
    };
    Budget { amount, spent_by }
}

impl<'a> Budgeted<'a> {
    pub fn new(solver: Solver<'a>, budget: Option<u32>) -> Self {
        Self { solver, budget }
    }
}

impl<'a> Search<'a> for Budgeted<'a> {
    fn solve(&mut self, ends: Ends, with_route: bool) -> Result<Solution<'a>> {
        let (grid, mut solution) = (self.solver.grid(), Solution::unreachable(ends));
        let budget = self.budget.unwrap_or(0);
        let mut query = Query { from: solution.from, to: solution.to, budget };
        let is_open = !grid.is_blocked(query.from) && !grid.is_blocked(query.to);
        if self.budget.is_none() {
            if is_open {
                solution.least_budget = min_budget(&mut self.solver, query)?;
            }
            if !with_route {
                return Ok(solution);
            }
            let most = if grid.problem() == Problem::Jump { MAX_JUMPS } else { u32::MAX };
            query.budget = budget_to_show(solution.least_budget, most, "jumps")?;
        }
        solution.budget = Some(budget_of(grid.problem(), query.budget));
        Ok(match (is_open, with_route) {
            (false, _) => solution,
            (true, false) => {
                Solution { moves: self.solver.answer(query, false)?.moves, ..solution }
            }
            (true, true) => {
                let keep = |moves: &mut dyn Iterator<Item = _>| Route::of_moves(query.from, moves);
                solution.with_route(self.solver.route(query, keep)?)
            }
        })
    }

    fn scene<'s>(&'s mut self, ends: Ends<'s>, solution: &'s Solution) -> Result<Scene<'s>> {
        let (grid, budget) = (self.solver.grid(), solution.budget.map_or(0, |it| it.amount));
        let query = Query { from: solution.from, to: solution.to, budget };
        let mut reach = Reach::new(grid.size());
        self.solver.reach(query, |cell, moves| reach.add(cell, moves))?;
        let (effort, terms) = match (grid.problem(), budget, &solution.route) {
            (Problem::Jump, _, None) => (Kind::Jump, counted(budget as usize, "jump")),
            (Problem::Jump, _, Some(route)) => {
                let (used, most) = (route.count(Kind::Jump), counted(budget as usize, "jump"));
                (Kind::Jump, format!("{used} of {most}"))
            }
            (Problem::Climb, u32::MAX, _) => (Kind::Climb, "any strength".into()),
            (Problem::Climb, ..) => (Kind::Climb, format!("strength {budget}")),
        };
        let words =
            Words { terms: Some(terms), ..Words::of_moves(&reach, vec![Kind::Step, effort]) };
        Ok(Scene::new(Setting::plain(grid), ends, solution.route.as_ref(), reach, words))
    }
}

/// Solves `case` and draws it with ANSI styles, which the caller passes through `anstream`.
pub fn draw_case(out: &mut dyn Write, Case { grid, query }: &Case) -> Result<()> {
    let mut workspace = Workspace::default();
    let mut search = Budgeted::new(workspace.load(grid)?, Some(query.budget));
    let ends = Ends::between(&query.from, &query.to);
    let solution = search.solve(ends, true)?;
    Ok(picture::draw(out, &search.scene(ends, &solution)?).map_err(OutputError)?)
}
