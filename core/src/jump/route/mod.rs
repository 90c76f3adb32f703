//! Routes with no table of parents: split the route at its midpoint, and each half again.
//!
//! That rule fixes the choice among equally short routes. `meet` can split any leg. `direct` and
//! `steps` find the same midpoints sooner, for the legs that suit them.

mod direct;
mod leg;
mod meet;
mod steps;

use core::fmt;

use heapless::Vec;

use self::leg::{Leg, Midpoint};
use self::steps::{Known, Stamp};
use super::engine::Jump;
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

impl<'s, 'a, 'b> Route<'s, 'a, 'b> {
    pub(super) fn find(
        engine: &'s mut Jump<'a>,
        scratch: &'b mut [u8],
        query: Query,
    ) -> Option<Self> {
        let (Query { from, to, budget }, legs) = (query, Vec::new());
        let mut route =
            Self { engine, scratch, legs, traced: 0, at: from, moves_left: 0, budget_left: budget };
        if budget == 0 || from == to {
            route.moves_left = route.search_steps(to)?;
        } else {
            let Self { engine, scratch, .. } = &mut route;
            let leg = direct::whole(&engine.plane, scratch, from, to, budget as u8)
                .or_else(|| meet::whole(engine, from, to, budget as u8))?;
            route.moves_left = leg.moves;
            route.push(Waiting { to, moves: leg.moves, jumps: leg.jumps, stamp: None })?;
        }
        Some(route)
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

    /// Works on the next leg, which has several moves.
    fn refine(&mut self, next: Waiting) -> Option<()> {
        match next.stamp {
            Some(stamp) if next.moves == self.at.steps_to(next.to) => {
                let is_traced =
                    steps::trace(&mut self.engine.plane, self.at, next.to, stamp, u32::MAX);
                debug_assert!(is_traced);
                self.traced = next.moves;
                Some(())
            }
            None if next.jumps == 0 => self.search_steps(next.to).map(drop),
            _ => self.split(next),
        }
    }

    fn split(&mut self, Waiting { to, moves, jumps, stamp }: Waiting) -> Option<()> {
        let leg = Leg { from: self.at, to, moves, jumps };
        let stamped =
            stamp.and_then(|stamp| steps::midpoint(self.engine, self.scratch, leg, stamp));
        let (midpoint, stamp) = if let Some(cell) = stamped {
            (Midpoint { cell, jumps: 0 }, stamp.map(|stamp| stamp + 1))
        } else {
            if stamp.is_some() {
                // These searches overwrite what the stamps rest on.
                self.legs.iter_mut().for_each(|leg| leg.stamp = None);
            }
            let midpoint = direct::midpoint(&self.engine.plane, self.scratch, leg)
                .or_else(|| meet::midpoint(self.engine, self.scratch, leg));
            (midpoint?, None)
        };
        let (before, after) = leg.halves();
        self.push(Waiting { to, moves: after, jumps: jumps - midpoint.jumps, stamp })?;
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
            self.refine(next).never_misses()?;
        }
        self.traced -= 1;
        Some((steps::follow(&mut self.engine.plane, self.at)?, 0))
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
