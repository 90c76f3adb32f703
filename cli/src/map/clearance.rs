//! The distance from each cell to the nearest wall, for `--radius` and `--margin`.

use gridhop_core::map::{Clearance, Footprint};

use super::grid::Layer;
use super::segment::Segment;

#[derive(Clone, Debug, PartialEq)]
pub struct ClearanceMap {
    pub table: Layer<u32>,
    pub footprint: Footprint,
    /// Whether each move must be checked against the table. That is so if there is a margin, if
    /// diagonals cut corners, or if a start must back away. Otherwise the inflated walls are plain
    /// walls.
    pub affects_moves: bool,
}

impl ClearanceMap {
    pub fn clearance(&self) -> Clearance<'_, u32> {
        Clearance::from_table(self.table.size, &self.table.cells).expect("each cell has its item")
    }

    /// The least distance from a segment to a wall's square, in cells. `None` on a map with no
    /// wall.
    pub fn along(&self, Segment { from, to }: Segment) -> Option<f64> {
        let has_walls = self.table[from] != u32::MAX;
        has_walls.then(|| self.clearance().half_cells_squared_along(from, to).sqrt() / 2.0)
    }
}
