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

/// How a route is printed: each cell, only its corners, or smoothed to any angle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RouteForm {
    Cells,
    Corners,
    Smooth,
}

#[derive(Clone, Copy)]
pub struct RouteOptions {
    pub task: Task,
    /// `None` for a `path` that breaks no walls. jump and climb always have a budget.
    pub budget: Option<Budget>,
    /// The cost of a quarter turn, in the units of the answer.
    pub turn_cost: Option<f64>,
    /// The heading at the start, as the user names it.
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

    /// The cost of a quarter turn, in the map's own costs.
    pub fn quarter_turn(self, map: &Map) -> f64 {
        self.turn_cost.map_or(0.0, |cost| cost / map.factor())
    }

    /// Whether `cell` can never be that `end` of a route. A start within the robot's radius of a
    /// wall is allowed if the robot can back away.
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

    /// Whether `cell` as that `end` is an error. An end across a shore is not: the answer is that
    /// no route exists.
    pub fn refuses(self, map: &Map, end: End, cell: Cell) -> bool {
        self.shuts(map, end, cell)
            && !map.obstacle(cell).is_some_and(Obstacle::is_other_side)
            && (end == End::Start || !self.takes_nearest)
    }

    /// The kind of an ordinary move, and the kind of a jump, a climb or a broken wall.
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
