//! A short depth-first look for a route that is as short as any could be with no walls at all.
//! Finding one settles the distance. Not finding one shows nothing.

use super::plane::Plane;
use crate::Cell;
use crate::chessboard::NO_JUMPS_LEFT;
use crate::queue::{QueueView, push_forgetting};

/// Moves as (along, across) the goal's longer axis, most direct first. Only these can keep to the
/// bound for long.
const STEPS_FIRST: [(i8, i8); 8] =
    [(1, 0), (0, 1), (2, 1), (1, 2), (2, -1), (-1, 2), (0, -1), (-1, 0)];
const JUMPS_FIRST: [(i8, i8); 8] =
    [(2, 1), (1, 2), (2, -1), (1, 0), (0, 1), (-1, 2), (0, -1), (-1, 0)];

/// No route between two cells has fewer moves.
pub fn lower_bound(from: Cell, to: Cell, jumps: u8) -> u32 {
    // Every move changes the colour of the square.
    let mut moves = from.steps_to(to) % 2;
    while !within_reach(from, to, moves, jumps) {
        moves += 2;
    }
    moves
}

/// Over a step, a jump gains at most 2 on both axes together, and at most 1 on either.
fn within_reach(from: Cell, to: Cell, moves: u32, jumps: u8) -> bool {
    let (rows, cols) = (u32::from(from.row.abs_diff(to.row)), u32::from(from.col.abs_diff(to.col)));
    let jumps = moves.min(jumps.into());
    rows + cols <= moves + 2 * jumps && rows.max(cols) <= moves + jumps
}

/// Whether it came upon a route of at most `moves` moves.
pub fn finds_route(
    plane: &mut Plane<'_>,
    trail: &mut QueueView,
    from: Cell,
    to: Cell,
    jumps: u8,
    mut moves: u32,
    tries_per_move: u32,
) -> bool {
    plane.restart(from, jumps);
    plane.moves = moves;
    trail.clear();
    let mut here = from;
    for _ in 0..=tries_per_move * moves {
        if here == to {
            return true;
        }
        if let Some(next) = next_move(plane, here, to, moves) {
            push_forgetting(trail, here.pack());
            here = next;
            moves -= 1;
        } else if let Some(previous) = trail.pop_back() {
            here = Cell::unpack(previous);
            moves += 1;
        } else {
            break;
        }
    }
    false
}

/// Marks the cell that it picks, so that going back never tries it again.
fn next_move(plane: &mut Plane<'_>, cell: Cell, to: Cell, moves: u32) -> Option<Cell> {
    let jumps = plane.value(cell) - NO_JUMPS_LEFT;
    let moves_after = moves.checked_sub(1)?;
    let down = if to.row < cell.row { -1 } else { 1 };
    let right = if to.col < cell.col { -1 } else { 1 };
    let rows_are_longer = cell.row.abs_diff(to.row) > cell.col.abs_diff(to.col);
    // Keep jumps for the walls ahead, but not so long that the end must be all jumps.
    let order = if 3 * u32::from(jumps) > moves { &JUMPS_FIRST } else { &STEPS_FIRST };
    order.iter().find_map(|&(along, across)| {
        let jumps = jumps.checked_sub(u8::from(along * across != 0))?;
        let (rows, cols) = if rows_are_longer { (along, across) } else { (across, along) };
        let next = cell.moved((i16::from(rows) * down, i16::from(cols) * right));
        (plane.layout.size.contains(next)
            && within_reach(next, to, moves_after, jumps)
            && plane.improve(next, NO_JUMPS_LEFT + jumps))
        .then_some(next)
    })
}
