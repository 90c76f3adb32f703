use super::Position;
use crate::{Cell, Query, Size};

/// What the parser has read. Each case is a `CaseStart`, its cells or obstacles, and a `CaseEnd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A case begins, with no walls and all heights 0.
    CaseStart(Header),
    /// Some cells of a jump grid. How a row is cut into runs depends on the chunks pushed.
    Cells(Run),
    /// One height of a climb grid. If a cell is named twice, the later height holds.
    #[non_exhaustive]
    Obstacle {
        /// The cell, counted from 0 unlike in the text. It is on the grid.
        cell: Cell,
        /// At most `i32::MAX`.
        height: u32,
        /// Where the height stands in the text.
        at: Position,
    },
    /// The case is whole.
    CaseEnd,
}

/// The first lines of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Header {
    /// A size that the solvers take.
    pub size: Size,
    /// The ends and the budget. For jump, the ends are the top-left and bottom-right cells.
    pub query: Query,
    /// The line on which the case begins.
    pub line: u32,
}

/// Up to 32 cells of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run {
    pub(super) first: Cell,
    /// The lowest bit is the first cell.
    pub(super) walls: u32,
}

impl Run {
    /// The walls among them, from the left. Each is on the grid.
    #[inline]
    pub fn walls(self) -> impl Iterator<Item = Cell> {
        let Self { first, mut walls } = self;
        core::iter::from_fn(move || {
            let offset = core::num::NonZero::new(walls)?.trailing_zeros();
            walls &= walls - 1;
            Some(Cell::new(first.row, first.col + offset as u16))
        })
    }
}
