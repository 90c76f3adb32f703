//! The usual ways to move, over any ground.

use super::contract::{Offset, Rules, Shape};
use super::ground::Ground;
use crate::{Cell, Size};

/// The four steps: right, down, left and up.
pub const STEPS: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// A chess knight's eight jumps.
pub const KNIGHT_MOVES: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// The four steps and then the four diagonals, so that of two equal moves a route takes the step.
pub const KING_MOVES: [Offset; 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
/// The six neighbours of a hexagon, in axial coordinates.
pub const HEX_MOVES: [Offset; 6] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)];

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

/// As [`Eight`], but a diagonal needs only its landing cell to be free.
#[derive(Clone, Copy, Debug)]
pub struct CutCorners<G>(pub G);

/// The [`HEX_MOVES`] on a map of hexagons in axial coordinates, where each row lies half a cell
/// further right than the one above. A move costs what its landing cell costs.
#[derive(Clone, Copy, Debug)]
pub struct Hex<G>(pub G);

/// Steps and diagonals alike cost what the landing cell costs. Only that cell must be free.
#[derive(Clone, Copy, Debug)]
pub struct King<G>(pub G);

/// A chess knight's jumps, which pass over walls. A move costs what its landing cell costs.
#[derive(Clone, Copy, Debug)]
pub struct Knight<G>(pub G);

/// The longer and the shorter side of the way between two cells.
#[inline(always)]
fn sides(from: Cell, to: Cell) -> (u32, u32) {
    let [rows, cols] = from.gaps_to(to);
    (rows.max(cols), rows.min(cols))
}

/// The length of the shortest way by steps and diagonals, with nothing in it.
#[inline(always)]
pub fn octile(from: Cell, to: Cell) -> u32 {
    let (long, short) = sides(from, to);
    long * STRAIGHT + short * (DIAGONAL - STRAIGHT)
}

#[inline(always)]
fn knight_moves(from: Cell, to: Cell) -> u32 {
    let (long, short) = sides(from, to);
    long.div_ceil(2).max((long + short).div_ceil(3))
}

#[inline(always)]
fn hex_moves(from: Cell, to: Cell) -> u32 {
    sides(from, to)
        .0
        .max(from.row.wrapping_add(from.col).abs_diff(to.row.wrapping_add(to.col)).into())
}

/// A form is its moves, the `lengths` of a step and of any other move, the `distance` with nothing
/// in the way, and its shape where every free cell costs 1.
macro_rules! form {
    ($form:ident {
        moves: $moves:expr,
        lengths: $lengths:expr,
        distance: $distance:expr,
        minds_corners: $minds_corners:expr,
        plain: $plain:expr $(,)?
    }) => {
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
            fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
                let cost = u32::from(self.0.entry_cost(to)?);
                if from.row == to.row || from.col == to.col {
                    return Some(cost * $lengths[0]);
                } else if $minds_corners {
                    self.0.entry_cost(Cell::new(from.row, to.col))?;
                    self.0.entry_cost(Cell::new(to.row, from.col))?;
                }
                Some(cost * $lengths[1])
            }

            #[inline(always)]
            fn max_cost(&self) -> u32 {
                u32::from(*self.0.entry_costs().end()) * $lengths[1]
            }

            #[inline(always)]
            fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
                // A lower rate is a bound too, and this one cannot overflow.
                let most = u32::MAX / (2 * crate::MAX_SIDE as u32 * $lengths[1]);
                u32::from(*self.0.entry_costs().start()).min(most).wrapping_mul($distance(from, to))
            }

            #[inline(always)]
            fn is_blocked(&self, cell: Cell) -> bool {
                self.0.entry_cost(cell).is_none()
            }

            #[inline(always)]
            fn shape(&self) -> Shape<'_> {
                match self.0.entry_costs().into_inner() {
                    (0, _) => Shape::Any,
                    (1, 1) => $plain(self.0.prepared_walls()),
                    (least, _) if $moves.len() == STEPS.len() => {
                        Shape::FourOverCosts { least: least.into() }
                    }
                    (least, _) => Shape::TwoWay { least: u32::from(least) * $lengths[0] },
                }
            }

            #[inline(always)]
            fn minds_corners(&self) -> bool {
                $minds_corners
            }
        }
    };
}

form!(Four {
    moves: STEPS,
    lengths: [1, 1],
    distance: Cell::steps_to,
    minds_corners: false,
    plain: Shape::PlainFour,
});
form!(Eight {
    moves: KING_MOVES,
    lengths: [STRAIGHT, DIAGONAL],
    distance: octile,
    minds_corners: true,
    plain: Shape::PlainEight,
});
form!(CutCorners {
    moves: KING_MOVES,
    lengths: [STRAIGHT, DIAGONAL],
    distance: octile,
    minds_corners: false,
    plain: |_| Shape::TwoWay { least: STRAIGHT },
});
form!(King {
    moves: KING_MOVES,
    lengths: [1, 1],
    distance: |from, to| sides(from, to).0,
    minds_corners: false,
    plain: |_| Shape::TwoWay { least: 1 },
});
form!(Knight {
    moves: KNIGHT_MOVES,
    lengths: [1, 1],
    distance: knight_moves,
    minds_corners: false,
    plain: |_| Shape::TwoWay { least: 1 },
});
form!(Hex {
    moves: HEX_MOVES,
    lengths: [1, 1],
    distance: hex_moves,
    minds_corners: false,
    plain: |_| Shape::TwoWay { least: 1 },
});
