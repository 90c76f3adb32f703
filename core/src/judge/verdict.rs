//! What the judges accept as an answer.

use core::fmt;

use super::Problem;
use crate::{Cell, Query};

impl Problem {
    /// The line that the judge expects, given the fewest moves or `None` for no route.
    ///
    /// ```
    /// use gridhop_core::judge::Problem;
    ///
    /// assert_eq!(Problem::Jump.verdict(Some(4)).to_string(), "4");
    /// assert_eq!(Problem::Jump.verdict(None).to_string(), "-1");
    /// assert_eq!(Problem::Climb.verdict(Some(4)).to_string(), "잘했어!!");
    /// ```
    pub fn verdict(self, moves: Option<u32>) -> impl fmt::Display {
        fmt::from_fn(move |f| match (self, moves) {
            (Self::Jump, Some(moves)) => fmt::Display::fmt(&moves, f),
            (Self::Jump, None) => f.write_str("-1"),
            (Self::Climb, Some(_)) => f.write_str("잘했어!!"),
            (Self::Climb, None) => f.write_str("인성 문제있어??"),
        })
    }
}

/// An end of a jump case that lies on a wall. `Display` tells the user what is done about it.
///
/// The judge gives no such case, but people type them. Accepted solutions never look at the start
/// and never enter a walled goal, and their answer is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum WalledEnd {
    /// Clear the wall, and solve.
    Start,
    /// There is no route.
    Goal,
}

impl WalledEnd {
    /// Those of `query`, the start first. A goal on the start is only a start.
    ///
    /// ```
    /// use gridhop_core::judge::WalledEnd;
    /// use gridhop_core::{Cell, Query};
    ///
    /// let query = Query { from: Cell::new(0, 0), to: Cell::new(0, 1), budget: 0 };
    /// assert!(WalledEnd::of(query, &|_| true).eq([WalledEnd::Start, WalledEnd::Goal]));
    /// assert!(WalledEnd::of(Query { to: query.from, ..query }, &|_| true).eq([WalledEnd::Start]));
    /// ```
    pub fn of(
        Query { from, to, .. }: Query,
        is_wall: &dyn Fn(Cell) -> bool,
    ) -> impl Iterator<Item = Self> + use<> {
        let goal = (to != from && is_wall(to)).then_some(Self::Goal);
        is_wall(from).then_some(Self::Start).into_iter().chain(goal)
    }
}

impl fmt::Display for WalledEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "the start is a wall; solved as if it were free",
            Self::Goal => "the goal is a wall, so it cannot be reached",
        })
    }
}
