//! The second step: from a map and the options to one exact question.
//!
//! [`settle`] picks the side of the map that the route is on, shuts the cells within the radius and
//! checks the ends.

mod ends;
mod radius;
mod rules;
mod sides;

use std::f64::consts::SQRT_2;

use gridhop_core::Cell;

pub use self::ends::{Asked, given_end, settle};
pub use self::radius::keep_clear;
pub use self::rules::{Budget, Moves, Rules, Task};
pub use self::sides::{cross_over, is_on_other_side};
use crate::case::{Leg, Map, Route};

/// From any start to any goal. There is at least one of each.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub map: &'a Map,
    pub rules: Rules,
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
}

impl<'a> Question<'a> {
    pub fn between(map: &'a Map, rules: Rules, from: &'a Cell, to: &'a Cell) -> Self {
        Self { map, rules, starts: std::slice::from_ref(from), goals: std::slice::from_ref(to) }
    }

    /// Each move, and the cost up to its end: in the map's own numbers, with a true √2.
    pub fn running_cost(self, route: &Route) -> impl Iterator<Item = (Leg, f64)> {
        // Summed apart, whole numbers stay exact over millions of moves.
        route.legs().scan([0.0; 2], move |sums, leg| {
            let is_long = self.rules.has_long_diagonals() && leg.is_diagonal();
            sums[usize::from(is_long)] += self.map.costs.as_ref().map_or(1.0, |it| it.of(leg.to));
            Some((leg, sums[0] + sums[1] * SQRT_2))
        })
    }
}
