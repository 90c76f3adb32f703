//! From a shape, a size and a seed to a case.

use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query, Size};

use super::dice::Dice;
use super::hills::Hills;
use super::maze;
use crate::judge::Case;
use crate::map::{Grid, HeightGrid, WallGrid};

/// The greatest height that the judge of climb uses.
pub const JUDGE_HEIGHT: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// Nothing in the way
    Open,
    /// Scattered walls. For climb, their heights are random
    Random,
    /// Corridors with one way between any two places
    Maze,
    /// One winding corridor, between walls too thick to jump
    Serpentine,
    /// An open map whose goal is the corner of a walled 3x3 block
    Sealed,
    /// Rolling hills. For jump, the high ground is wall
    Hills,
}

/// Everything that decides a case.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub problem: Problem,
    pub shape: Shape,
    /// Sides from 1 to `MAX_SIDE`.
    pub size: Size,
    pub budget: u32,
    /// The chance in percent that a cell of [`Shape::Random`] is a wall.
    pub density: u32,
    /// How high climb's walls and hills are, from 1 to `i32::MAX`.
    pub height: u32,
    pub seed: u64,
}

impl Recipe {
    /// With 20% walls, the judge's greatest height and seed 0.
    pub fn new(problem: Problem, shape: Shape, size: Size, budget: u32) -> Self {
        Self { problem, shape, size, budget, density: 20, height: JUDGE_HEIGHT, seed: 0 }
    }

    /// A case from the top left to the bottom right, with nothing on either end.
    pub fn case(&self) -> Case {
        let Self { size, density, .. } = *self;
        let top = if self.problem == Problem::Jump { 1 } else { self.height };
        let wall = |is_wall| if is_wall { top } else { 0 };
        let mut dice = Dice::new(self.seed);
        match self.shape {
            Shape::Open => self.build(|_| 0),
            Shape::Random => {
                self.build(|_| if dice.percent(density) { dice.roll(1..=top) } else { 0 })
            }
            Shape::Maze => {
                let maze = maze::carve(size, &mut dice);
                self.build(|cell| wall(maze.is_wall(cell)))
            }
            Shape::Serpentine => self.build(|cell| wall(is_serpentine_wall(size, cell))),
            Shape::Sealed => {
                self.build(|cell| wall(cell.row + 3 >= size.rows && cell.col + 3 >= size.cols))
            }
            Shape::Hills => {
                let hills = Hills::new(size, top, &mut dice);
                self.build(|cell| hills.height(cell))
            }
        }
    }

    fn build(&self, height: impl FnMut(Cell) -> u32) -> Case {
        let query = Query { from: Cell::new(0, 0), to: self.size.last_cell(), budget: self.budget };
        build(self.problem, self.size, query, height)
    }
}

/// Asks `height` about each cell but the ends, row by row. For jump, any height is a wall.
pub fn build(
    problem: Problem,
    size: Size,
    query: Query,
    mut height: impl FnMut(Cell) -> u32,
) -> Case {
    let mut height = |cell| if cell == query.from || cell == query.to { 0 } else { height(cell) };
    let grid = match problem {
        Problem::Jump => Grid::Walls(WallGrid::from_fn(size, |cell| height(cell) > 0)),
        Problem::Climb => {
            Grid::Heights(HeightGrid::from_fn(size, |cell| Some(height(cell).cast_signed())))
        }
    };
    Case { grid, query }
}

/// Every third row is a corridor. The gaps between them change sides, but one always meets the goal.
fn is_serpentine_wall(size: Size, cell: Cell) -> bool {
    let (band, last) = (cell.row / 3, size.last_cell());
    let gap = if band.is_multiple_of(2) || band == last.row / 3 { last.col } else { 0 };
    !cell.row.is_multiple_of(3) && cell.col != gap
}
