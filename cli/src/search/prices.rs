//! What each move and turn truly costs, in the map's own numbers.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::rules::{AnyMoves, CLEAR_SCALE, DIAGONAL, Movement, Rules, STRAIGHT};

use crate::map::{Map, WallGrid};
use crate::query::{RouteOptions, RouteQuery, robot_rules, true_cost};
use crate::route::Route;

/// Whether a move into the margin costs extra. The extra steers a route, but no printed cost
/// includes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Counted,
    Ignored,
}

pub struct Prices<'a> {
    map: &'a Map,
    /// Says which moves are allowed, and weighs those in the margin. It does not know the map's
    /// costs.
    pub allowed: Box<dyn Rules + 'a>,
    /// The lengths of a step and of a diagonal. `weights` has what `allowed` charges for them
    /// outside the margin.
    pub lengths: [f64; 2],
    pub weights: [f64; 2],
    /// The least cost of a cell. `least_positive` is the least above 0, and `most` is the greatest,
    /// but never 0.
    pub least: f64,
    pub least_positive: f64,
    pub most: f64,
    pub quarter_turn: f64,
}

impl<'a> Prices<'a> {
    pub fn new(
        map: &'a Map,
        walls: &'a WallGrid,
        movement: Movement,
        options: RouteOptions,
    ) -> Result<Self> {
        let (allowed, unit): (Box<dyn Rules>, _) =
            match (&map.maze_walls, map.clearance_for_moves()) {
                (Some(maze_walls), _) => (Box::new(maze_walls.rules()), 1),
                (None, None) => (Box::new(AnyMoves(movement, walls.as_map())), 1),
                (None, Some(clearance_map)) => {
                    (Box::new(robot_rules(movement, map, clearance_map)?), CLEAR_SCALE)
                }
            };
        let (lengths, weights) = match options.has_long_diagonals() {
            true => ([1.0, true_cost(0.0, 1.0)], [STRAIGHT, DIAGONAL]),
            false => ([1.0; 2], [1; 2]),
        };
        let costs = map.costs.as_ref();
        let least_positive = costs.map_or(1.0, |costs| costs.least_positive(walls));
        Ok(Self {
            map,
            allowed,
            lengths,
            weights: weights.map(|weight| f64::from(weight * unit)),
            least: costs.map_or(1.0, |costs| costs.least),
            least_positive,
            most: costs.map_or(1.0, |costs| costs.most).max(least_positive),
            quarter_turn: options.quarter_turn(map),
        })
    }

    /// How many headings a search must tell apart.
    pub fn states(&self) -> u16 {
        if self.quarter_turn > 0.0 { self.allowed.moves().len() as u16 } else { 1 }
    }

    /// The greatest cost of a move, without its turn.
    pub fn dearest_move(&self) -> f64 {
        self.most * self.lengths[1] * f64::from(self.allowed.max_cost()) / self.weights[1]
    }

    /// `None` if the move is not allowed.
    #[inline]
    pub fn of_move(&self, from: Cell, to: Cell, margin: Margin) -> Option<f64> {
        Some(self.of_weight(from, to, self.allowed.cost(from, to)?, margin))
    }

    /// The same from a cell within the radius. The caller bounds the number of such moves.
    pub fn of_backing_away(&self, from: Cell, to: Cell, margin: Margin) -> Option<f64> {
        Some(self.of_weight(from, to, self.allowed.step_backing_away(from, to, 0)?.0, margin))
    }

    #[inline]
    fn of_weight(&self, from: Cell, to: Cell, weight: u32, margin: Margin) -> f64 {
        let weight = f64::from(weight);
        let nth = usize::from(from.row != to.row && from.col != to.col);
        let mut cost = self.map.costs.as_ref().map_or(1.0, |costs| costs.of(to));
        if margin == Margin::Counted && weight > self.weights[nth] {
            // A cell of cost 0 is charged for the margin as the cheapest other cell is.
            cost += cost.max(self.least_positive) * (weight / self.weights[nth] - 1.0);
        }
        cost * self.lengths[nth]
    }

    /// The cost of `route`, with its turns and the extra for the margin.
    pub fn of_route(&self, query: RouteQuery, route: &Route) -> f64 {
        let moves = route.each_move().filter_map(|it| match self.allowed.is_blocked(it.from) {
            true => self.of_backing_away(it.from, it.to, Margin::Counted),
            false => self.of_move(it.from, it.to, Margin::Counted),
        });
        let eighths: f64 = query.turns(route).map(f64::from).sum();
        moves.sum::<f64>() + eighths * self.quarter_turn / 2.0
    }
}
