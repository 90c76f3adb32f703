use super::contract::{Offset, Rules, Shape};
use super::forms::STEPS;
use crate::{Cell, Error, Size};

/// Walls between cells, as in a micromouse maze. Each of the four steps costs 1.
///
/// A cell is one byte, with a bit for each side that has a wall. A wall counts whichever of its two
/// cells records it, and the outer edge needs none. The upper four bits are yours.
///
/// ```
/// use gridhop_core::rules::{Maze, Rules};
/// use gridhop_core::{Cell, Size};
///
/// let maze = Maze::new(Size::new(2, 2), &[Maze::EAST, 0, 0, 0])?;
/// assert_eq!(maze.cost(Cell::new(0, 1), Cell::new(0, 0)), None);
/// assert_eq!(maze.cost(Cell::new(0, 1), Cell::new(1, 1)), Some(1));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Maze<'a> {
    size: Size,
    cells: &'a [u8],
}

impl<'a> Maze<'a> {
    /// A wall towards the row above, which has the lower number.
    pub const NORTH: u8 = 1;
    /// A wall on the right.
    pub const EAST: u8 = 2;
    /// A wall towards the row below.
    pub const SOUTH: u8 = 4;
    /// A wall on the left.
    pub const WEST: u8 = 8;

    /// `cells` holds the maze row by row, from the top.
    ///
    /// # Errors
    ///
    /// [`Error::WrongMapLength`] unless there is exactly one byte per cell.
    pub const fn new(size: Size, cells: &'a [u8]) -> Result<Self, Error> {
        if cells.len() != size.area() {
            return Err(Error::WrongMapLength { needed: size.area(), given: cells.len() });
        }
        Ok(Self { size, cells })
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell, side: u8) -> bool {
        self.cells.get(self.size.index(cell)).is_some_and(|walls| walls & side == 0)
    }
}

impl Rules for Maze<'_> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn moves(&self) -> &[Offset] {
        &STEPS
    }

    #[inline(always)]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let (out, back) = match (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col)) {
            (0, 1) => (Self::EAST, Self::WEST),
            (0, _) => (Self::WEST, Self::EAST),
            (1, _) => (Self::SOUTH, Self::NORTH),
            _ => (Self::NORTH, Self::SOUTH),
        };
        (self.is_open(from, out) && self.is_open(to, back)).then_some(1)
    }

    #[inline(always)]
    fn max_cost(&self) -> u32 {
        1
    }

    #[inline(always)]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        from.steps_to(to)
    }

    #[inline(always)]
    fn shape(&self) -> Shape<'_> {
        Shape::TwoWay { least: 1 }
    }
}
