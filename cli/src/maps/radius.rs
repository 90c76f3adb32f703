//! Shutting the cells near a wall, by an exact Euclidean distance transform.

use gridhop_core::Cell;
use gridhop_core::map::Walls;

use super::map::Map;
use crate::case::{Grid, WallGrid, cells};
use crate::units::Units;

impl Map {
    /// Shuts each cell whose centre is within `radius` of a wall's, in the map's units, and keeps
    /// them as the margin. The time does not depend on the radius.
    pub fn keep_clear(&mut self, radius: f64) {
        let size = self.grid.size();
        // 0.15 / 0.05 is 2.999..., and must still reach the third cell.
        let squared = ((radius / self.units.side()).powi(2) * (1.0 + 1e-12)) as u64;
        if squared == 0 && radius > 0.0 {
            let why = match self.units {
                Units::Cells => "it counts cells; for metres on a ROS map, add --world".into(),
                Units::Metres(frame) => format!("cells are {} m apart", frame.resolution),
            };
            self.notes.push(format!("--radius {radius} shuts no cell: {why}"));
        }
        let span = |down: u64| squared.checked_sub(down * down).map(u64::isqrt);
        let spans: Vec<_> = (0..size.rows.into())
            .map_while(span)
            .map(|span| span.min(size.cols.into()) as u16 + 1)
            .collect();
        let mut margin = WallGrid::open(size);
        sweep(&self.grid, &spans, 0..size.rows, &mut margin);
        sweep(&self.grid, &spans, (0..size.rows).rev(), &mut margin);
        for cell in cells(size).filter(|&cell| margin.is_wall(cell)) {
            match &mut self.grid {
                Grid::Walls(walls) => walls.set(cell, true),
                Grid::Heights(costs) => costs.set(cell, None),
            }
        }
        self.margin = Some(margin);
    }
}

/// Marks the free cells near the walls of the rows so far. A wall `n` rows back covers `spans[n]`
/// cells to either side, its own column included, and the nearest in a column covers the most.
fn sweep(grid: &Grid, spans: &[u16], rows: impl Iterator<Item = u16>, margin: &mut WallGrid) {
    let cols = 0..grid.size().cols;
    let mut rows_back = vec![u16::MAX; cols.len()];
    for row in rows {
        for (col, back) in cols.clone().zip(&mut rows_back) {
            *back = if grid.is_blocked(Cell::new(row, col)) { 0 } else { back.saturating_add(1) };
        }
        let mut cover = |left: u16, col: u16| {
            let back = rows_back[usize::from(col)];
            let left = left.max(spans.get(usize::from(back)).copied().unwrap_or(0));
            if left > 0 && back > 0 {
                margin.set(Cell::new(row, col), true);
            }
            left.saturating_sub(1)
        };
        cols.clone().fold(0, &mut cover);
        cols.clone().rev().fold(0, &mut cover);
    }
}
