//! A cell as C has it, and as the core does.

use core::ffi::c_void;
use core::mem::offset_of;

use gridhop_core::Cell;

use crate::pointers;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_NULL_POINTER;

/// A place on a map, counted from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_cell {
    pub row: u16,
    pub col: u16,
}

impl From<gridhop_cell> for Cell {
    fn from(gridhop_cell { row, col }: gridhop_cell) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for gridhop_cell {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { row, col }
    }
}

/// # Safety
///
/// As in [`pointers`].
#[inline(always)]
pub unsafe fn cells<'a>(first: *const gridhop_cell, len: usize) -> Result<&'a [Cell]> {
    const {
        assert!(size_of::<Cell>() == 4 && align_of::<Cell>() == 2);
        assert!(offset_of!(Cell, row) == 0 && offset_of!(Cell, col) == 2);
    }
    // SAFETY: the two types are laid out alike.
    unsafe { pointers::array(first.cast(), len) }
}

/// Returns 0 if a cell is no goal. One search asks about each cell at most once.
pub type gridhop_goal_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, cell: gridhop_cell) -> u32>;

/// # Safety
///
/// `is_goal` may be called with `context` for as long as the result is used.
pub unsafe fn goal_test(
    is_goal: gridhop_goal_fn,
    context: *mut c_void,
) -> Result<impl Fn(Cell) -> bool> {
    let is_goal = is_goal.ok_or(GRIDHOP_NULL_POINTER)?;
    // SAFETY: the caller's promise.
    Ok(move |cell: Cell| unsafe { is_goal(context, cell.into()) } != 0)
}
