//! Eight-way moves where every free cell costs the same: jump point search (Harabor and Grastien,
//! 2011), for moves that cut no corner and with jumps of bounded length.
//!
//! Any cheapest route can be rearranged to make its diagonals first, and to turn off a straight
//! line only just past a wall's corner. So a straight line has one way on, and is followed with no
//! queue and no write until there is such a corner.
//!
//! A cell that a ray passes over may be settled later, by a worse way, so a route cannot take any
//! settled cell on the line for the ray's source. Each cell notes which of its rays improved their
//! end. Where a ray ends does not depend on where on the line it begins, and a further source
//! cannot improve on a nearer one that was settled first. So the nearest with a note is the source.

use crate::rules::{DIAGONAL, Rules, STRAIGHT, across};
use crate::{Cell, Size};

/// A ray may raise the estimate by 1023, all that two bytes can tell. A step towards the goal's row
/// or column raises it by at most 41, and any other by at most 140.
const LONGEST_TOWARDS: u16 = 24;
const LONGEST_AWAY: u16 = 7;

/// Offers each cell worth queueing beyond `cell`, with the move to it and the cost from `cell`.
/// `arrival` is the move that reached `cell`, or `None` at the start. Moves are places in the
/// table of `Eight`, where even ones are straight and neighbours are 45° apart.
///
/// Returns a bit for each move whose offer was taken.
#[inline(always)]
pub fn cast(
    rules: &(impl Rules + ?Sized),
    size: Size,
    cell: Cell,
    arrival: Option<u8>,
    goal: Cell,
    mut offer: impl FnMut(u8, Cell, u32) -> bool,
) -> u8 {
    let is_free = |cell| size.contains(cell) && !rules.is_blocked(cell);
    let offset = |nth: u8| rules.moves().get(usize::from(nth % 8)).copied().unwrap_or_default();
    let is_free_at = |nth| is_free(across(cell, offset(nth), false));
    let mut ways: u8 = match arrival {
        None => u8::MAX,
        Some(nth) if nth % 2 == 1 => 0b1000_0011_u8.rotate_left(nth.into()),
        Some(nth) => {
            let right = if is_free_at(nth + 2) & !is_free_at(nth + 3) { 0b0000_0110 } else { 0 };
            let left = if is_free_at(nth + 6) & !is_free_at(nth + 5) { 0b1100_0000 } else { 0 };
            (1_u8 | right | left).rotate_left(nth.into())
        }
    };
    let mut improving = 0;
    while ways != 0 {
        let nth = ways.trailing_zeros() as u8;
        ways &= ways - 1;
        let end = match nth {
            0 => ray::<0, 1>(cell, goal, is_free),
            2 => ray::<1, 0>(cell, goal, is_free),
            4 => ray::<0, -1>(cell, goal, is_free),
            6 => ray::<-1, 0>(cell, goal, is_free),
            _ => (is_free_at(nth) && is_free_at(nth - 1) && is_free_at(nth + 1))
                .then(|| (across(cell, offset(nth), false), DIAGONAL)),
        };
        if let Some((end, cost)) = end {
            improving |= u8::from(offer(nth, end, cost)) << nth;
        }
    }
    improving
}

/// Where a straight line must stop, and its cost. `None` if it only runs into a wall.
#[inline(always)]
fn ray<const DOWN: i16, const RIGHT: i16>(
    mut cell: Cell,
    goal: Cell,
    is_free: impl Fn(Cell) -> bool,
) -> Option<(Cell, u32)> {
    let to_goal = DOWN * (goal.row.wrapping_sub(cell.row) as i16)
        + RIGHT * (goal.col.wrapping_sub(cell.col) as i16);
    // Stopping level with the goal also stops at the goal itself.
    let longest = match to_goal.unsigned_abs() {
        gap if to_goal > 0 => (gap - 1) % LONGEST_TOWARDS + 1,
        gap => LONGEST_AWAY - gap % LONGEST_AWAY,
    };
    let free_sides = |cell: Cell| {
        u8::from(is_free(cell.moved((RIGHT, DOWN))))
            | u8::from(is_free(cell.moved((-RIGHT, -DOWN)))) << 1
    };
    let (mut steps, mut before) = (0, free_sides(cell));
    while steps < longest {
        (cell, steps) = (cell.moved((DOWN, RIGHT)), steps + 1);
        if !is_free(cell) {
            return None;
        }
        let now = free_sides(cell);
        if now & !before != 0 {
            break;
        }
        before = now;
    }
    Some((cell, u32::from(steps) * STRAIGHT))
}
