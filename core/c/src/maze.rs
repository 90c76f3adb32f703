//! What a mouse has seen of a maze.

use gridhop_core::Size;
use gridhop_core::rules::SeenMaze;

use crate::cell::gridhop_cell;
use crate::pointers;
use crate::status::{gridhop_status, status_of};

/// Notes in the `rows * cols` bytes of a `GRIDHOP_MAZE` that all four sides of `cell` have been seen,
/// and that just those in `walls` have a wall. It writes each side in both of its cells, so a later
/// reading corrects an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_maze_note_walls(
    cells: *mut u8,
    rows: u16,
    cols: u16,
    cell: gridhop_cell,
    walls: u32,
) -> gridhop_status {
    let size = Size::new(rows, cols);
    status_of(|| {
        // SAFETY: the header's rules.
        let cells = unsafe { pointers::array_mut(cells, size.area())? };
        Ok(SeenMaze::note_walls(size, cells, cell.into(), walls as u8)?)
    })
}
