//! What each of the core's searches must do for the command.

use anyhow::Result;
use gridhop_core::Cell;

use super::distance_field::DistanceField;
use crate::query::RouteQuery;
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
        query: RouteQuery,
        from: Cell,
        cells: Option<impl Iterator<Item = Cell>>,
    ) -> Self {
        let (mut route, (kind, _)) = (Route::new(from), query.options.kinds());
        cells.into_iter().flatten().for_each(|cell| route.push(cell, kind));
        let cost = query.running_cost(&route).last().map_or(0.0, |(_, cost)| cost);
        Self { moves: route.moves(), cost, route: Some(route) }
    }
}

/// What becomes of the costs of a [`DistanceField`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldUse {
    /// They colour a picture, and may be rough.
    Shading,
    /// They break a tie, and are as near as a route's cost.
    Compared,
    /// Each digit is printed.
    Saved,
}

/// No end of a question is shut.
pub trait Backend {
    fn find(&mut self, query: RouteQuery, budget: u32, with_route: bool) -> Result<Option<Found>>;

    fn distance_field(
        &mut self,
        query: RouteQuery,
        budget: u32,
        field_use: FieldUse,
    ) -> Result<DistanceField>;
}

pub type Boxed<'a> = Result<Box<dyn Backend + 'a>>;
