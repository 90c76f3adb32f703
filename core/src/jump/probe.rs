//! A short depth-first look for a route that is as short as any could be with no walls at all.
//! Finding one settles the distance. Not finding one shows nothing.

use super::plane::{NO_JUMPS_LEFT, Plane, improves};
use crate::Cell;
use crate::queue::{Entry, QueueView, push_forgetting};

/// How many cells the probe may try for each move of the route.
const TRIES_PER_MOVE: u32 = 4;

/// Moves as (along, across) the goal's longer axis, most direct first. Only these can keep to the
/// bound for long.
const STEPS_FIRST: [(i8, i8); 8] =
    [(1, 0), (0, 1), (2, 1), (1, 2), (2, -1), (-1, 2), (0, -1), (-1, 0)];
const JUMPS_FIRST: [(i8, i8); 8] =
    [(2, 1), (1, 2), (2, -1), (1, 0), (0, 1), (-1, 2), (0, -1), (-1, 0)];

/// No route between two cells has fewer moves.
pub fn lower_bound(from: Cell, to: Cell, jumps: u8) -> u32 {
    let (both, longer) = gaps(from, to);
    let jumps = u32::from(jumps);
    let by_both = both.saturating_sub(2 * jumps).max(both.div_ceil(3));
    let by_longer = longer.saturating_sub(jumps).max(longer.div_ceil(2));
    let bound = by_both.max(by_longer);
    // Every move changes the colour of the square.
    bound + (bound + both) % 2
}

/// The gap along both axes together, which a jump closes by 3 at most, and along the longer one,
/// which it closes by 2.
fn gaps(from: Cell, to: Cell) -> (u32, u32) {
    (from.steps_to(to), u32::from(from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))))
}

fn within_reach(from: Cell, to: Cell, moves: u32, jumps: u8) -> bool {
    let (both, longer) = gaps(from, to);
    let jumps = moves.min(jumps.into());
    both <= moves + 2 * jumps && longer <= moves + jumps
}

/// Whether it came upon a route of at most `moves` moves.
pub fn finds_route(
    plane: &mut Plane<'_>,
    trail: &mut QueueView,
    from: Cell,
    to: Cell,
    jumps: u8,
    mut moves: u32,
) -> bool {
    plane.restart(from, NO_JUMPS_LEFT + jumps);
    trail.clear();
    let mut here = Entry::at(from, jumps);
    for _ in 0..=TRIES_PER_MOVE * moves {
        if here.cell() == to {
            return true;
        }
        if let Some(next) = next_move(plane, here, to, moves) {
            plane.write(next.cell(), NO_JUMPS_LEFT + next.value);
            push_forgetting(trail, here);
            here = next;
            moves -= 1;
        } else if let Some(previous) = trail.pop_back() {
            here = previous;
            moves += 1;
        } else {
            break;
        }
    }
    false
}

fn next_move(plane: &Plane<'_>, here: Entry, to: Cell, moves: u32) -> Option<Entry> {
    let (cell, jumps) = (here.cell(), here.value);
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
            && improves(NO_JUMPS_LEFT + jumps, plane.value(next))
            && within_reach(next, to, moves_after, jumps))
        .then(|| Entry::at(next, jumps))
    })
}
