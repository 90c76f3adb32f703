//! A short depth-first look for a route that is as short as any could be with no walls at all.
//! Finding one settles the distance. Not finding one shows nothing.

use super::bound::{Heading, within_reach};
use super::plane::Plane;
use crate::Cell;
use crate::chessboard::NO_JUMPS_LEFT;
use crate::queue::{QueueView, push_forgetting};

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
    let heading = Heading::new(cell, to, moves, jumps);
    // Only the most direct moves can keep to the bound for long.
    (0..8).find_map(|nth| {
        let (next, spent) = heading.nth(nth);
        let jumps = jumps.checked_sub(spent)?;
        (plane.layout.size.contains(next)
            && within_reach(next, to, moves_after, jumps)
            && plane.improve(next, NO_JUMPS_LEFT + jumps))
        .then_some(next)
    })
}
