//! The connected regions of a map, which show without a search that a goal is cut off.

use std::collections::BTreeSet;

use anyhow::Result;
use gridhop_core::map::{FnMap, Regions, Walls};
use gridhop_core::rules::Movement;
use gridhop_core::{Cell, Size};

use super::memory::grown;
use crate::map::{MazeWalls, WallGrid};
use crate::query::RouteQuery;

/// The regions of the map itself, or of a copy at another scale.
pub struct MapRegions<'a> {
    regions: Regions<'a>,
    /// Where a cell of the map lies in a copy.
    place: Option<fn(Cell) -> Cell>,
}

impl<'a> MapRegions<'a> {
    /// For moves from a cell to its neighbours.
    pub fn of(walls: &dyn Walls, movement: Movement, storage: &'a mut Vec<u32>) -> Result<Self> {
        let storage = grown(storage, Regions::storage_len(walls.size()));
        let regions = match movement {
            Movement::Four | Movement::Eight => Regions::new(walls, storage)?,
            _ => Regions::with_diagonals(walls, storage)?,
        };
        Ok(Self { regions, place: None })
    }

    /// Each square of 2×2 cells becomes one, which is free if any of them is. So a knight's jump leads to a
    /// neighbour. It takes a quarter of the memory, but does not see a thin wall.
    pub fn halved(walls: &WallGrid, storage: &'a mut Vec<u32>) -> Result<Self> {
        let Size { rows, cols } = walls.size;
        let is_wall = |Cell { row, col }| {
            let two = |at: u16, len: u16| [2 * at, (2 * at + 1).min(len - 1)];
            two(row, rows)
                .iter()
                .all(|&row| two(col, cols).iter().all(|&col| walls[Cell { row, col }]))
        };
        let copy = FnMap::new(Size::new(rows.div_ceil(2), cols.div_ceil(2)), is_wall);
        let place = |cell: Cell| Cell::new(cell.row / 2, cell.col / 2);
        Ok(Self { place: Some(place), ..Self::of(&copy, Movement::King, storage)? })
    }

    /// Each wall between two cells becomes a cell of its own.
    pub fn of_maze(maze: &MazeWalls, storage: &'a mut Vec<u32>) -> Result<Self> {
        let Size { rows, cols } = maze.0.size;
        let is_wall = |Cell { row, col }| match (row % 2, col % 2) {
            (0, 0) => false,
            (1, 0) => maze.is_above(row.div_ceil(2), col / 2),
            (0, 1) => maze.is_left_of(row / 2, col.div_ceil(2)),
            _ => true,
        };
        let copy = FnMap::new(Size::new(2 * rows - 1, 2 * cols - 1), is_wall);
        let place = |cell: Cell| Cell::new(2 * cell.row, 2 * cell.col);
        Ok(Self { place: Some(place), ..Self::of(&copy, Movement::Four, storage)? })
    }

    /// `None` if they are those of a copy.
    pub fn unscaled(&self) -> Option<&Regions<'a>> {
        self.place.is_none().then_some(&self.regions)
    }

    /// A start that must back away from a wall may come to any region.
    pub fn is_cut_off(&self, RouteQuery { map, starts, goals, .. }: RouteQuery) -> bool {
        let of_starts = BTreeSet::from_iter(starts.iter().map(|&start| self.region(start)));
        !starts.iter().any(|&start| map.grid.is_blocked(start))
            && !goals.iter().any(|&goal| of_starts.contains(&self.region(goal)))
    }

    fn region(&self, cell: Cell) -> Option<u32> {
        self.regions.region(self.place.map_or(cell, |place| place(cell)))
    }
}

#[cfg(test)]
mod tests {
    use gridhop_core::rules::Maze;

    use super::*;
    use crate::map::Layer;

    /// Whether each column of the first row is in the region of the first cell.
    fn reached<const COLS: usize>(regions: &MapRegions) -> [bool; COLS] {
        let region = |col| regions.region(Cell::new(0, col as u16));
        std::array::from_fn(|col| region(col) == region(0))
    }

    #[test]
    fn a_knight_is_cut_off_by_a_wall_that_it_cannot_jump() {
        let walls = WallGrid::from_fn(Size::new(3, 9), |cell| matches!(cell.col, 2 | 3 | 6));
        let mut storage = Vec::new();
        let regions = MapRegions::halved(&walls, &mut storage).unwrap();
        assert_eq!(reached(&regions), [true, true, false, false, false, false]);
        assert_eq!(regions.region(Cell::new(0, 5)), regions.region(Cell::new(1, 7)));
    }

    #[test]
    fn a_wall_between_two_cells_of_a_maze_parts_their_regions() {
        let maze =
            MazeWalls(Layer { size: Size::new(1, 3), cells: vec![0, Maze::EAST, Maze::WEST] });
        assert_eq!(
            reached(&MapRegions::of_maze(&maze, &mut Vec::new()).unwrap()),
            [true, true, false]
        );
    }
}
