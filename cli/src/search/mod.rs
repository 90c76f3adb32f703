//! The third step: from a question to its solution. Only this folder calls the core's solvers.

mod cheapest;
mod choice;
mod dijkstra;
mod engine;
mod fewest;
mod judged;
mod least_budget;
mod memory;
pub mod port;
mod prices;
mod reach;
mod scaled;
mod waypoints;
mod whole;

use std::borrow::Cow;

use anyhow::{Result, ensure};
use gridhop_core::Cell;
use gridhop_core::judge::Problem;

use self::engine::Engine;
pub use self::engine::{Found, Use};
pub use self::judged::Solver;
use self::least_budget::{Spender, bisect};
pub use self::memory::Workspace;
pub use self::reach::Reach;
use crate::map::{Line, Map, lines};
use crate::query::{Budget, End, Moves, Outline, Question, Rules, Task};
use crate::route::Route;

/// All that a search found out.
#[derive(Default)]
pub struct Solution {
    /// `None` if no goal can be reached, or if only the least budget was wanted.
    pub found: Option<Found>,
    /// What the search could spend.
    pub budget: Option<u32>,
    /// The result of `--min-budget`.
    pub least_budget: Option<u32>,
    /// Where the route leads in place of a goal.
    pub nearest: Option<Cell>,
    /// From the start to the goal, unless the route is given by its cells.
    pub waypoints: Option<Vec<Cell>>,
}

impl Solution {
    pub fn route(&self) -> Option<&Route> {
        self.found.as_ref()?.route.as_ref()
    }

    /// The least distance from the lines driven to a wall's square, in cells.
    pub fn closest_approach(&self, Question { map, rules, .. }: Question) -> Option<f64> {
        let (clearing, route) = (map.clearing.as_ref()?, self.route()?);
        let at = |cell| clearing.along(Line { from: cell, to: cell });
        // Only a diagonal or a short cut can pass nearer to a wall than the cells on it.
        let least = match (&self.waypoints, rules.task) {
            (_, Task::Path(Moves::Four | Moves::King | Moves::Knight))
                if rules.outline != Outline::Smooth =>
            {
                route.cells().filter_map(at).reduce(f64::min)
            }
            (Some(points), _) => lines(points).filter_map(|it| clearing.along(it)).reduce(f64::min),
            (None, _) => {
                waypoints::legs(route).filter_map(|it| clearing.along(it)).reduce(f64::min)
            }
        };
        least.or_else(|| at(route.start()))
    }
}

/// One map and its rules, ready for any number of questions.
pub struct Search<'a> {
    engine: Box<dyn Engine + 'a>,
    spender: Option<Spender<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(map: &'a Map, rules: Rules, workspace: &'a mut Workspace) -> Result<Self> {
        choice::search(map, rules, workspace)
    }

    /// Leaves the routes of `path` to a board, if there is one.
    pub fn on(self, board: Option<&'a port::Board>) -> Self {
        let Some(board) = board else { return self };
        Self { engine: Box::new(port::OnBoard { board, local: self.engine }), ..self }
    }

    fn of(engine: Box<dyn Engine + 'a>) -> Self {
        Self { engine, spender: None }
    }

    pub fn solve(&mut self, question: Question, with_route: bool) -> Result<Solution> {
        let outline = question.rules.outline;
        let with_route = with_route || outline != Outline::Cells;
        let mut solution = self.reach_a_goal(question, with_route)?;
        if solution.found.is_none() && question.rules.takes_nearest {
            let reach = self.reach(question, &solution, Use::Compared)?;
            if let Some(nearest) = reach.and_then(|reach| reach.nearest(question)) {
                let found =
                    self.reach_a_goal(Question { goals: &[nearest], ..question }, with_route)?;
                solution = Solution { nearest: Some(nearest), ..found };
            }
        }
        if let Some(Found { cost, route: Some(route), .. }) = &mut solution.found {
            solution.waypoints = match outline {
                Outline::Cells => None,
                Outline::Corners => Some(waypoints::corners(route)),
                Outline::Smooth => {
                    let points = waypoints::smoothed(question.map, route)?;
                    *cost = lines(&points).fold(0.0, |sum, line| sum + line.length());
                    Some(points)
                }
            };
        }
        Ok(solution)
    }

    fn reach_a_goal(&mut self, question: Question, with_route: bool) -> Result<Solution> {
        let starts = usable(question, End::Start, question.starts);
        let goals = usable(question, End::Goal, question.goals);
        let question = Question { starts: &starts, goals: &goals, ..question };
        let has_ends = !starts.is_empty() && !goals.is_empty();
        let mut solution = Solution::default();
        match question.rules.budget {
            None => {}
            Some(Budget::Given(budget)) => solution.budget = Some(budget),
            Some(Budget::Least) => {
                solution.least_budget = match &mut self.spender {
                    _ if !has_ends => None,
                    Some(spender) => spender.least(&mut *self.engine, question)?,
                    None => bisect(&mut *self.engine, question)?,
                };
                if !with_route {
                    return Ok(solution);
                }
                solution.budget = Some(budget_to_show(question.rules, solution.least_budget)?);
            }
        }
        if has_ends {
            solution.found =
                self.engine.find(question, solution.budget.unwrap_or(0), with_route)?;
        }
        Ok(solution)
    }

    /// Every cell that the starts reach within the budget of `solution`. `None` if all are shut.
    pub fn reach(
        &mut self,
        question: Question,
        solution: &Solution,
        purpose: Use,
    ) -> Result<Option<Reach>> {
        let (starts, budget) =
            (usable(question, End::Start, question.starts), solution.budget.unwrap_or(0));
        let question = Question { starts: &starts, ..question };
        (!starts.is_empty()).then(|| self.engine.reach(question, budget, purpose)).transpose()
    }
}

/// Judge text and scenarios may ask about an end on a wall, and anyone about a goal across a shore.
fn usable<'a>(
    Question { map, rules, .. }: Question,
    end: End,
    ends: &'a [Cell],
) -> Cow<'a, [Cell]> {
    let is_usable = |cell: &Cell| !rules.shuts(map, end, *cell);
    match ends.iter().all(is_usable) {
        true => ends.into(),
        false => ends.iter().copied().filter(is_usable).collect(),
    }
}

/// The budget whose search `--min-budget` shows: the `least`, or the most if none is enough.
fn budget_to_show(rules: Rules, least: Option<u32>) -> Result<u32> {
    let (most, noun) = match rules.task {
        Task::Judged(Problem::Climb) => (u32::MAX, "strength"),
        Task::Judged(Problem::Jump) => (gridhop_core::jump::MAX_JUMPS, "jumps"),
        Task::Path(_) => (gridhop_core::fewest::MAX_BUDGET, "broken walls"),
    };
    let budget = least.unwrap_or(most);
    ensure!(budget <= most, "the goal needs {budget} {noun}, but the limit for a route is {most}");
    Ok(budget)
}
