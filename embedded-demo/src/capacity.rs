//! The limits on the maps that one command takes.

use gridhop_core::Size;

/// The most starts of a `path`, and the most goals.
pub const MAX_ENDS: usize = 32;
/// The greatest cost of a cell in `path`. A cell has 16 bits, in which two codes are not costs.
pub const MAX_COST: u16 = 65_000;

/// The grids that one command takes.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// The most rows, and the most columns.
    pub side: u16,
    /// The most cells.
    pub cells: usize,
}

impl Capacity {
    pub(crate) fn holds(self, size: Size) -> bool {
        size.rows.max(size.cols) <= self.side && size.area() <= self.cells
    }
}
