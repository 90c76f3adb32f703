//! The usual ways to move, over any ground.

use super::contract::{Offset, Rules};
use super::ground::Ground;
use super::structure::{Structure, Terrain, TerrainCosts, TwoWayMoves};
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

/// One of the usual ways to move, for a program that picks it at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Movement {
    /// As [`Four`].
    Four,
    /// As [`Eight`].
    Eight,
    /// As [`CutCorners`].
    CutCorners,
    /// As [`King`].
    King,
    /// As [`Knight`].
    Knight,
    /// As [`Hex`].
    Hex,
}

/// The rules of any [`Movement`], over some ground. A program that lets its user choose then links one
/// copy of a search, and not six. That copy is a little slower.
///
/// ```
/// use gridhop_core::Cell;
/// use gridhop_core::rules::{AnyMoves, DIAGONAL, Movement, Rules};
///
/// let diagonal = |movement| AnyMoves(movement, [[0, 1], [0, 0]]).cost(Cell::new(0, 0), Cell::new(1, 1));
/// assert_eq!([Movement::Eight, Movement::CutCorners].map(diagonal), [None, Some(DIAGONAL)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnyMoves<G>(pub Movement, pub G);

impl Movement {
    /// Its table of moves.
    #[inline]
    pub const fn moves(self) -> &'static [Offset] {
        match self {
            Self::Four => &STEPS,
            Self::Eight | Self::CutCorners | Self::King => &KING_MOVES,
            Self::Knight => &KNIGHT_MOVES,
            Self::Hex => &HEX_MOVES,
        }
    }

    /// Whether a step's cost is multiplied by [`STRAIGHT`], and a diagonal's by [`DIAGONAL`].
    #[inline]
    pub const fn has_long_diagonals(self) -> bool {
        matches!(self, Self::Eight | Self::CutCorners)
    }

    /// What a step's cost is multiplied by, and any other move's.
    #[inline]
    pub(crate) const fn lengths(self) -> (u32, u32) {
        if self.has_long_diagonals() { (STRAIGHT, DIAGONAL) } else { (1, 1) }
    }

    /// No route between two cells is shorter, even with nothing in its way.
    #[inline]
    pub(crate) fn distance(self, from: Cell, to: Cell) -> u32 {
        let [rows, cols] = from.gaps_to(to);
        let (long, short) = (rows.max(cols), rows.min(cols));
        match self {
            Self::Four => rows + cols,
            // The octile distance.
            Self::Eight | Self::CutCorners => long * STRAIGHT + short * (DIAGONAL - STRAIGHT),
            Self::King => long,
            Self::Knight => long.div_ceil(2).max((long + short).div_ceil(3)),
            Self::Hex => {
                let third_axis = |cell: Cell| cell.row.wrapping_add(cell.col);
                long.max(third_axis(from).abs_diff(third_axis(to)).into())
            }
        }
    }
}

/// Implements [`Rules`] for a type, given how to get its movement and its ground.
macro_rules! rules_of_movement {
    ($type:ident, |$self:ident| $movement:expr, $ground:expr) => {
        impl<G: Ground> Rules for $type<G> {
            #[inline]
            fn size(&$self) -> Size {
                $ground.extent()
            }

            #[inline]
            fn moves(&$self) -> &[Offset] {
                $movement.moves()
            }

            #[inline]
            fn cost(&$self, from: Cell, to: Cell) -> Option<u32> {
                let (cost, (step, other)) = (u32::from($ground.entry_cost(to)?), $movement.lengths());
                if from.row == to.row || from.col == to.col {
                    return Some(cost * step);
                } else if $self.minds_corners() {
                    $ground.entry_cost(Cell::new(from.row, to.col))?;
                    $ground.entry_cost(Cell::new(to.row, from.col))?;
                }
                Some(cost * other)
            }

            #[inline]
            fn max_cost(&$self) -> u32 {
                u32::from(*$ground.entry_costs().end()) * $movement.lengths().1
            }

            #[inline]
            fn lower_bound(&$self, from: Cell, to: Cell) -> u32 {
                // A lower cost for each cell gives a lower bound too, and this one cannot overflow.
                const MOST: u32 = u32::MAX / (2 * crate::MAX_SIDE as u32 * DIAGONAL);
                let least = u32::from(*$ground.entry_costs().start());
                let least = if $movement.has_long_diagonals() { least.min(MOST) } else { least };
                least.wrapping_mul($movement.distance(from, to))
            }

            #[inline]
            fn is_blocked(&$self, cell: Cell) -> bool {
                $ground.entry_cost(cell).is_none()
            }

            #[inline]
            fn region(&$self, cell: Cell) -> u32 {
                match $movement {
                    Movement::Knight => 0,
                    Movement::Four | Movement::Eight => $ground.region_of(cell, false),
                    _ => $ground.region_of(cell, true),
                }
            }

            #[inline]
            fn edits(&$self) -> u32 {
                $ground.edit_count()
            }

            #[inline]
            fn minds_corners(&$self) -> bool {
                $movement == Movement::Eight
            }

            #[inline]
            fn has_long_diagonals(&$self) -> bool {
                $movement.has_long_diagonals()
            }

            #[inline]
            fn structure(&$self) -> Structure<'_> {
                let (step, other) = $movement.lengths();
                match ($movement, $ground.entry_costs().into_inner()) {
                    (_, (0, _)) => Structure::Any,
                    (Movement::Four, (1, 1)) => Structure::PlainFour($ground.prepared_form()),
                    (Movement::Eight, (1, 1)) => Structure::PlainEight($ground.prepared_form()),
                    (Movement::CutCorners, (1, 1)) => {
                        Structure::PlainCutCorners($ground.prepared_form())
                    }
                    (_, (least, _)) => Structure::TwoWay(TwoWayMoves {
                        least_cost: u32::from(least) * step,
                        max_delta_h: u32::from(least) * other,
                    }),
                }
            }

            #[inline]
            fn terrain(&$self) -> Option<Terrain> {
                let (movement, (least_cost, most_cost)) = ($movement, $ground.entry_costs().into_inner());
                let terrain = Terrain { movement, least_cost, most_cost };
                (least_cost > 0 && !matches!(movement, Movement::Knight | Movement::Hex)).then_some(terrain)
            }

            #[inline]
            fn terrain_costs(&$self, corner: Cell) -> TerrainCosts {
                $ground.square_costs(corner)
            }
        }
    };
}

rules_of_movement!(AnyMoves, |self| self.0, self.1);
rules_of_movement!(Four, |self| Movement::Four, self.0);
rules_of_movement!(Eight, |self| Movement::Eight, self.0);
rules_of_movement!(CutCorners, |self| Movement::CutCorners, self.0);
rules_of_movement!(King, |self| Movement::King, self.0);
rules_of_movement!(Knight, |self| Movement::Knight, self.0);
rules_of_movement!(Hex, |self| Movement::Hex, self.0);
