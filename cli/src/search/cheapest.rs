//! The route of least cost.
//!
//! The core searches whole costs as they are, and other costs after scaling. If its 32-bit g
//! overflows, or the scale is too coarse to prove the answer, `dijkstra` finds it in floating
//! point.

use anyhow::{Result, ensure};
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{DIAGONAL, Movement, Rules, STRAIGHT, WithRegions};
use gridhop_core::{Cell, Error, Pathfinder};

use super::backend::{self, Backend, FieldUse, Found};
use super::dijkstra;
use super::distance_field::DistanceField;
use super::landmarks;
use super::memory::Workspace;
use super::prices::Prices;
use super::regions::MapRegions;
use super::scaled::{self, MAX_TURN, Verdict};
use super::whole::{self, WholeRules};
use crate::map::{Map, WallGrid};
use crate::query::{RouteOptions, RouteQuery, true_cost};

/// Each cell takes four bytes for each heading.
const MAX_TURNING_CELLS: usize = 4096 * 4096;
/// On a larger map of fractional costs, they could take the command past 1 GB.
const MAX_CELLS_WITH_FULL_REGIONS: usize = 4096 * 4096;

pub struct Cheapest<'a> {
    /// `None` if the prices must be scaled.
    whole: Option<WholeRules<'a>>,
    prices: Prices<'a>,
    regions: MapRegions<'a>,
    finder: &'a mut Pathfinder,
    /// The memory for landmarks, until they are built.
    index: Option<&'a mut landmarks::Index>,
}

impl<'a> Cheapest<'a> {
    pub fn new(
        map: &'a Map,
        walls: &'a WallGrid,
        movement: Movement,
        options: RouteOptions,
        Workspace { by_cost, prepared, landmarks, regions, .. }: &'a mut Workspace,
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
        let prepared =
            if is_plain { whole::prepared(map, walls, movement, prepared)? } else { None };
        let is_short_of_memory = size.area() > MAX_CELLS_WITH_FULL_REGIONS
            && map.costs.as_ref().is_some_and(|costs| costs.ground().is_none());
        let regions = match (&map.maze_walls, &prepared) {
            (Some(maze_walls), _) => MapRegions::of_maze(maze_walls, regions)?,
            // A prepared map is read 64 cells at a time.
            (_, Some(prepared)) => MapRegions::of(prepared, movement, regions)?,
            _ if movement == Movement::Knight || is_short_of_memory => {
                MapRegions::halved(walls, regions)?
            }
            _ => MapRegions::of(walls, movement, regions)?,
        };
        let whole = whole::rules(map, walls, prepared, movement).filter(|_| is_plain);
        Ok(Self { whole, prices, regions, finder: by_cost, index: Some(landmarks) })
    }
}

/// The cheapest route under whole costs. Without `with_route`, the route is read only if its true cost
/// cannot be worked out from the totals.
fn find_whole(
    solver: &mut Solver,
    rules: &dyn Rules,
    query: RouteQuery,
    with_route: bool,
) -> Result<Option<Found>, Error> {
    Ok(solver.search(rules, query.starts, query.goals, None)?.found().map(|found| {
        let (moves, total) = (found.moves, found.cost);
        let cost = match query.options.has_long_diagonals() {
            false if !with_route => total.into(),
            // The total and the number of moves tell how many were diagonals.
            true if !with_route && query.map.costs.is_none() => {
                let diagonals = (total - moves * STRAIGHT) / (DIAGONAL - STRAIGHT);
                true_cost((moves - diagonals).into(), diagonals.into())
            }
            _ => return Found::priced(query, found.from, solver.route()),
        };
        Found { moves, cost, route: None }
    }))
}

impl Backend for Cheapest<'_> {
    fn expect(&mut self, trips: &[(Cell, Cell)]) -> Result<()> {
        if let Some(index) = self.index.take() {
            self.whole =
                self.whole.take().map(|it| landmarks::added(it, trips, self.finder, index));
        }
        Ok(())
    }

    fn find(&mut self, query: RouteQuery, _: u32, with_route: bool) -> Result<Option<Found>> {
        let Self { whole, prices, regions, finder, .. } = self;
        if regions.is_cut_off(query) {
            return Ok(None);
        }
        let (rules, with_route) = match whole {
            Some(whole) => (&**whole, with_route),
            // A robot's rules price a plain map as they are. Their total includes the margin, so the cost
            // must come from the route.
            None if query.map.costs.is_none() && prices.states() == 1 => (&*prices.allowed, true),
            None => {
                return match scaled::find(finder, prices, query)? {
                    Verdict::Proven(found) => Ok(found),
                    Verdict::TooCoarse => Ok(dijkstra::find(prices, query)),
                };
            }
        };
        match finder.with_solver(rules, |it| find_whole(it, rules, query, with_route)) {
            Err(Error::Overflow) => Ok(dijkstra::find(prices, query)),
            found => Ok(found?),
        }
    }

    /// The core stops early, but takes only one goal and whole costs.
    fn nearest(&mut self, query: RouteQuery, budget: u32) -> Result<Option<Cell>> {
        if let (Some(whole), Some(regions), &[goal]) =
            (&self.whole, self.regions.unscaled(), query.goals)
        {
            let rules: &dyn Rules = &WithRegions::new(&**whole, regions)?;
            match self.finder.with_solver(rules, |it| it.nearest(rules, query.starts, goal, None)) {
                Err(Error::Overflow) => {}
                found => return Ok(found?.map(|found| found.to)),
            }
        }
        backend::nearest_in_field(self, query, budget)
    }

    fn distance_field(
        &mut self,
        query: RouteQuery,
        _: u32,
        field_use: FieldUse,
    ) -> Result<DistanceField> {
        let Self { whole, prices, finder, .. } = self;
        // The core takes √2 as 99/70, which would show in a printed field's fifth digit.
        let step = if query.options.has_long_diagonals() { STRAIGHT } else { 1 };
        match whole {
            Some(whole) if step == 1 || field_use != FieldUse::Saved => {
                let rules = &**whole;
                let fill = |solver: &mut Solver| {
                    DistanceField::by_cost(solver, rules, query.starts, step.into())
                };
                match finder.with_solver(rules, fill) {
                    Err(error) if scaled::is_overflow(&error) => {
                        Ok(dijkstra::distance_field(prices, query))
                    }
                    distances => distances,
                }
            }
            None if field_use == FieldUse::Shading => scaled::distance_field(finder, prices, query),
            _ => Ok(dijkstra::distance_field(prices, query)),
        }
    }
}
