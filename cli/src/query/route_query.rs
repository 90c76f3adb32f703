//! One query, and what a route costs under it.

use std::f64::consts::SQRT_2;

use gridhop_core::{Cell, Heading};

use super::options::RouteOptions;
use crate::map::Map;
use crate::route::{Route, RouteMove};

/// The cost of a route with a true √2. The arguments are the summed costs of the cells that its
/// steps enter, and of those that its diagonals enter.
#[inline]
pub fn true_cost(steps: f64, diagonals: f64) -> f64 {
    steps + diagonals * SQRT_2
}

/// From any start to any goal. There is at least one of each, but a field needs no goal.
#[derive(Clone, Copy)]
pub struct RouteQuery<'a> {
    pub map: &'a Map,
    pub options: RouteOptions,
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
    /// Whether the starts, and whether the goals, are one patch of a picture, to be drawn as one end.
    pub patches: [bool; 2],
}

impl<'a> RouteQuery<'a> {
    pub fn new(map: &'a Map, options: RouteOptions, starts: &'a [Cell], goals: &'a [Cell]) -> Self {
        Self { map, options, starts, goals, patches: [false; 2] }
    }

    pub fn between(map: &'a Map, options: RouteOptions, from: &'a Cell, to: &'a Cell) -> Self {
        Self::new(map, options, std::slice::from_ref(from), std::slice::from_ref(to))
    }

    /// The way on the grid that one faces at the start.
    pub fn heading(self) -> Option<Heading> {
        self.map.units.heading_on_grid(self.options.heading?)
    }

    /// The eighths of a circle that one turns before each move. A knight has no heading.
    pub fn turns(self, route: &Route) -> impl Iterator<Item = u8> {
        route.each_move().scan(self.heading(), |heading, one_move| {
            let before = std::mem::replace(heading, one_move.segment().heading());
            Some(before.zip(*heading).map_or(0, |(from, to)| from.eighths_to(to).unsigned_abs()))
        })
    }

    /// Each move, and the cost up to its end: in the map's own numbers, with a true √2 and the turns.
    pub fn running_cost(self, route: &Route) -> impl Iterator<Item = (RouteMove, f64)> {
        let eighth = self.options.quarter_turn(self.map) / 2.0;
        let mut turns = (eighth > 0.0).then(|| self.turns(route));
        // Steps, diagonals and turns are summed separately, so that whole costs stay exact over
        // millions of moves.
        route.each_move().scan([0.0; 3], move |sums, one_move| {
            let is_long = self.options.has_long_diagonals() && one_move.segment().is_diagonal();
            sums[usize::from(is_long)] +=
                self.map.costs.as_ref().map_or(1.0, |it| it.of(one_move.to));
            sums[2] += turns.as_mut().and_then(Iterator::next).map_or(0.0, f64::from);
            Some((one_move, true_cost(sums[0], sums[1]) + sums[2] * eighth))
        })
    }
}
