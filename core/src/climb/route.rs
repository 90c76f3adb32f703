//! Routes, kept as one direction per cell beside the search state.

use super::field::{Field, STEPS, UNSEEN};
use super::flood::Flood;
use crate::map::Heights;
use crate::{Cell, Move, MoveKind, Query};

pub struct Route<'a, M> {
    field: Field<'a, M>,
    at: Cell,
    moves_left: u32,
    budget_left: u32,
}

impl<'a, M: Heights> Route<'a, M> {
    pub fn find(flood: &'a mut Flood<'_, M>, query: Query) -> Option<Self> {
        flood.start(query.from, query.budget);
        let note_way_back = |field: &mut Field<'_, M>, cell, moves| {
            point_back(field, cell, query.budget - (moves - 1))
        };
        let moves = flood.run_with(Some(query.to), u32::MAX, note_way_back).moves()?;
        let mut field = flood.field();
        // Turn the directions round, so that they lead from the start.
        let (mut cell, mut back) = (query.to, field.payload(query.to));
        for _ in 0..moves {
            cell = neighbour(cell, back);
            let onward = back + 2;
            back = field.payload(cell);
            field.set_payload(cell, onward % 4);
        }
        Some(Self { field, at: query.from, moves_left: moves, budget_left: query.budget })
    }
}

fn neighbour(cell: Cell, direction: u8) -> Cell {
    cell.moved(STEPS[usize::from(direction) % STEPS.len()])
}

/// Points a new cell at its first neighbour that could have led to it, whichever one did.
///
/// A seen neighbour that can make the move now is exactly one level back. An earlier one, being
/// stronger, would have made it earlier, and neighbours never share a level.
fn point_back(field: &mut Field<'_, impl Heights>, cell: Cell, strength: u32) {
    let height = field.height(cell);
    let leads_here = |&direction: &u8| {
        let from = neighbour(cell, direction);
        field.size.contains(from)
            && field.state(from) != UNSEEN
            && height.map(i64::from) <= Some(field.ceiling(from, strength))
    };
    if let Some(direction) = (0..4).find(leads_here) {
        field.set_payload(cell, direction);
    }
}

impl<M: Heights> Iterator for Route<'_, M> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        self.budget_left -= 1;
        let from = self.at;
        self.at = neighbour(from, self.field.payload(from));
        let rises = self.field.height(self.at) > self.field.height(from);
        let kind = if rises { MoveKind::Climb } else { MoveKind::Step };
        Some(Move { to: self.at, kind, budget_left: self.budget_left })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl<M: Heights> ExactSizeIterator for Route<'_, M> {}
