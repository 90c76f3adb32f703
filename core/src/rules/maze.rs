use super::contract::{Offset, Rules, forward};
use super::forms::STEPS;
use super::neighbours::across;
use super::structure::Structure;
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
    /// A wall towards the next column.
    pub const EAST: u8 = 2;
    /// A wall towards the row below.
    pub const SOUTH: u8 = 4;
    /// A wall towards the column before.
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

    /// Whether none of `bits` is set in the cell.
    #[inline]
    fn lacks(&self, cell: Cell, bits: u8) -> bool {
        self.cells.get(self.size.index(cell)).is_some_and(|byte| byte & bits == 0)
    }

    /// The side by which a step leaves its cell, and the side by which it enters the next.
    #[inline]
    fn sides(from: Cell, to: Cell) -> (u8, u8) {
        match (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col)) {
            (0, 1) => (Self::EAST, Self::WEST),
            (0, _) => (Self::WEST, Self::EAST),
            (1, _) => (Self::SOUTH, Self::NORTH),
            _ => (Self::NORTH, Self::SOUTH),
        }
    }
}

impl Rules for Maze<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn moves(&self) -> &[Offset] {
        &STEPS
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let (out, back) = Self::sides(from, to);
        (self.lacks(from, out) && self.lacks(to, back)).then_some(1)
    }

    #[inline]
    fn max_cost(&self) -> u32 {
        1
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        from.steps_to(to)
    }

    #[inline]
    fn structure(&self) -> Structure<'_> {
        Structure::Maze(self.cells)
    }
}

/// What a [`SeenMaze`] takes a side for that has not been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Unseen {
    /// For exploring: no route is better than the best in this view.
    Open,
    /// For a speed run: no route in this view meets a wall.
    Shut,
}

/// A [`Maze`] whose upper four bits say which sides of a cell have been seen. A side counts as seen
/// from either of its cells. Once its two views agree on the least cost, there is no need to explore
/// any further.
///
/// ```
/// use gridhop_core::rules::{Maze, Rules, SeenMaze, Unseen};
/// use gridhop_core::{Cell, Size};
///
/// // The mouse has stood on the top left cell, and found a wall to its east.
/// let cells = [Maze::EAST | SeenMaze::ALL_SEEN, 0, 0, 0];
/// let step = |unseen| {
///     SeenMaze::new(Size::new(2, 2), &cells, unseen).map(|it| it.cost(Cell::new(1, 0), Cell::new(1, 1)))
/// };
/// assert_eq!((step(Unseen::Open)?, step(Unseen::Shut)?), (Some(1), None));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SeenMaze<'a> {
    maze: Maze<'a>,
    unseen: Unseen,
}

impl<'a> SeenMaze<'a> {
    /// The bits of a cell whose four sides have been seen.
    pub const ALL_SEEN: u8 = Self::seen(Maze::NORTH | Maze::EAST | Maze::SOUTH | Maze::WEST);

    /// The bits that say that these sides have been seen, with a wall or without.
    pub const fn seen(sides: u8) -> u8 {
        sides << 4
    }

    /// As [`Maze::new`].
    pub const fn new(size: Size, cells: &'a [u8], unseen: Unseen) -> Result<Self, Error> {
        match Maze::new(size, cells) {
            Ok(maze) => Ok(Self { maze, unseen }),
            Err(error) => Err(error),
        }
    }

    /// Notes in `cells` that all four sides of `cell` have been seen, and that just those in `walls` have a
    /// wall. It writes each side in both of its cells, so a later reading corrects an earlier one.
    ///
    /// ```
    /// use gridhop_core::rules::{Maze, SeenMaze};
    /// use gridhop_core::{Cell, Size};
    ///
    /// let (size, mut cells) = (Size::new(1, 2), [0; 2]);
    /// SeenMaze::note_walls(size, &mut cells, Cell::new(0, 0), Maze::EAST)?;
    /// assert_eq!(cells, [Maze::EAST | SeenMaze::ALL_SEEN, Maze::WEST]);
    /// SeenMaze::note_walls(size, &mut cells, Cell::new(0, 1), Maze::NORTH)?;
    /// assert_eq!(cells, [SeenMaze::ALL_SEEN, Maze::NORTH | SeenMaze::ALL_SEEN]);
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Maze::new`], and [`Error::OffMap`].
    pub fn note_walls(size: Size, cells: &mut [u8], cell: Cell, walls: u8) -> Result<(), Error> {
        Maze::new(size, cells)?;
        size.check_contains(cell)?;
        let mut write = |cell: Cell, mask: u8, bits: u8| {
            if let Some(byte) = cells.get_mut(size.index(cell)).filter(|_| size.contains(cell)) {
                *byte = *byte & !mask | bits & mask;
            }
        };
        write(cell, u8::MAX, walls | Self::ALL_SEEN);
        for neighbour in STEPS.map(|step| across(cell, step, false)) {
            let (out, back) = Maze::sides(cell, neighbour);
            write(neighbour, back, if walls & out == 0 { 0 } else { back });
        }
        Ok(())
    }
}

impl Rules for SeenMaze<'_> {
    forward! { |self| self.maze;
        size() -> Size;
        moves() -> &[Offset];
        max_cost() -> u32;
        lower_bound(from: Cell, to: Cell) -> u32;
    }

    #[inline]
    fn structure(&self) -> Structure<'_> {
        match self.unseen {
            Unseen::Open => self.maze.structure(),
            Unseen::Shut => Structure::TwoWay(Structure::UNIT_STEPS),
        }
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let (Self { maze, unseen }, (out, back)) = (self, Maze::sides(from, to));
        let cost = maze.cost(from, to)?;
        let is_shut = *unseen == Unseen::Shut
            && maze.lacks(from, Self::seen(out))
            && maze.lacks(to, Self::seen(back));
        (!is_shut).then_some(cost)
    }
}
