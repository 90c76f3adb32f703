//! The trait, and what it asks of those who implement it.

use crate::{Cell, Size};

/// A move, as rows down and columns right.
pub type Offset = (i8, i8);

/// The moves on a grid, and their costs.
///
/// Every method must give the same replies until a search, and its route, are done with. Rules
/// that break any part of this contract get [`Error::BrokenRules`](crate::Error::BrokenRules) or a
/// poor route, but never a panic or a hang.
///
/// ```
/// use gridhop_core::rules::{Offset, Rules, STEPS};
/// use gridhop_core::{Cell, Size};
///
/// /// One can drop off any ledge, but climb only one level at a time.
/// struct Ledges([[u8; 8]; 8]);
///
/// impl Rules for Ledges {
///     fn size(&self) -> Size {
///         Size::new(8, 8)
///     }
///     fn moves(&self) -> &[Offset] {
///         &STEPS
///     }
///     fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
///         let level = |cell: Cell| self.0[usize::from(cell.row)][usize::from(cell.col)];
///         let rise = level(to).saturating_sub(level(from));
///         (rise <= 1).then_some(1 + 2 * u32::from(rise))
///     }
///     fn max_cost(&self) -> u32 {
///         3
///     }
/// }
/// ```
pub trait Rules {
    /// The extent of the map.
    fn size(&self) -> Size;

    /// The moves that can be tried from any cell: at most [`MAX_MOVES`](crate::rules::MAX_MOVES).
    fn moves(&self) -> &[Offset];

    /// The cost of one move, or `None` if it is not allowed. 0 is a cost like any other.
    ///
    /// Both cells are on the map, and one of the [`moves`](Self::moves) leads from the one to the
    /// other.
    fn cost(&self, from: Cell, to: Cell) -> Option<u32>;

    /// No move costs more. It is at most [`MAX_COST`](crate::rules::MAX_COST), and sets the bytes that `cheapest` needs
    /// for a cell.
    fn max_cost(&self) -> u32;

    /// No route between the two cells costs less. The closer it is, the less `cheapest` explores.
    ///
    /// Across a move from `from`, it may fall by no more than that move's cost, and rise by no more
    /// than [`max_cost`](Self::max_cost). The cost with no obstacles is such a bound, if each move
    /// has an opposite.
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let _ = (from, to);
        0
    }

    /// Whether `cell` is a wall, on which no move may land. As an end it is
    /// [`Error::Blocked`](crate::Error::Blocked).
    fn is_blocked(&self, cell: Cell) -> bool {
        let _ = cell;
        false
    }

    /// Only the ready forms can name the result, and so only they can override this.
    #[doc(hidden)]
    #[inline(always)]
    fn form(&self) -> Form {
        Form::Custom
    }
}

/// What the searches may assume about some rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Only the contract.
    Custom,
    /// The four steps. Each costs at least `least`, which is not 0, and between cells that are
    /// not blocked it can be undone.
    Steps { least: u16 },
    /// As `Steps` that all cost 1, with walls between cells.
    Maze,
    /// Eight-way, and every cell that is not blocked costs 1.
    PlainEight,
}
