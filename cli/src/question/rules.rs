//! How a route may move, and what it may spend.

use gridhop_core::Cell;
use gridhop_core::judge::Problem;

use crate::case::{Kind, Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moves {
    /// Up, down, left and right
    #[value(alias = "4")]
    Four,
    /// Also diagonals, which cost √2 and cut no corner
    #[value(alias = "8")]
    Eight,
    /// Also diagonals, which cost 1 and need only their landing cell
    King,
    /// A chess knight's jumps, which cost 1
    Knight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Judged(Problem),
    Path(Moves),
}

/// The jumps, the strength or the walls to break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Given(u32),
    /// `--min-budget`.
    Least,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub task: Task,
    /// Only path can do without.
    pub budget: Option<Budget>,
}

impl Rules {
    pub fn judged(problem: Problem, budget: u32) -> Self {
        Self { task: Task::Judged(problem), budget: Some(Budget::Given(budget)) }
    }

    pub fn breaks_walls(self) -> bool {
        matches!(self.task, Task::Path(_)) && self.budget.is_some()
    }

    pub fn has_long_diagonals(self) -> bool {
        self.task == Task::Path(Moves::Eight)
    }

    /// Whether no route can begin or end on `cell`.
    pub fn shuts(self, map: &Map, cell: Cell) -> bool {
        map.obstacle(cell).is_some_and(|it| it.is_other_side() || !self.breaks_walls())
    }

    /// Whether `cell` is a mistake as an end. One across a shore is a fair question, with no route.
    pub fn refuses(self, map: &Map, cell: Cell) -> bool {
        map.obstacle(cell).is_some_and(|it| !it.is_other_side() && !self.breaks_walls())
    }

    /// The plain kind of move, and the kind that takes an effort.
    pub fn kinds(self) -> (Kind, Kind) {
        match self.task {
            Task::Judged(Problem::Jump) => (Kind::Step, Kind::Jump),
            Task::Judged(Problem::Climb) => (Kind::Step, Kind::Climb),
            Task::Path(Moves::Knight) => (Kind::Jump, Kind::Break),
            Task::Path(_) => (Kind::Step, Kind::Break),
        }
    }

    /// Whether a move of this kind takes 1 from the budget.
    pub fn spends(self, kind: Kind) -> bool {
        kind == self.kinds().1 || self.task == Task::Judged(Problem::Climb)
    }
}
