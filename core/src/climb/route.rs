//! Routes, by a backtrace through the parent that each record holds as a direction.

use core::fmt;

use super::flood::Flood;
use super::records::{Records, UNSEEN};
use crate::breadth_first::STEPS;
use crate::map::Heights;
use crate::{Cell, Move, MoveKind, Query};

/// The moves of a route, from [`Solver::route`](super::Solver::route). It borrows the solver.
pub struct Route<'a, M> {
    records: Records<'a, M>,
    at: Cell,
    moves_left: u32,
    budget_left: u32,
}

impl<'a, M: Heights> Route<'a, M> {
    pub(super) fn find(flood: &'a mut Flood<'_, M>, query: Query) -> Option<Self> {
        flood.start(query.from, query.budget);
        let note_parent = |records: &mut Records<'_, M>, cell, moves| {
            set_parent(records, cell, query.budget - (moves - 1))
        };
        let moves = flood.run_with(flood.size.index(query.to), u32::MAX, note_parent).moves()?;
        let mut records = flood.records();
        // Turn the directions round, so that they lead from the start.
        let (mut cell, mut back) = (query.to, records.payload(query.to));
        for _ in 0..moves {
            cell = neighbour(cell, back);
            let onward = back + 2;
            back = records.payload(cell);
            records.set_payload(cell, onward % 4);
        }
        Some(Self { records, at: query.from, moves_left: moves, budget_left: query.budget })
    }
}

fn neighbour(cell: Cell, direction: u8) -> Cell {
    cell.moved(STEPS[usize::from(direction) % STEPS.len()])
}

/// Points a new cell at its first neighbour that could have led to it, whichever one did.
///
/// A seen neighbour that can make the move now is exactly one level back. An earlier one, being
/// stronger, would have made it earlier, and neighbours never share a level.
fn set_parent(records: &mut Records<'_, impl Heights>, cell: Cell, strength: u32) {
    let height = records.height(cell);
    let leads_here = |&direction: &u8| {
        let from = neighbour(cell, direction);
        records.size.contains(from)
            && records.state(from) != UNSEEN
            && height.map(i64::from) <= Some(records.max_height(from, strength))
    };
    if let Some(direction) = (0..4).find(leads_here) {
        records.set_payload(cell, direction);
    }
}

impl<M: Heights> Iterator for Route<'_, M> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        self.budget_left -= 1;
        let from = self.at;
        self.at = neighbour(from, self.records.payload(from));
        let rises = self.records.height(self.at) > self.records.height(from);
        let kind = if rises { MoveKind::Climb } else { MoveKind::Step };
        Some(Move { to: self.at, kind, budget_left: self.budget_left })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl<M: Heights> ExactSizeIterator for Route<'_, M> {}

impl<M> fmt::Debug for Route<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut route = f.debug_struct("Route");
        route.field("at", &self.at).field("moves_left", &self.moves_left).finish_non_exhaustive()
    }
}
