//! The second step: from a map and the options to one exact question.
//!
//! [`settle`] picks the side of the map that the route is on, shuts the cells within the radius and
//! checks the ends.

mod clearance;
mod ends;
mod moves;
mod rules;
mod sides;

use std::f64::consts::SQRT_2;

use gridhop_core::{Cell, Heading};

pub use self::clearance::Berth;
pub use self::ends::{Asked, given_end, settle};
pub use self::moves::Moves;
pub use self::rules::{Budget, End, Outline, Rules, Task};
pub use self::sides::{cross_over, is_on_other_side};
use crate::map::Map;
use crate::route::{Leg, Route};

/// What steps and eight-way diagonals cost together, from the sums of the cells that they enter.
#[inline]
pub fn true_cost(steps: f64, diagonals: f64) -> f64 {
    steps + diagonals * SQRT_2
}

/// From any start to any goal. There is at least one of each, but a field needs no goal.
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

    /// The way on the grid that one faces at the start.
    pub fn heading(self) -> Option<Heading> {
        self.map.units.heading_on_grid(self.rules.heading?)
    }

    /// The eighths of a circle that one turns before each move. A knight has no heading.
    pub fn turns(self, route: &Route) -> impl Iterator<Item = u8> {
        route.legs().scan(self.heading(), |heading, leg| {
            let before = std::mem::replace(heading, leg.line().heading());
            Some(before.zip(*heading).map_or(0, |(from, to)| from.eighths_to(to).unsigned_abs()))
        })
    }

    /// Each move, and the cost up to its end: in the map's own numbers, with a true √2 and the turns.
    pub fn running_cost(self, route: &Route) -> impl Iterator<Item = (Leg, f64)> {
        let eighth = self.rules.quarter_turn(self.map) / 2.0;
        let mut turns = (eighth > 0.0).then(|| self.turns(route));
        // Summed apart, whole numbers stay exact over millions of moves.
        route.legs().scan([0.0; 3], move |sums, leg| {
            let is_long = self.rules.has_long_diagonals() && leg.line().is_diagonal();
            sums[usize::from(is_long)] += self.map.costs.as_ref().map_or(1.0, |it| it.of(leg.to));
            sums[2] += turns.as_mut().and_then(Iterator::next).map_or(0.0, f64::from);
            Some((leg, true_cost(sums[0], sums[1]) + sums[2] * eighth))
        })
    }
}
