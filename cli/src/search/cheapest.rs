//! The route of least cost.
//!
//! The core searches whole costs as they are, and other costs after scaling. If its 32-bit g
//! overflows, or the scale is too coarse to prove the answer, `dijkstra` finds it in floating
//! point.

use anyhow::{Result, ensure};
use gridhop_core::rules::{DIAGONAL, Movement, STRAIGHT};
use gridhop_core::{Cell, Error};

use super::backend::{Backend, FieldUse, Found};
use super::dijkstra;
use super::distance_field::DistanceField;
use super::landmarks;
use super::memory::{LazySolver, Workspace};
use super::prices::Prices;
use super::scaled::{self, MAX_TURN, Verdict};
use super::whole::WholeRules;
use crate::map::{Map, WallGrid};
use crate::query::{RouteOptions, RouteQuery, true_cost};

/// Each cell takes four bytes for each heading.
const MAX_TURNING_CELLS: usize = 4096 * 4096;

pub struct Cheapest<'a> {
    /// `None` if the prices must be scaled.
    whole: Option<WholeRules<'a>>,
    prices: Prices<'a>,
    solver: LazySolver<'a>,
    /// The memory for landmarks, until they are built.
    index: Option<&'a mut Vec<[u32; landmarks::COUNT]>>,
}

impl<'a> Cheapest<'a> {
    pub fn new(
        map: &'a Map,
        walls: &'a WallGrid,
        movement: Movement,
        options: RouteOptions,
        Workspace { by_cost, prepared, landmarks, .. }: &'a mut Workspace,
    ) -> Result<Self> {
        let (size, prices) = (walls.size, Prices::new(map, walls, movement, options)?);
        let has_turns = prices.quarter_turn > 0.0;
        ensure!(
            !has_turns || size.area() <= MAX_TURNING_CELLS,
            "with --turn-cost the limit is {MAX_TURNING_CELLS} cells, such as 4096 by 4096, but the \
             map has {size}"
        );
        ensure!(
            prices.quarter_turn <= prices.most * f64::from(MAX_TURN),
            "the limit for --turn-cost is {MAX_TURN} times the dearest step"
        );
        let is_plain = !has_turns && map.clearance_for_moves().is_none();
        let whole = if is_plain { WholeRules::new(map, walls, movement, prepared)? } else { None };
        let max_cost =
            whole.as_ref().map_or(scaled::max_cost(&prices), |it| it.as_dyn().max_cost());
        Ok(Self {
            solver: LazySolver::new(by_cost, size, max_cost, prices.states()),
            whole,
            prices,
            index: Some(landmarks),
        })
    }
}

impl Backend for Cheapest<'_> {
    fn expect(&mut self, trips: &[(Cell, Cell)]) -> Result<()> {
        if let Some(whole) = self.whole.take_if(|whole| whole.gains_by_landmarks(trips)) {
            self.whole = Some(match self.index.take() {
                Some(index) => whole.with_landmarks(trips, self.solver.get()?, index),
                None => whole,
            });
        }
        Ok(())
    }

    fn find(&mut self, query: RouteQuery, _: u32, with_route: bool) -> Result<Option<Found>> {
        let (Self { whole, prices, solver, .. }, RouteQuery { map, options, .. }) = (self, query);
        let solver = solver.get()?;
        let Some(whole) = whole else {
            return match scaled::find(solver, prices, query)? {
                Verdict::Proven(found) => Ok(found),
                Verdict::TooCoarse => dijkstra::find(prices, query),
            };
        };
        let found = match whole.search(solver, query.starts, query.goals) {
            Err(Error::Overflow) => return dijkstra::find(prices, query),
            outcome => outcome?.found(),
        };
        Ok(found.map(|found| {
            let (moves, total) = (found.moves, found.cost);
            let cost = match options.has_long_diagonals() {
                false if !with_route => total.into(),
                // The total and the number of moves tell how many were diagonals.
                true if !with_route && map.costs.is_none() => {
                    let diagonals = (total - moves * STRAIGHT) / (DIAGONAL - STRAIGHT);
                    true_cost((moves - diagonals).into(), diagonals.into())
                }
                _ => return Found::priced(query, found.from, solver.route()),
            };
            Found { moves, cost, route: None }
        }))
    }

    fn distance_field(
        &mut self,
        query: RouteQuery,
        _: u32,
        field_use: FieldUse,
    ) -> Result<DistanceField> {
        let Self { whole, prices, solver, .. } = self;
        // The core takes √2 as 99/70, which would show in a printed field's fifth digit.
        let step = if query.options.has_long_diagonals() { STRAIGHT } else { 1 };
        match whole {
            Some(whole) if step == 1 || field_use != FieldUse::Saved => {
                match whole.distance_field(solver.get()?, query.starts, step.into()) {
                    Err(error) if scaled::is_overflow(&error) => {
                        dijkstra::distance_field(prices, query)
                    }
                    distances => distances,
                }
            }
            None if field_use == FieldUse::Shading => {
                scaled::distance_field(solver.get()?, prices, query)
            }
            _ => dijkstra::distance_field(prices, query),
        }
    }
}
