//! What moves could do if there were no walls.

use crate::Cell;

/// No route between two cells has fewer moves.
pub fn lower_bound(from: Cell, to: Cell, jumps: u8) -> u32 {
    // Every move changes the colour of the square.
    let mut moves = from.steps_to(to) % 2;
    while !within_reach(from, to, moves, jumps) {
        moves += 2;
    }
    moves
}

#[inline]
pub fn within_reach(from: Cell, to: Cell, moves: u32, jumps: u8) -> bool {
    fewest_jumps(from, to, moves) <= moves.min(jumps.into())
}

/// No walk of `moves` moves between two cells has fewer jumps. Over a step, a jump gains at most 2
/// on both axes together, and at most 1 on either.
#[inline]
pub fn fewest_jumps(from: Cell, to: Cell, moves: u32) -> u32 {
    let (rows, cols) = (u32::from(from.row.abs_diff(to.row)), u32::from(from.col.abs_diff(to.col)));
    (rows + cols).saturating_sub(moves).div_ceil(2).max(rows.max(cols).saturating_sub(moves))
}

/// Moves along the goal's longer axis, across it, and the jumps that they spend. The four at the end
/// only fill a vector, and are never affordable.
struct Order {
    along: [i16; 16],
    across: [i16; 16],
    jumps: [i16; 16],
}

// Most direct first.
const STEPS_FIRST: Order = Order {
    along: [1, 0, 2, 1, 2, -1, 0, -1, 1, -2, -1, -2, 0, 0, 0, 0],
    across: [0, 1, 1, 2, -1, 2, -1, 0, -2, 1, -2, -1, 0, 0, 0, 0],
    jumps: [0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 256, 256, 256, 256],
};
const JUMPS_FIRST: Order = Order {
    along: [2, 1, 2, 1, 0, -1, 0, -1, 1, -2, -1, -2, 0, 0, 0, 0],
    across: [1, 2, -1, 0, 1, 2, -1, 0, -2, 1, -2, -1, 0, 0, 0, 0],
    jumps: [1, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 256, 256, 256, 256],
};

/// The twelve moves from a cell, in the order that a depth-first search for a goal should try them.
pub struct Heading {
    cell: Cell,
    order: &'static Order,
    down: i16,
    right: i16,
    moves: u32,
    jumps: u8,
}

impl Heading {
    #[inline]
    pub fn new(cell: Cell, to: Cell, moves: u32, jumps: u8) -> Self {
        // Keep jumps for the walls ahead, but not so long that the end must be all jumps.
        let order = if 3 * u32::from(jumps) > moves { &JUMPS_FIRST } else { &STEPS_FIRST };
        let (down, right) =
            (to.row.wrapping_sub(cell.row) as i16, to.col.wrapping_sub(cell.col) as i16);
        Self { cell, order, down, right, moves, jumps }
    }

    /// Where a move lands, perhaps off the map, and the jumps that it spends.
    #[inline]
    pub fn nth(&self, nth: usize) -> (Cell, u8) {
        let Order { along, across, jumps } = self.order;
        let (along, across) = (along[nth % 16], across[nth % 16]);
        let (rows, cols) =
            if self.down.abs() > self.right.abs() { (along, across) } else { (across, along) };
        let towards = |gap: i16, by: i16| if gap < 0 { -by } else { by };
        (
            self.cell.moved((towards(self.down, rows), towards(self.right, cols))),
            jumps[nth % 16] as u8,
        )
    }

    /// A bit for each move after which the goal is [`within_reach`]. There must be from 1 to 2¹⁴ moves.
    #[inline]
    pub fn promising(&self) -> u16 {
        let (rows, cols) = (self.down.abs(), self.right.abs());
        let (longer, shorter, moves) = (rows.max(cols), rows.min(cols), self.moves as i16 - 1);
        (0..16).fold(0, |bits, nth| {
            let jumps = moves.min(i16::from(self.jumps) - self.order.jumps[nth]);
            let along = (longer - self.order.along[nth]).abs();
            let across = (shorter - self.order.across[nth]).abs();
            let fits = jumps >= 0
                && along + across <= moves + 2 * jumps
                && along.max(across) <= moves + jumps;
            bits | if fits { 1 << nth } else { 0 }
        })
    }
}
