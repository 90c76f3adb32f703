//! Walls between cells.

use gridhop_core::Cell;
use gridhop_core::rules::Maze;
use gridhop_core::typed::maze::outer_gaps;

use super::grid::Layer;

/// The most rows, and the most columns.
pub const MAX_MAZE_SIDE: u16 = 1024;

/// A byte for each cell, as [`Maze`] takes them. Both cells beside a wall record it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeWalls(pub Layer<u8>);

impl MazeWalls {
    pub fn rules(&self) -> Maze<'_> {
        Maze::new(self.0.size, &self.0.cells).expect("each cell has its byte")
    }

    /// How many sides of cells the outer wall leaves open.
    pub fn gaps(&self) -> usize {
        outer_gaps(self.0.size, &self.0.cells)
    }

    /// `row` may be the one below the last.
    pub fn is_above(&self, row: u16, col: u16) -> bool {
        match row < self.0.size.rows {
            true => self.has(Cell::new(row, col), Maze::NORTH),
            false => self.has(Cell::new(row - 1, col), Maze::SOUTH),
        }
    }

    /// `col` may be the one after the last.
    pub fn is_left_of(&self, row: u16, col: u16) -> bool {
        match col < self.0.size.cols {
            true => self.has(Cell::new(row, col), Maze::WEST),
            false => self.has(Cell::new(row, col - 1), Maze::EAST),
        }
    }

    fn has(&self, cell: Cell, side: u8) -> bool {
        self.0[cell] & side != 0
    }
}
