//! The cost of each move and turn, at some scale, as a whole number.

use std::f64::consts::SQRT_2;

use gridhop_core::rules::{CLEAR_SCALE, DIAGONAL, Offset, Rules, STRAIGHT, Turning};
use gridhop_core::{Cell, Error, Size};

use crate::case::{Map, Obstacle, Route};
use crate::question::Question;

/// The most that a quarter turn is priced at.
pub const MAX_TURN: u32 = 1_000_000;
/// At this price for the cheapest move or turn, rounding does no harm. More only overflows sooner.
const AMPLE: f64 = 131_072.0;
/// The most that a margin multiplies a cost by.
const DEEPEST: f64 = 2.0;
/// A move onto a shut cell counts as so many of the dearest, so that a route leaves them at once.
const DRIVING_OUT: f64 = 256.0;

/// The least cost of a cell, and the greatest, which is not 0.
pub fn cost_range(map: &Map) -> (f64, f64) {
    let (least, most) = map.costs.as_ref().map_or((1.0, 1.0), |costs| (costs.least, costs.most));
    (least, if most > 0.0 { most } else { 1.0 })
}

pub struct Prices<'a> {
    allowed: &'a dyn Rules,
    question: Question<'a>,
    /// Of a step and of a diagonal: the length, and what `allowed` says far from any wall.
    lengths: [f64; 2],
    weights: [f64; 2],
    steers: bool,
    /// The dearest move before it is scaled, and the most that one is priced at.
    dearest: f64,
    limit: f64,
    scale: f64,
    /// The least price of a unit of weight, in 65,536ths.
    rate: u64,
    pub rounds_up: bool,
}

impl<'a> Prices<'a> {
    /// At the finest scale that is of use and cuts no cost. Unless it `steers`, a move within the
    /// radius or the margin costs what any other does.
    pub fn new(
        allowed: &'a dyn Rules,
        question: Question<'a>,
        max_cost: u32,
        steers: bool,
    ) -> Self {
        let Question { map, rules, starts, .. } = question;
        let (lengths, weights) = match rules.has_long_diagonals() {
            true => ([1.0, SQRT_2], [STRAIGHT, DIAGONAL]),
            false => ([1.0; 2], [1; 2]),
        };
        let unit = if map.steering().is_some() { CLEAR_SCALE } else { 1 };
        let weights = weights.map(|weight| f64::from(weight * unit));
        let steers = steers && map.steering().is_some();
        let drives_out = || starts.iter().any(|&it| map.obstacle(it) == Some(Obstacle::NearWall));
        let steering = match steers {
            true if drives_out() => DRIVING_OUT,
            true => DEEPEST,
            false => 1.0,
        };
        let (dearest, turn) = (cost_range(map).1 * lengths[1] * steering, rules.quarter_turn(map));
        let limit = f64::from(if turn > 0.0 { max_cost - 2 * MAX_TURN } else { max_cost });
        let (scale, rate, rounds_up) = Default::default();
        let mut prices = Self {
            allowed,
            question,
            lengths,
            weights,
            steers,
            dearest,
            limit,
            scale,
            rate,
            rounds_up,
        };
        let scale = (limit / dearest).min(f64::from(MAX_TURN) / turn).min(AMPLE / prices.finest());
        // A power of two keeps whole costs whole.
        prices.set_scale(scale.log2().floor().min(1000.0).exp2());
        prices
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f64) {
        let least = cost_range(self.question.map).0 * scale;
        let rate =
            |nth: usize| (least * self.lengths[nth]).min(self.limit).floor() / self.weights[nth];
        (self.scale, self.rate) = (scale, (rate(0).min(rate(1)) * 65_536.0) as u64);
    }

    /// The cheapest move, or turn.
    fn finest(&self) -> f64 {
        let Question { map, rules, .. } = self.question;
        let (least, turn) = (cost_range(map).0, rules.quarter_turn(map));
        if turn > 0.0 { least.min(turn / 2.0) } else { least }
    }

    /// The greatest share of any cost that rounding can take.
    pub fn worst_loss(&self) -> f64 {
        1.0 / (self.finest() * self.scale)
    }

    /// These prices with those of turns, if turns have any.
    pub fn turning(&self) -> Result<Option<Turning<&Self>>, Error> {
        let Question { map, rules, .. } = self.question;
        let eighth = rules.quarter_turn(map) / 2.0 * self.scale;
        // Without diagonals there is no eighth of a turn to round.
        let notches = self.moves().len() as u32 / 4;
        let notch = self.whole(2.0 * eighth / f64::from(notches)).min(MAX_TURN / notches);
        let turning = || Turning::new(self, notch * notches)?.facing(rules.heading);
        (eighth > 0.0).then(turning).transpose()
    }

    pub fn unrounded(&self, route: &Route) -> f64 {
        let Question { map, rules, .. } = self.question;
        let moves: f64 = route.legs().filter_map(|leg| self.price(leg.from, leg.to)).sum();
        let eighths: f64 = rules.turns(route).map(f64::from).sum();
        moves + eighths * rules.quarter_turn(map) / 2.0 * self.scale
    }

    #[inline]
    fn price(&self, from: Cell, to: Cell) -> Option<f64> {
        let weight = f64::from(self.allowed.cost(from, to)?);
        let nth = usize::from(from.row != to.row && from.col != to.col);
        let cost = self.question.map.costs.as_ref().map_or(1.0, |costs| costs.of(to));
        let price = cost * self.scale * self.lengths[nth];
        if !self.steers {
            return Some(price);
        }
        Some(match weight / self.weights[nth] {
            factor @ ..=DEEPEST => price * factor,
            _ => price.max(self.most() * self.lengths[nth] / self.lengths[1]),
        })
    }

    fn most(&self) -> f64 {
        (self.dearest * self.scale).min(self.limit)
    }

    #[inline]
    fn whole(&self, price: f64) -> u32 {
        let below = price as u32;
        below.saturating_add((self.rounds_up && f64::from(below) < price).into())
    }
}

impl Rules for Prices<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.question.map.grid.size()
    }

    fn moves(&self) -> &[Offset] {
        self.allowed.moves()
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        Some(self.whole(self.price(from, to)?.min(self.limit)))
    }

    #[inline]
    fn max_cost(&self) -> u32 {
        (self.most() as u32 + 1).min(self.limit as u32)
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let bound = (u64::from(self.allowed.lower_bound(from, to)) * self.rate) >> 16;
        bound.min((u32::MAX / 2).into()) as u32
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.allowed.is_blocked(cell)
    }

    fn may_start(&self, cell: Cell, state: u8) -> bool {
        self.allowed.may_start(cell, state)
    }
}
