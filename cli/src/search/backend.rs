//! What each of the core's searches must do for the command.

use anyhow::Result;
use gridhop_core::Cell;

use super::distance_field::DistanceField;
use crate::query::RouteQuery;
use crate::route::Route;

/// A route to a goal.
pub struct Found {
    pub moves: u32,
    /// In the map's own numbers, with a true √2.
    pub cost: f64,
    /// It may be left out if it was not asked for.
    pub route: Option<Route>,
}

impl Found {
    /// For a route on which each move costs 1.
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

/// What a [`DistanceField`] is for, which decides how exact it must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldUse {
    /// It colours a picture, so rounded costs will do.
    Shading,
    /// It breaks the ties of `--nearest`, so it must be as exact as a route's cost.
    Compared,
    /// It is saved, so each printed digit must be right.
    Saved,
}

/// One of the core's searches, or a board. Each end of a query that it is given can be entered.
pub trait Backend {
    /// As [`Search::expect`](super::Search::expect).
    fn expect(&mut self, _trips: &[(Cell, Cell)]) -> Result<()> {
        Ok(())
    }

    fn find(&mut self, query: RouteQuery, budget: u32, with_route: bool) -> Result<Option<Found>>;

    fn distance_field(
        &mut self,
        query: RouteQuery,
        budget: u32,
        field_use: FieldUse,
    ) -> Result<DistanceField>;

    /// The cell that `--nearest` goes to. Only here may a goal be a cell that cannot be entered.
    fn nearest(&mut self, query: RouteQuery, budget: u32) -> Result<Option<Cell>> {
        nearest_in_field(self, query, budget)
    }
}

/// It explores all that the starts reach, and so serves any backend and any number of goals.
pub fn nearest_in_field(
    backend: &mut (impl Backend + ?Sized),
    query: RouteQuery,
    budget: u32,
) -> Result<Option<Cell>> {
    Ok(backend.distance_field(query, budget, FieldUse::Compared)?.nearest(query))
}

pub type Boxed<'a> = Result<Box<dyn Backend + 'a>>;
