use crate::Cell;

/// How a search by [`cheapest`](crate::cheapest) or [`fewest`](crate::fewest) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// There is a route.
    Found(Found),
    /// There is no route, whatever the limit.
    Unreachable,
    /// There is no route within the limit. A higher one may find one.
    OverLimit,
}

impl Outcome {
    /// The route's ends and totals, if there is one.
    pub const fn found(self) -> Option<Found> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }
}

/// The ends and the totals of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Found {
    /// The start that it leaves from.
    pub from: Cell,
    /// The goal that it ends at.
    pub to: Cell,
    /// The sum of its moves' costs.
    pub cost: u32,
    /// The number of its moves.
    pub moves: u32,
}
