//! What each of the core's searches must do for the command.

use anyhow::Result;

use super::reach::Reach;
use crate::case::Route;
use crate::question::Question;

/// A way to a goal.
pub struct Found {
    pub moves: u32,
    /// In the map's own numbers, with a true √2.
    pub cost: f64,
    /// It may be left out if it was not asked for.
    pub route: Option<Route>,
}

impl Found {
    /// Where each move costs 1.
    pub fn of_moves(moves: u32, route: Option<Route>) -> Self {
        Self { moves, cost: moves.into(), route }
    }
}

/// No end of a question is shut.
pub trait Engine {
    fn find(&mut self, question: Question, budget: u32, with_route: bool) -> Result<Option<Found>>;

    fn reach(&mut self, question: Question, budget: u32) -> Result<Reach>;
}

pub type Boxed<'a> = Result<Box<dyn Engine + 'a>>;
