//! Straight lines between cells, decided in whole numbers.

use super::Walls;
use crate::Cell;

/// How much room there is on each cell, for straight lines. Any [`Walls`] has it, and so has
/// [`Clear`](crate::rules::Clear).
pub trait Room {
    /// More is better, and no line touches a cell with 0. `cell` may be off the map.
    fn room(&self, cell: Cell) -> u32;

    /// Whether a body fits all along the line between two centres, of whose cells none has a room of
    /// 0. A point always does.
    fn fits_between(&self, from: Cell, to: Cell) -> bool {
        let _ = (from, to);
        true
    }
}

impl<M: Walls + ?Sized> Room for M {
    #[inline]
    fn room(&self, cell: Cell) -> u32 {
        u32::from(self.size().contains(cell) && !self.is_wall(cell))
    }
}

/// Whether the line between two cells' centres touches no wall's square, not even at a corner. A wall,
/// or a cell off the map, sees nothing. Under [`Clear`](crate::rules::Clear), the line must also touch
/// no shut cell, and keep the radius all the way.
///
/// ```
/// use gridhop_core::Cell;
/// use gridhop_core::map::in_sight;
///
/// let walls = [[0, 0, 1],
///              [0, 0, 0]];
/// assert!(in_sight(&walls, Cell::new(0, 0), Cell::new(1, 2)));
/// assert!(!in_sight(&walls, Cell::new(0, 1), Cell::new(1, 2)));
/// ```
pub fn in_sight(walls: &(impl Room + ?Sized), from: Cell, to: Cell) -> bool {
    all_touched(from, to, |cell| walls.room(cell) > 0) && walls.fits_between(from, to)
}

/// Whether each cell that the line touches `is_fine`. It stops at the first that is not.
pub(crate) fn all_touched(from: Cell, to: Cell, mut is_fine: impl FnMut(Cell) -> bool) -> bool {
    let [rows, cols] = from.gaps_to(to).map(|gap| gap as i32);
    let (down, right) = (to.row.cmp(&from.row) as i16, to.col.cmp(&from.col) as i16);
    // Above 0 the line leaves its cell for the next column, below 0 for the next row.
    let (mut cell, mut lean) = (from, cols - rows);
    while cell != to {
        let (next_row, next_col) = (cell.moved((down, 0)), cell.moved((0, right)));
        if !is_fine(cell) || lean == 0 && !(is_fine(next_row) && is_fine(next_col)) {
            return false;
        }
        (cell, lean) = match lean {
            ..0 => (next_row, lean + 2 * cols),
            0 => (cell.moved((down, right)), 2 * (cols - rows)),
            _ => (next_col, lean - 2 * rows),
        };
    }
    is_fine(to)
}
