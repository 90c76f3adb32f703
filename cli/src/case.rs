//! Grids and questions about them, whatever file they came from.

use gridhop_core::judge::Problem;
use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Move, Query, Size};

/// A grid and one question about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub grid: Grid,
    pub query: Query,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// `None` if the goal cannot be reached.
    pub moves: Option<u32>,
    /// `None` too if the route was not asked for.
    pub route: Option<Vec<Move>>,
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

    pub fn size(&self) -> Size {
        match self {
            Self::Walls(walls) => walls.size,
            Self::Heights(heights) => heights.size,
        }
    }

    /// Whether a cell of the grid cannot be entered.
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

/// Walls at one bit per cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallGrid {
    size: Size,
    bits: Vec<u8>,
}

impl WallGrid {
    pub fn open(size: Size) -> Self {
        Self { size, bits: vec![0; size.area().div_ceil(8)] }
    }

    /// Asks `is_wall` about each cell, row by row.
    pub fn from_fn(size: Size, mut is_wall: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::open(size);
        cells(size).for_each(|cell| grid.set(cell, is_wall(cell)));
        grid
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, wall: bool) {
        assert!(self.size.contains(cell));
        let index = self.size.index(cell);
        let byte = &mut self.bits[index / 8];
        *byte = *byte & !(1 << (index % 8)) | u8::from(wall) << (index % 8);
    }
}

impl Walls for WallGrid {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        let index = self.size.index(cell);
        self.bits[index / 8] >> (index % 8) & 1 != 0
    }
}

/// Heights from `-i32::MAX` to `i32::MAX`, and cells that cannot be entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeightGrid {
    size: Size,
    heights: Vec<i32>,
}

impl HeightGrid {
    const NO_HEIGHT: i32 = i32::MIN;

    pub fn flat(size: Size) -> Self {
        Self { size, heights: vec![0; size.area()] }
    }

    /// Asks `height` about each cell, row by row.
    pub fn from_fn(size: Size, mut height: impl FnMut(Cell) -> Option<i32>) -> Self {
        let mut grid = Self::flat(size);
        cells(size).for_each(|cell| grid.set(cell, height(cell)));
        grid
    }

    /// The lowest and the highest, if any cell has a height.
    pub fn range(&self) -> Option<(i32, i32)> {
        let heights = self.heights.iter().filter(|&&height| height != Self::NO_HEIGHT);
        let (low, high) =
            heights.fold((i32::MAX, i32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        (low <= high).then_some((low, high))
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, height: Option<i32>) {
        assert!(self.size.contains(cell) && height != Some(Self::NO_HEIGHT));
        self.heights[self.size.index(cell)] = height.unwrap_or(Self::NO_HEIGHT);
    }
}

impl Heights for HeightGrid {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn height(&self, cell: Cell) -> Option<i32> {
        Some(self.heights[self.size.index(cell)]).filter(|&height| height != Self::NO_HEIGHT)
    }
}
