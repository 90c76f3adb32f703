//! What a contest takes for granted: a closed outer wall, a start in a corner and a goal in the centre.

use crate::rules::Maze;
use crate::{Cell, Size};

/// The most gaps that an outer wall should have: a way in and a way out. A maze with more has
/// probably been cut short.
pub const MAX_GAPS: usize = 2;

/// How many sides of cells the outer wall leaves open. `cells` is as for [`Maze::new`].
pub fn outer_gaps(size @ Size { rows, cols }: Size, cells: &[u8]) -> usize {
    let gap = |row, col, side| {
        let sides = cells.get(size.index(Cell::new(row, col)));
        usize::from(sides.is_some_and(|sides| sides & side == 0))
    };
    let (last_row, last_col) = (rows.saturating_sub(1), cols.saturating_sub(1));
    let top_and_bottom =
        (0..cols).map(|col| gap(0, col, Maze::NORTH) + gap(last_row, col, Maze::SOUTH));
    let left_and_right =
        (0..rows).map(|row| gap(row, 0, Maze::WEST) + gap(row, last_col, Maze::EAST));
    top_and_bottom.chain(left_and_right).sum()
}

/// The bottom-left cell.
pub fn contest_start(size: Size) -> Cell {
    Cell::new(size.rows.saturating_sub(1), 0)
}

/// The one, two or four cells of the centre.
pub fn contest_goals(size: Size) -> impl Iterator<Item = Cell> {
    let middle = |len: u16| len.saturating_sub(1) / 2..len / 2 + 1;
    middle(size.rows).flat_map(move |row| middle(size.cols).map(move |col| Cell::new(row, col)))
}
