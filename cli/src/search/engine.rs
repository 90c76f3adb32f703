//! What each of the core's searches must do for the command.

use anyhow::Result;
use gridhop_core::Cell;

use super::reach::Reach;
use crate::query::Question;
use crate::route::Route;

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

    /// The route of `cheapest` or of a board, at its true cost.
    pub(super) fn priced(
        question: Question,
        from: Cell,
        cells: Option<impl Iterator<Item = Cell>>,
    ) -> Self {
        let (mut route, (kind, _)) = (Route::new(from), question.rules.kinds());
        cells.into_iter().flatten().for_each(|cell| route.push(cell, kind));
        let cost = question.running_cost(&route).last().map_or(0.0, |(_, cost)| cost);
        Self { moves: route.moves(), cost, route: Some(route) }
    }
}

/// What becomes of the costs of a [`Reach`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// They colour a picture, and may be rough.
    Shading,
    /// They break a tie, and are as near as a route's cost.
    Compared,
    /// Each digit is printed.
    Saved,
}

/// No end of a question is shut.
pub trait Engine {
    fn find(&mut self, question: Question, budget: u32, with_route: bool) -> Result<Option<Found>>;

    fn reach(&mut self, question: Question, budget: u32, purpose: Use) -> Result<Reach>;
}

pub type Boxed<'a> = Result<Box<dyn Engine + 'a>>;
