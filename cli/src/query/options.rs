//! How a route may move, and what it may spend.

use gridhop_core::judge::Problem;
use gridhop_core::rules::Movement;
use gridhop_core::{Cell, Heading};

use super::robot_rules::can_back_away;
use crate::map::{Map, Obstacle};
use crate::route::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Judged(Problem),
    Path(Movement),
}

/// The jumps, the strength or the walls to break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Given(u32),
    /// `--min-budget`.
    Least,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

/// The points that a route is given by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RouteForm {
    Cells,
    Corners,
    Smooth,
}

#[derive(Clone, Copy)]
pub struct RouteOptions {
    pub task: Task,
    /// Only path can do without.
    pub budget: Option<Budget>,
    /// Of a quarter turn, in the units of the answer.
    pub turn_cost: Option<f64>,
    /// At the start, as the user names it.
    pub heading: Option<Heading>,
    pub form: RouteForm,
    /// Whether the nearest cell will do for a goal that is out of reach.
    pub takes_nearest: bool,
}

impl RouteOptions {
    pub fn new(task: Task, budget: Option<Budget>) -> Self {
        let form = RouteForm::Cells;
        Self { task, budget, turn_cost: None, heading: None, form, takes_nearest: false }
    }

    pub fn judged(problem: Problem, budget: u32) -> Self {
        Self::new(Task::Judged(problem), Some(Budget::Given(budget)))
    }

    pub fn breaks_walls(self) -> bool {
        matches!(self.task, Task::Path(_)) && self.budget.is_some()
    }

    pub fn has_long_diagonals(self) -> bool {
        matches!(self.task, Task::Path(movement) if movement.has_long_diagonals())
    }

    /// In the map's own numbers.
    pub fn quarter_turn(self, map: &Map) -> f64 {
        self.turn_cost.map_or(0.0, |cost| cost / map.factor())
    }

    /// Whether no route has `cell` as that `end`. A start within the radius may back away.
    #[inline]
    pub fn shuts(self, map: &Map, end: End, cell: Cell) -> bool {
        map.obstacle(cell).is_some_and(|obstacle| match (obstacle, self.task) {
            _ if self.breaks_walls() => obstacle.is_other_side(),
            (Obstacle::NearWall, Task::Path(movement)) if end == End::Start => {
                !can_back_away(movement, map, cell)
            }
            _ => true,
        })
    }

    /// Whether `cell` is a mistake as an `end`. One across a shore is a fair question, with no route.
    pub fn refuses(self, map: &Map, end: End, cell: Cell) -> bool {
        self.shuts(map, end, cell)
            && !map.obstacle(cell).is_some_and(Obstacle::is_other_side)
            && (end == End::Start || !self.takes_nearest)
    }

    /// The plain kind of move, and the kind that takes an effort.
    pub fn kinds(self) -> (Kind, Kind) {
        match self.task {
            Task::Judged(Problem::Jump) => (Kind::Step, Kind::Jump),
            Task::Judged(Problem::Climb) => (Kind::Step, Kind::Climb),
            Task::Path(Movement::Knight) => (Kind::Jump, Kind::Break),
            Task::Path(_) => (Kind::Step, Kind::Break),
        }
    }

    /// Whether a move of this kind takes 1 from the budget.
    pub fn spends(self, kind: Kind) -> bool {
        kind == self.kinds().1 || self.task == Task::Judged(Problem::Climb)
    }
}
