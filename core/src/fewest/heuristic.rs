//! The heuristic h: the fewest moves between two cells if nothing is in the way.

use crate::Cell;
use crate::rules::Offset;

/// The most that one move covers: in rows, in columns, and in both together.
#[derive(Clone, Copy, Default)]
pub struct Heuristic([u32; 3]);

/// No two cells are more moves apart, by any bound here.
const FAR: u32 = 1 << 14;

#[inline]
fn gaps(from: Cell, to: Cell) -> [u32; 3] {
    let (rows, cols) = (u32::from(from.row.abs_diff(to.row)), u32::from(from.col.abs_diff(to.col)));
    [rows, cols, rows + cols]
}

impl Heuristic {
    #[inline]
    pub fn of(moves: &[Offset]) -> Self {
        moves.iter().fold(Self::default(), |Self([rows, cols, both]), &(down, right)| {
            let (down, right) = (u32::from(down.unsigned_abs()), u32::from(right.unsigned_abs()));
            Self([rows.max(down), cols.max(right), both.max(down + right)])
        })
    }

    /// False only if `moves` moves cannot lead from one cell to the other.
    #[inline]
    pub fn allows(self, from: Cell, to: Cell, moves: u32) -> bool {
        let ([rows, cols, both], moves) = (gaps(from, to), moves.min(FAR));
        (rows <= moves * self.0[0]) & (cols <= moves * self.0[1]) & (both <= moves * self.0[2])
    }

    /// No route between two cells has fewer moves.
    #[inline]
    pub fn fewest_moves(self, from: Cell, to: Cell) -> u32 {
        let moves = gaps(from, to).into_iter().zip(self.0);
        moves.fold(0, |most, (gap, heuristic)| gap.div_ceil(heuristic.max(1)).max(most))
    }
}

/// The places in [`STEPS`](crate::rules::STEPS) of the vertical step and the horizontal one that lead
/// towards `to`.
#[inline]
pub fn steps_towards(from: Cell, to: Cell) -> [u8; 2] {
    [if to.row < from.row { 3 } else { 1 }, if to.col < from.col { 2 } else { 0 }]
}
