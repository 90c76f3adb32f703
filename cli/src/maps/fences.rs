//! Walls between cells.

use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

/// A byte for each cell, as [`Maze`] takes them. Both cells beside a wall record it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fences {
    pub(super) size: Size,
    pub(super) sides: Vec<u8>,
}

impl Fences {
    pub fn rules(&self) -> Maze<'_> {
        Maze::new(self.size, &self.sides).expect("each cell has its byte")
    }

    /// `row` may be the one below the last.
    pub fn is_above(&self, row: u16, col: u16) -> bool {
        match row < self.size.rows {
            true => self.has(Cell::new(row, col), Maze::NORTH),
            false => self.has(Cell::new(row - 1, col), Maze::SOUTH),
        }
    }

    /// `col` may be the one after the last.
    pub fn is_left_of(&self, row: u16, col: u16) -> bool {
        match col < self.size.cols {
            true => self.has(Cell::new(row, col), Maze::WEST),
            false => self.has(Cell::new(row, col - 1), Maze::EAST),
        }
    }

    fn has(&self, cell: Cell, side: u8) -> bool {
        self.sides[self.size.index(cell)] & side != 0
    }
}
