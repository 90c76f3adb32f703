//! The usual ways to move, over any ground.

use super::contract::{Form, Offset, Rules};
use super::ground::Ground;
use crate::{Cell, Size};

/// The four steps: right, down, left and up.
pub const STEPS: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// A chess knight's eight jumps.
pub const KNIGHT_MOVES: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// Clockwise from the right, so that each diagonal stands between its two steps.
const COMPASS: [Offset; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// What [`Eight`] multiplies a step's cost by. Divide a total by this for a length in cells.
pub const STRAIGHT: u32 = 70;
/// What [`Eight`] multiplies a diagonal's cost by. It is √2 times [`STRAIGHT`], within 0.006%.
pub const DIAGONAL: u32 = 99;

/// Steps up, down, left and right. A move costs what its landing cell costs.
#[derive(Clone, Copy, Debug)]
pub struct Four<G>(pub G);

/// Steps and diagonals, by their true lengths: a move costs what its landing cell costs, times
/// [`STRAIGHT`] or [`DIAGONAL`]. A diagonal cuts no corner, so neither cell beside it may be a wall.
#[derive(Clone, Copy, Debug)]
pub struct Eight<G>(pub G);

/// Steps and diagonals alike cost what the landing cell costs. Only that cell must be free.
#[derive(Clone, Copy, Debug)]
pub struct King<G>(pub G);

/// A chess knight's jumps, which pass over walls. A move costs what its landing cell costs.
#[derive(Clone, Copy, Debug)]
pub struct Knight<G>(pub G);

/// The longer and the shorter side of the way between two cells.
#[inline(always)]
fn sides(from: Cell, to: Cell) -> (u32, u32) {
    let (rows, cols) = (u32::from(from.row.abs_diff(to.row)), u32::from(from.col.abs_diff(to.col)));
    (rows.max(cols), rows.min(cols))
}

#[inline(always)]
fn least_cost(ground: &impl Ground) -> u32 {
    (*ground.entry_costs().start()).into()
}

#[inline(always)]
fn greatest_cost(ground: &impl Ground) -> u32 {
    (*ground.entry_costs().end()).into()
}

/// The forms in which only the landing cell counts differ in their moves and their fewest moves.
macro_rules! rules_by_landing_cell {
    ($form:ident, $moves:expr, $fewest_moves:expr) => {
        impl<G: Ground> Rules for $form<G> {
            #[inline(always)]
            fn size(&self) -> Size {
                self.0.extent()
            }

            #[inline(always)]
            fn moves(&self) -> &[Offset] {
                &$moves
            }

            #[inline(always)]
            fn cost(&self, _: Cell, to: Cell) -> Option<u32> {
                self.0.entry_cost(to).map(u32::from)
            }

            #[inline(always)]
            fn max_cost(&self) -> u32 {
                greatest_cost(&self.0)
            }

            #[inline(always)]
            fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
                least_cost(&self.0) * $fewest_moves(from, to)
            }

            #[inline(always)]
            fn is_blocked(&self, cell: Cell) -> bool {
                self.0.entry_cost(cell).is_none()
            }

            #[inline(always)]
            fn form(&self) -> Form {
                match (self.moves().len(), *self.0.entry_costs().start()) {
                    (4, least @ 1..) => Form::Steps { least },
                    _ => Form::Custom,
                }
            }
        }
    };
}

rules_by_landing_cell!(Four, STEPS, Cell::steps_to);
rules_by_landing_cell!(King, COMPASS, |from, to| sides(from, to).0);
rules_by_landing_cell!(Knight, KNIGHT_MOVES, |from, to| {
    let (long, short) = sides(from, to);
    long.div_ceil(2).max((long + short).div_ceil(3))
});

impl<G: Ground> Rules for Eight<G> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.0.extent()
    }

    #[inline(always)]
    fn moves(&self) -> &[Offset] {
        &COMPASS
    }

    #[inline(always)]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let cost = u32::from(self.0.entry_cost(to)?);
        if from.row == to.row || from.col == to.col {
            return Some(cost * STRAIGHT);
        }
        self.0.entry_cost(Cell::new(from.row, to.col))?;
        self.0.entry_cost(Cell::new(to.row, from.col))?;
        Some(cost * DIAGONAL)
    }

    #[inline(always)]
    fn max_cost(&self) -> u32 {
        greatest_cost(&self.0) * DIAGONAL
    }

    #[inline(always)]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let (long, short) = sides(from, to);
        least_cost(&self.0).saturating_mul(long * STRAIGHT + short * (DIAGONAL - STRAIGHT))
    }

    #[inline(always)]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.0.entry_cost(cell).is_none()
    }

    #[inline(always)]
    fn form(&self) -> Form {
        if self.0.entry_costs() == (1..=1) { Form::PlainEight } else { Form::Custom }
    }
}
