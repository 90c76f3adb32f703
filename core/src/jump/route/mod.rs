//! Routes with no table of parents: split the route at its midpoint, and each half again.
//!
//! That rule fixes the choice among equally short routes. `meet` can split any leg. `direct` and
//! `steps` find the same midpoints sooner, for the legs that suit them, at a cost in flash that a chip
//! does not pay.

mod direct;
mod leg;
mod meet;
mod steps;

use core::fmt;

use heapless::Vec;

use self::leg::{Leg, Midpoint};
use self::steps::{Known, Stamp};
use super::engine::Jump;
use crate::arch::short_cut;
use crate::miss::NeverMisses;
use crate::{Cell, Move, MoveKind, Query};

/// A shortest route enters no cell twice, so it has under 2²⁶ moves, and halving keeps one leg
/// for each bit.
const MAX_LEGS: usize = 27;

/// The moves of a route, from [`Solver::route`](super::Solver::route).
///
/// It borrows the solver for `'s` and the scratch bytes for `'b`. `'a` is the solver's own lifetime.
pub struct Route<'s, 'a, 'b> {
    engine: &'s mut Jump<'a>,
    scratch: &'b mut [u8],
    /// The legs still to go, the next one last.
    legs: Vec<Waiting, MAX_LEGS>,
    /// The steps before those legs, which are marked in the plane.
    traced: u32,
    at: Cell,
    moves_left: u32,
    budget_left: u32,
}

/// A leg from where the one before it ends.
#[derive(Clone, Copy)]
struct Waiting {
    to: Cell,
    moves: u32,
    jumps: u8,
    stamp: Option<Stamp>,
}

impl Waiting {
    fn leg_from(self, from: Cell) -> Leg {
        Leg { from, to: self.to, moves: self.moves, jumps: self.jumps }
    }
}

impl<'s, 'a, 'b> Route<'s, 'a, 'b> {
    pub(super) fn find(
        engine: &'s mut Jump<'a>,
        scratch: &'b mut [u8],
        query: Query,
    ) -> Option<Self> {
        let (Query { from, to, budget }, legs) = (query, Vec::new());
        let mut route =
            Self { engine, scratch, legs, traced: 0, at: from, moves_left: 0, budget_left: budget };
        route.moves_left = short_cut(|| (budget == 0).then(|| route.search_steps(to)))
            .unwrap_or_else(|| route.search(to, budget as u8))?;
        Some(route)
    }

    /// Makes the way to `to` the route's one leg, and counts its moves.
    fn search(&mut self, to: Cell, budget: u8) -> Option<u32> {
        let Leg { moves, jumps, .. } =
            short_cut(|| direct::whole(&self.engine.plane, self.scratch, self.at, to, budget))
                .or_else(|| meet::whole(self.engine, self.at, to, budget))?;
        if moves > 0 {
            self.push(Waiting { to, moves, jumps, stamp: None })?;
        }
        Some(moves)
    }

    /// Makes the steps to `to` the next part of the route, and counts them.
    fn search_steps(&mut self, to: Cell) -> Option<u32> {
        let (moves, known) = steps::search(self.engine, self.scratch, self.at, to)?;
        match known {
            Known::Traced => self.traced = moves,
            Known::Stamped(stamp) => {
                self.push(Waiting { to, moves, jumps: 0, stamp: Some(stamp) })?
            }
            Known::Nothing => self.split(Waiting { to, moves, jumps: 0, stamp: None })?,
        }
        Some(moves)
    }

    /// Traces or splits a leg with no jumps. `None` leaves it to [`split`](Self::split).
    fn refine_steps(&mut self, next: Waiting) -> Option<()> {
        let Some(stamp) = next.stamp else { return self.search_steps(next.to).map(drop) };
        if next.moves == self.at.steps_to(next.to) {
            let is_traced = steps::trace(&mut self.engine.plane, self.at, next.to, stamp, u32::MAX);
            debug_assert!(is_traced);
            self.traced = next.moves;
            return Some(());
        }
        let leg = next.leg_from(self.at);
        let Some(cell) = steps::midpoint(self.engine, self.scratch, leg, stamp) else {
            // The other methods overwrite what the stamps rest on.
            self.legs.iter_mut().for_each(|leg| leg.stamp = None);
            return None;
        };
        self.push_halves(leg, Midpoint { cell, jumps: 0 }, Some(stamp + 1))
    }

    fn split(&mut self, next: Waiting) -> Option<()> {
        let leg = next.leg_from(self.at);
        let midpoint = short_cut(|| direct::midpoint(&self.engine.plane, self.scratch, leg))
            .or_else(|| meet::midpoint(self.engine, self.scratch, leg))?;
        self.push_halves(leg, midpoint, None)
    }

    fn push_halves(&mut self, leg: Leg, midpoint: Midpoint, stamp: Option<Stamp>) -> Option<()> {
        let (before, after) = leg.halves();
        self.push(Waiting { to: leg.to, moves: after, jumps: leg.jumps - midpoint.jumps, stamp })?;
        self.push(Waiting { to: midpoint.cell, moves: before, jumps: midpoint.jumps, stamp })
    }

    fn push(&mut self, leg: Waiting) -> Option<()> {
        self.legs.push(leg).ok().never_misses()
    }

    /// Where the next move lands, and the jumps that it spends.
    fn next_landing(&mut self) -> Option<(Cell, u8)> {
        while self.traced == 0 {
            let next = self.legs.pop()?;
            if next.moves == 1 {
                return Some((next.to, next.jumps));
            }
            let (down, right) =
                (next.to.row.cmp(&self.at.row) as i16, next.to.col.cmp(&self.at.col) as i16);
            if next.jumps == 0 && down * right == 0 && next.moves == self.at.steps_to(next.to) {
                // Only the straight line fits.
                self.push(Waiting { moves: next.moves - 1, ..next })?;
                return Some((self.at.moved((down, right)), 0));
            }
            short_cut(|| (next.jumps == 0).then(|| self.refine_steps(next))?)
                .or_else(|| self.split(next))
                .never_misses()?;
        }
        self.traced -= 1;
        Some((short_cut(|| steps::follow(&mut self.engine.plane, self.at))?, 0))
    }
}

impl Iterator for Route<'_, '_, '_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let (to, jumps) = self.next_landing()?;
        self.at = to;
        self.moves_left -= 1;
        self.budget_left -= u32::from(jumps);
        let kind = if jumps == 0 { MoveKind::Step } else { MoveKind::Jump };
        Some(Move { to, kind, budget_left: self.budget_left })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl ExactSizeIterator for Route<'_, '_, '_> {}

impl fmt::Debug for Route<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut route = f.debug_struct("Route");
        route.field("at", &self.at).field("moves_left", &self.moves_left).finish_non_exhaustive()
    }
}
