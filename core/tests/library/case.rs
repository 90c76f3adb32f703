//! Grids of jump and climb that own their cells.
//!
//! `chunks`, `oracle` and `replay` are also compiled into the end-to-end tests, where `crate::case`
//! is the command's module of that name. So they use only what the two modules have in common.

use gridhop_core::judge::Problem;
use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Query, Size};

use crate::common::cells;

/// A grid and one query about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub grid: Grid,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grid {
    Walls(WallGrid),
    Heights(HeightGrid),
}

impl Grid {
    /// No walls, or all heights 0.
    pub fn blank(problem: Problem, size: Size) -> Self {
        match problem {
            Problem::Jump => Self::Walls(WallGrid::from_fn(size, |_| false)),
            Problem::Climb => Self::Heights(HeightGrid::from_fn(size, |_| Some(0))),
        }
    }

    pub fn problem(&self) -> Problem {
        if matches!(self, Self::Walls(_)) { Problem::Jump } else { Problem::Climb }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Walls(walls) => walls.size,
            Self::Heights(heights) => heights.size,
        }
    }

    pub fn is_blocked(&self, cell: Cell) -> bool {
        match self {
            Self::Walls(walls) => walls.is_wall(cell),
            Self::Heights(heights) => heights.height(cell).is_none(),
        }
    }
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values<T> {
    size: Size,
    values: Vec<T>,
}

pub type WallGrid = Values<bool>;
pub type HeightGrid = Values<Option<i32>>;

impl<T> Values<T> {
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: cells(size).map(value).collect() }
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        self.values[self.size.index(cell)] = value;
    }
}

impl Walls for WallGrid {
    fn size(&self) -> Size {
        self.size
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.values[self.size.index(cell)]
    }
}

impl Heights for HeightGrid {
    fn size(&self) -> Size {
        self.size
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        self.values[self.size.index(cell)]
    }
}
