//! The third step: from a query to its solution. Only this folder calls the core's solvers.

mod backend;
mod cheapest;
mod choice;
mod dijkstra;
mod distance_field;
mod fewest;
mod judged;
mod landmarks;
mod least_budget;
mod memory;
pub mod port;
mod prices;
mod regions;
mod scaled;
mod waypoints;
mod whole;

use std::borrow::Cow;

use anyhow::{Result, ensure};
use gridhop_core::Cell;
use gridhop_core::judge::Problem;
use gridhop_core::rules::Movement;

use self::backend::Backend;
pub use self::backend::{FieldUse, Found};
pub use self::distance_field::DistanceField;
pub use self::judged::Solver;
use self::least_budget::{LeastBudget, bisect};
pub use self::memory::Workspace;
use crate::map::{Map, Segment, segments};
use crate::query::{Budget, End, RouteForm, RouteOptions, RouteQuery, Task};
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
    pub fn closest_approach(&self, RouteQuery { map, options, .. }: RouteQuery) -> Option<f64> {
        let (clearance_map, route) = (map.clearance_map.as_ref()?, self.route()?);
        let at = |cell| clearance_map.along(Segment { from: cell, to: cell });
        // Only a diagonal or a short cut can pass nearer to a wall than the cells on it.
        let least = match (&self.waypoints, options.task) {
            (_, Task::Path(Movement::Four | Movement::King | Movement::Knight))
                if options.form != RouteForm::Smooth =>
            {
                route.cells().filter_map(at).reduce(f64::min)
            }
            (Some(points), _) => {
                segments(points).filter_map(|it| clearance_map.along(it)).reduce(f64::min)
            }
            (None, _) => {
                waypoints::legs(route).filter_map(|it| clearance_map.along(it)).reduce(f64::min)
            }
        };
        least.or_else(|| at(route.start()))
    }
}

/// One map and its options, ready for any number of queries.
pub struct Search<'a> {
    backend: Box<dyn Backend + 'a>,
    least_budget: Option<LeastBudget<'a>>,
}

impl<'a> Search<'a> {
    /// For queries that each have one start and one goal.
    pub fn new(map: &'a Map, options: RouteOptions, workspace: &'a mut Workspace) -> Result<Self> {
        let (backend, least_budget) = choice::choose(map, options, false, workspace)?;
        Ok(Self { backend, least_budget })
    }

    /// For a query with any number of ends.
    pub fn for_query(query: RouteQuery<'a>, workspace: &'a mut Workspace) -> Result<Self> {
        let has_several_ends = query.starts.len().max(query.goals.len()) > 1;
        let (backend, least_budget) =
            choice::choose(query.map, query.options, has_several_ends, workspace)?;
        Ok(Self { backend, least_budget })
    }

    /// Leaves the routes of `path` to a board, if there is one.
    pub fn on(self, board: Option<&'a port::Board>) -> Self {
        let Some(board) = board else { return self };
        Self { backend: Box::new(port::OnBoard { board, local: self.backend }), ..self }
    }

    /// Comes before a batch of trips whose routes are not shown. It may make them faster.
    pub fn expect(&mut self, trips: &[(Cell, Cell)]) -> Result<()> {
        self.backend.expect(trips)
    }

    pub fn solve(&mut self, query: RouteQuery, with_route: bool) -> Result<Solution> {
        let form = query.options.form;
        let with_route = with_route || form != RouteForm::Cells;
        let mut solution = self.reach_a_goal(query, with_route)?;
        if solution.found.is_none() && query.options.takes_nearest {
            let (starts, budget) =
                (usable(query, End::Start, query.starts), solution.budget.unwrap_or(0));
            if !starts.is_empty()
                && let Some(nearest) =
                    self.backend.nearest(RouteQuery { starts: &starts, ..query }, budget)?
            {
                let found =
                    self.reach_a_goal(RouteQuery { goals: &[nearest], ..query }, with_route)?;
                solution = Solution { nearest: Some(nearest), ..found };
            }
        }
        if let Some(Found { cost, route: Some(route), .. }) = &mut solution.found {
            solution.waypoints = match form {
                RouteForm::Cells => None,
                RouteForm::Corners => Some(waypoints::corners(route)),
                RouteForm::Smooth => {
                    let points = waypoints::smoothed(query.map, route)?;
                    *cost = segments(&points).fold(0.0, |sum, segment| sum + segment.length());
                    Some(points)
                }
            };
        }
        Ok(solution)
    }

    fn reach_a_goal(&mut self, query: RouteQuery, with_route: bool) -> Result<Solution> {
        let starts = usable(query, End::Start, query.starts);
        let goals = usable(query, End::Goal, query.goals);
        let query = RouteQuery { starts: &starts, goals: &goals, ..query };
        let has_ends = !starts.is_empty() && !goals.is_empty();
        let mut solution = Solution::default();
        match query.options.budget {
            None => {}
            Some(Budget::Given(budget)) => solution.budget = Some(budget),
            Some(Budget::Least) => {
                solution.least_budget = match &mut self.least_budget {
                    _ if !has_ends => None,
                    Some(least_budget) => least_budget.least(&mut *self.backend, query)?,
                    None => bisect(&mut *self.backend, query)?,
                };
                if !with_route {
                    return Ok(solution);
                }
                solution.budget = Some(budget_to_show(query.options, solution.least_budget)?);
            }
        }
        if has_ends {
            solution.found = self.backend.find(query, solution.budget.unwrap_or(0), with_route)?;
        }
        Ok(solution)
    }

    /// Every cell that the starts reach within the budget of `solution`. `None` if all are shut.
    pub fn distance_field(
        &mut self,
        query: RouteQuery,
        solution: &Solution,
        field_use: FieldUse,
    ) -> Result<Option<DistanceField>> {
        let (starts, budget) =
            (usable(query, End::Start, query.starts), solution.budget.unwrap_or(0));
        let query = RouteQuery { starts: &starts, ..query };
        (!starts.is_empty())
            .then(|| self.backend.distance_field(query, budget, field_use))
            .transpose()
    }
}

/// Drops the ends that cannot be entered. Those that are errors have been refused already, but
/// judge text and scenarios may put an end on a wall, and any goal may lie across a shore.
fn usable<'a>(
    RouteQuery { map, options, .. }: RouteQuery,
    end: End,
    ends: &'a [Cell],
) -> Cow<'a, [Cell]> {
    let is_usable = |cell: &Cell| !options.shuts(map, end, *cell);
    match ends.iter().all(is_usable) {
        true => ends.into(),
        false => ends.iter().copied().filter(is_usable).collect(),
    }
}

/// The budget whose search `--min-budget` shows: the `least`, or the most if none is enough.
fn budget_to_show(options: RouteOptions, least: Option<u32>) -> Result<u32> {
    let (most, noun) = match options.task {
        Task::Judged(Problem::Climb) => (u32::MAX, "strength"),
        Task::Judged(Problem::Jump) => (gridhop_core::jump::MAX_JUMPS, "jumps"),
        Task::Path(_) => (gridhop_core::fewest::MAX_BUDGET, "broken walls"),
    };
    let budget = least.unwrap_or(most);
    ensure!(budget <= most, "the goal needs {budget} {noun}, but the limit for a route is {most}");
    Ok(budget)
}
