//! Routes with no table of parents: flood from both ends to find a midpoint, and halve again.

use core::fmt;

use heapless::Vec;

use super::engine::Jump;
use super::plane::Plane;
use crate::chessboard::NO_JUMPS_LEFT;
use crate::{Cell, Move, MoveKind, Query};

/// A shortest route enters no cell twice, so it has under 2²⁶ moves, and halving keeps one leg
/// for each bit.
const MAX_LEGS: usize = 27;

/// A part of the route, from where the one before it ends. No way there has fewer moves within
/// these jumps, nor fewer jumps within these moves.
#[derive(Clone, Copy)]
struct Leg {
    to: Cell,
    moves: u32,
    jumps: u8,
}

/// The moves of a route, from [`Solver::route`](super::Solver::route).
///
/// It borrows the solver for `'s` and the scratch bytes for `'b`. `'a` is the solver's own lifetime.
pub struct Route<'s, 'a, 'b> {
    solver: &'s mut Jump<'a>,
    backward: Plane<'b>,
    /// The legs still to go, the next one last.
    legs: Vec<Leg, MAX_LEGS>,
    at: Cell,
    moves_left: u32,
    budget_left: u32,
}

impl<'s, 'a, 'b> Route<'s, 'a, 'b> {
    /// `solver` has just finished the level that reached the goal.
    pub(super) fn new(
        solver: &'s mut Jump<'a>,
        scratch: &'b mut [u8],
        query: Query,
        moves: u32,
    ) -> Self {
        let jumps = query.budget as u8 - jumps_left(&solver.plane, query.to);
        let mut legs = Vec::new();
        if moves > 0 {
            let _ = legs.push(Leg { to: query.to, moves, jumps });
        }
        let backward = solver.plane.blank_copy(scratch);
        Self {
            solver,
            backward,
            legs,
            at: query.from,
            moves_left: moves,
            budget_left: query.budget,
        }
    }

    /// The start of `leg`, as a shorter leg.
    fn first_part(&mut self, leg: Leg) -> Option<Leg> {
        let (from, to) = (self.at, leg.to);
        if leg.jumps == 0
            && leg.moves == from.steps_to(to)
            && (from.row == to.row || from.col == to.col)
        {
            // Only the straight line fits, so long corridors need no search.
            let step = (to.row.cmp(&from.row) as i16, to.col.cmp(&from.col) as i16);
            return Some(Leg { to: from.moved(step), moves: 1, jumps: 0 });
        }
        let Jump { plane: forward, flood, .. } = self.solver;
        let moves = leg.moves / 2;
        flood.start(forward, from, leg.jumps);
        flood.run(forward, None, moves);
        flood.start(&mut self.backward, to, leg.jumps);
        flood.run(&mut self.backward, None, leg.moves - moves);
        let midpoint = forward.meet(&self.backward, leg.jumps)?;
        Some(Leg { to: midpoint, moves, jumps: leg.jumps - jumps_left(forward, midpoint) })
    }
}

fn jumps_left(plane: &Plane<'_>, cell: Cell) -> u8 {
    plane.value(cell) - NO_JUMPS_LEFT
}

impl Iterator for Route<'_, '_, '_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let mut leg = self.legs.pop()?;
        while leg.moves > 1 {
            let first = self.first_part(leg)?;
            let rest =
                Leg { to: leg.to, moves: leg.moves - first.moves, jumps: leg.jumps - first.jumps };
            self.legs.push(rest).ok()?;
            leg = first;
        }
        self.at = leg.to;
        self.moves_left -= 1;
        self.budget_left -= u32::from(leg.jumps);
        let kind = if leg.jumps == 0 { MoveKind::Step } else { MoveKind::Jump };
        Some(Move { to: leg.to, kind, budget_left: self.budget_left })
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
