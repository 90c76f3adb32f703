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
    pub fn fewest_moves(self, from: Cell, to: Cell) -> u32 {
        let moves = gaps(from, to).into_iter().zip(self.0);
        moves.fold(0, |most, (gap, heuristic)| gap.div_ceil(heuristic.max(1)).max(most))
    }

    /// Whether each of `moves` moves must cover all that it can in one of the three ways. Then a
    /// cell's place tells which move lands on it.
    pub fn is_stretched(self, from: Cell, to: Cell, moves: u32) -> bool {
        let mut ways = gaps(from, to).into_iter().zip(self.0);
        moves < FAR && ways.any(|(gap, heuristic)| gap > 0 && gap == moves * heuristic)
    }
}
