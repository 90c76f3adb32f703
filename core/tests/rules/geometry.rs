//! Distances to walls' squares, in cells, by trying every wall.

use gridhop_core::Cell;
use gridhop_core::map::Walls;

use crate::common::cells;

/// More than the error of the arithmetic here, and less than any two distances differ by.
pub const HAIR: f64 = 1e-7;

pub struct Squares(Vec<Cell>);

impl Squares {
    pub fn of(map: &impl Walls) -> Self {
        Self(cells(map.size()).filter(|&cell| map.is_wall(cell)).collect())
    }

    pub fn to_cell(&self, cell: Cell) -> f64 {
        self.0.iter().map(|&wall| distance(wall, cell, cell, 0.0)).fold(f64::INFINITY, f64::min)
    }

    /// Along a line, the distance to one square only falls and then rises, so thirds close in on it.
    pub fn to_line(&self, from: Cell, to: Cell) -> f64 {
        let half_length = f64::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) / 2.0;
        self.0.iter().fold(self.to_cell(from), |least, &wall| {
            let (mut low, mut high, at) = (0.0, 1.0, |share| distance(wall, from, to, share));
            if at(0.5) - half_length > least {
                return least;
            }
            while high - low > 1e-10 {
                let (near, far) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
                if at(near) < at(far) { high = far } else { low = near }
            }
            least.min(at(low))
        })
    }
}

/// From `wall` to the point that lies a `share` of the way between two centres.
fn distance(wall: Cell, from: Cell, to: Cell, share: f64) -> f64 {
    let gap = |wall: u16, from: u16, to: u16| {
        let at = f64::from(from) + share * (f64::from(to) - f64::from(from));
        ((at - f64::from(wall)).abs() - 0.5).max(0.0)
    };
    (gap(wall.row, from.row, to.row).powi(2) + gap(wall.col, from.col, to.col).powi(2)).sqrt()
}
