//! How far each cell is from a wall, and how far a route keeps.

use gridhop_core::Cell;
use gridhop_core::map::{Clearance, Footprint};

use super::grid::Layer;

#[derive(Clone, Debug, PartialEq)]
pub struct Clearing {
    pub squares: Layer<u32>,
    pub footprint: Footprint,
    /// Whether a route minds a margin or drives out. Otherwise shut cells are walls like any other.
    pub steers: bool,
}

impl Clearing {
    pub fn clearance(&self) -> Clearance<'_, u32> {
        Clearance::new(self.squares.size, &self.squares.cells).expect("each cell has its square")
    }

    /// In cells, and infinite on a map with no wall.
    pub fn of(&self, cell: Cell) -> f64 {
        match self.squares[cell] {
            u32::MAX => f64::INFINITY,
            square => f64::from(square).sqrt(),
        }
    }
}
