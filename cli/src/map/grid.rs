//! Walls and heights, row by row.

use std::ops::{Index, IndexMut};

use gridhop_core::judge::Problem;
use gridhop_core::map::{Heights, SliceMap, Walls};
use gridhop_core::{Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grid {
    Walls(WallGrid),
    Heights(HeightGrid),
}

impl Grid {
    /// No walls, or all heights 0.
    pub fn blank(problem: Problem, size: Size) -> Self {
        match problem {
            Problem::Jump => Self::Walls(WallGrid::open(size)),
            Problem::Climb => Self::Heights(HeightGrid::flat(size)),
        }
    }

    pub fn problem(&self) -> Problem {
        match self {
            Self::Walls(_) => Problem::Jump,
            Self::Heights(_) => Problem::Climb,
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        match self {
            Self::Walls(walls) => walls.size,
            Self::Heights(heights) => heights.0.size,
        }
    }

    /// Whether a cell of the grid cannot be entered.
    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        match self {
            Self::Walls(walls) => walls.is_wall(cell),
            Self::Heights(heights) => heights.height(cell).is_none(),
        }
    }
}

/// Every cell of a grid, row by row.
pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows).flat_map(move |row| (0..size.cols).map(move |col| Cell::new(row, col)))
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer<T> {
    pub size: Size,
    pub cells: Vec<T>,
}

impl<T: Clone> Layer<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, cells: vec![value; size.area()] }
    }

    /// Asks `value` about each cell, row by row.
    pub fn from_fn(size: Size, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        for row in 0..size.rows {
            values.extend((0..size.cols).map(|col| value(Cell::new(row, col))));
        }
        Self { size, cells: values }
    }

    pub fn as_map(&self) -> SliceMap<'_, T> {
        SliceMap::new(self.size, &self.cells).expect("each cell has its value")
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.cells[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Layer<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.cells[self.size.index(cell)]
    }
}

pub type WallGrid = Layer<bool>;

impl WallGrid {
    pub fn open(size: Size) -> Self {
        Self::filled(size, false)
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, wall: bool) {
        self[cell] = wall;
    }
}

impl Walls for WallGrid {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        self[cell]
    }
}

/// Heights from `-i32::MAX` to `i32::MAX`, and cells that cannot be entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeightGrid(pub(crate) Layer<i32>);

impl HeightGrid {
    pub(crate) const NO_HEIGHT: i32 = i32::MIN;

    pub fn flat(size: Size) -> Self {
        Self(Layer::filled(size, 0))
    }

    /// Asks `height` about each cell, row by row.
    pub fn from_fn(size: Size, mut height: impl FnMut(Cell) -> Option<i32>) -> Self {
        Self(Layer::from_fn(size, |cell| height(cell).unwrap_or(Self::NO_HEIGHT)))
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, height: Option<i32>) {
        self.0[cell] = height.unwrap_or(Self::NO_HEIGHT);
    }
}

impl Heights for HeightGrid {
    fn size(&self) -> Size {
        self.0.size
    }

    #[inline]
    fn height(&self, cell: Cell) -> Option<i32> {
        Some(self.0[cell]).filter(|&height| height != Self::NO_HEIGHT)
    }
}
