//! Any [`Prices`] as whole numbers for the core: each is multiplied by one scale, and rounded down.
//!
//! No route can then cost less than the least rounded total. So a route whose true cost is close to
//! that total is proven close to the cheapest.

use anyhow::Result;
use gridhop_core::rules::{BackingAway, MAX_COST, Offset, Rules, Turning, forward};
use gridhop_core::{Cell, Error, Heading, Pathfinder, Size};

use super::backend::Found;
use super::distance_field::DistanceField;
use super::prices::{Margin, Prices};
use crate::query::RouteQuery;

/// How much more than the cheapest a route may cost.
const TOLERANCE: f64 = 1e-4;
/// The most that a quarter turn is scaled to.
pub const MAX_TURN: u32 = 1_000_000;
/// Once the cheapest move or turn is scaled to this, rounding is far within the tolerance. A larger
/// scale would only overflow sooner.
const AMPLE: f64 = 100_000.0;

/// What a search of rounded costs shows.
pub enum Verdict {
    Proven(Option<Found>),
    /// Rounding took so much that a cheaper route may have been missed.
    TooCoarse,
}

/// The most that a move and its turn are scaled to. With eight headings, the core allows no higher one.
fn max_cost(prices: &Prices) -> u32 {
    if prices.quarter_turn > 0.0 { 4 * MAX_TURN } else { MAX_COST }
}

pub fn find(finder: &mut Pathfinder, prices: &Prices, query: RouteQuery) -> Result<Verdict> {
    let (result, scale) = fitted(prices, query, Margin::Counted, |rules, scale| {
        finder.with_solver(rules, |solver| {
            let least = solver.search(rules, query.starts, query.goals, None)?.found();
            Ok((least.map(|it| (it, Found::priced(query, it.from, solver.route()))), scale))
        })
    })?;
    let Some((least, found)) = result else { return Ok(Verdict::Proven(None)) };
    let cost = found.route.as_ref().map_or(0.0, |route| prices.of_route(query, route));
    let is_close = cost * scale <= f64::from(least.cost) * (1.0 + TOLERANCE);
    Ok(if is_close { Verdict::Proven(Some(found)) } else { Verdict::TooCoarse })
}

/// The rounded cost of each cell, which is near enough for a picture.
pub fn distance_field(
    finder: &mut Pathfinder,
    prices: &Prices,
    query: RouteQuery,
) -> Result<DistanceField> {
    fitted(prices, query, Margin::Ignored, |rules, scale| {
        finder
            .with_solver(rules, |solver| DistanceField::by_cost(solver, rules, query.starts, scale))
    })
}

pub fn is_overflow(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&Error::Overflow)
}

/// Runs `search` at the finest useful scale, and then at coarser ones for as long as g overflows.
fn fitted<T>(
    prices: &Prices,
    query: RouteQuery,
    margin: Margin,
    mut search: impl FnMut(&dyn Rules, f64) -> Result<T>,
) -> Result<T> {
    let mut scale = finest_scale(prices);
    loop {
        let scaled = Scaled::new(prices, margin, scale);
        let result = match prices.quarter_turn > 0.0 {
            true => search(&scaled.turning(query.heading())?, scale),
            false => search(&scaled, scale),
        };
        match result {
            Err(error) if is_overflow(&error) => scale = one_digit(scale / 4.0),
            result => return result,
        }
    }
}

fn finest_scale(prices: &Prices) -> f64 {
    let (turn, mut finest, mut room) =
        (prices.quarter_turn, prices.least_positive, max_cost(prices));
    if turn > 0.0 {
        (finest, room) = (finest.min(turn / 2.0), room - 2 * MAX_TURN);
    }
    let fits = (f64::from(room - 1) / prices.dearest_move()).min(f64::from(MAX_TURN) / turn);
    one_digit(fits.min(AMPLE / finest).min(1e300))
}

/// Rounds a scale down to one significant digit, at which costs as people write them stay whole.
fn one_digit(scale: f64) -> f64 {
    let power = 10_f64.powi(scale.log10().floor() as i32);
    (scale / power).floor().max(1.0) * power
}

struct Scaled<'a> {
    prices: &'a Prices<'a>,
    margin: Margin,
    scale: f64,
    /// The least rounded cost for each unit of the heuristic of `prices.allowed`, in 65,536ths.
    rate: u64,
}

impl<'a> Scaled<'a> {
    fn new(prices: &'a Prices<'a>, margin: Margin, scale: f64) -> Self {
        let unrated = Self { prices, margin, scale, rate: 0 };
        let rate = |nth: usize| {
            f64::from(unrated.whole(prices.least * prices.lengths[nth])) / prices.weights[nth]
        };
        Self { rate: (rate(0).min(rate(1)) * 65_536.0) as u64, ..unrated }
    }

    #[inline]
    fn whole(&self, price: f64) -> u32 {
        // 0.29 * 100 is 28.999...
        (price * self.scale + 1e-6) as u32
    }

    fn turning(&self, heading: Option<Heading>) -> Result<Turning<&Self>, Error> {
        // With diagonals, an eighth of a circle must be whole too.
        let parts = self.moves().len() as u32 / 4;
        let part = self.whole(self.prices.quarter_turn / f64::from(parts));
        Turning::new(self, part * parts)?.facing(heading)
    }
}

impl Rules for Scaled<'_> {
    forward! { |self| self.prices.allowed;
        size() -> Size;
        moves() -> &[Offset];
        is_blocked(cell: Cell) -> bool;
        may_start(cell: Cell, state: u8) -> bool;
        backing_away() -> Option<&dyn BackingAway>;
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        Some(self.whole(self.prices.of_move(from, to, self.margin)?))
    }

    fn step_backing_away(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        Some((self.whole(self.prices.of_backing_away(from, to, self.margin)?), state))
    }

    fn max_cost(&self) -> u32 {
        self.whole(self.prices.dearest_move()) + 1
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let bound = (u64::from(self.prices.allowed.lower_bound(from, to)) * self.rate) >> 16;
        bound.min((u32::MAX / 2).into()) as u32
    }
}
