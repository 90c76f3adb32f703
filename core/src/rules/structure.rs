//! What the ready-made rules tell the engines about themselves, so that a faster one can be chosen.
//!
//! An engine may go by a structure and never ask for a move's cost. Rules that wrap others and change a
//! reply would then be searched wrongly if they passed the structure on, so it is no part of the API.
//! Users' rules have none, unless they are wrapped in [`TwoWay`](super::TwoWay).

use super::forms::{DIAGONAL, Movement, STRAIGHT};
use crate::Cell;
use crate::map::Prepared;

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Structure<'a> {
    /// Nothing is known.
    Any,
    /// It never pays to go straight back to the cell that one came from.
    NeverReverses,
    /// There are at most eight moves, and none costs 0.
    NoFreeMoves,
    TwoWay(TwoWayMoves),
    /// The rules are those of a [`Maze`](super::Maze) with these cells.
    Maze(&'a [u8]),
    /// The rules are those of [`Four`](super::Four) past the cells that are blocked, with the map's
    /// prepared form if it has one.
    PlainFour(Option<&'a Prepared<'a>>),
    /// The same, for [`Eight`](super::Eight).
    PlainEight(Option<&'a Prepared<'a>>),
    /// The same, for [`CutCorners`](super::CutCorners).
    PlainCutCorners(Option<&'a Prepared<'a>>),
}

/// There are at most eight moves. Each that is allowed between two free cells is also allowed the other
/// way, and no route starts on a wall.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TwoWayMoves {
    /// No move costs less. It is not 0.
    pub least_cost: u32,
    /// No move adds more to the lower bound.
    pub max_delta_h: u32,
}

impl Structure<'_> {
    /// Four steps that each cost 1.
    pub const UNIT_STEPS: TwoWayMoves = TwoWayMoves { least_cost: 1, max_delta_h: 1 };

    #[inline]
    pub(crate) fn two_way(self) -> Option<TwoWayMoves> {
        match self {
            Self::Any | Self::NeverReverses | Self::NoFreeMoves => None,
            Self::TwoWay(moves) => Some(moves),
            Self::Maze(_) | Self::PlainFour(_) => Some(Self::UNIT_STEPS),
            Self::PlainEight(_) | Self::PlainCutCorners(_) => {
                Some(TwoWayMoves { least_cost: STRAIGHT, max_delta_h: DIAGONAL })
            }
        }
    }
}

/// The rules are those of a [`Movement`] by steps and perhaps diagonals, over ground on which no cell
/// costs 0. It says nothing of [backing away](BackingAway).
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    pub(crate) movement: Movement,
    /// The least and the most that a cell costs.
    pub(crate) least_cost: u16,
    pub(crate) most_cost: u16,
}

/// The ways out from a start that is blocked.
#[doc(hidden)]
pub trait BackingAway {
    /// The most moves up to the first free cell.
    fn max_moves(&self) -> u32;

    /// Tells `visit` of each blocked cell that a route from `start` may pass, with the fewest moves there.
    fn for_each_cell(&self, start: Cell, visit: &mut dyn FnMut(Cell, u32));
}

/// What each cell of an 8×8 square costs to enter, row by row. A number outside the [`Terrain`]'s range is
/// a wall. Cells below the map are 0, and those to its right may be anything.
#[doc(hidden)]
pub type TerrainCosts = [[u16; 8]; 8];

#[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine reads it"))]
impl Terrain {
    #[inline]
    pub(crate) fn min_move_cost(self) -> u32 {
        u32::from(self.least_cost) * self.movement.lengths().0
    }

    #[inline]
    pub(crate) fn max_move_cost(self) -> u32 {
        u32::from(self.most_cost) * self.movement.lengths().1
    }

    #[inline]
    pub(crate) fn has_diagonals(self) -> bool {
        self.movement != Movement::Four
    }

    #[inline]
    pub(crate) fn lower_bound(self, from: Cell, to: Cell) -> u32 {
        u32::from(self.least_cost).wrapping_mul(self.movement.distance(from, to))
    }
}
