//! Measuring how far each cell is from the nearest wall.

use core::ffi::c_void;

use gridhop_core::map::Survey;

use crate::map::{Map, gridhop_map};
use crate::pointers;
use crate::status::gridhop_status::{self, GRIDHOP_SEARCHING};
use crate::status::status_of;
use crate::table::{gridhop_table, with_items};

/// Fills `clearance` with the distance from each cell's centre to the nearest wall's square. An item
/// is the squares of the vertical and the horizontal distance in cells, each rounded up, and then added.
/// The map's edge is no wall. A `uint8_t` is exact up to 15 cells, and a `uint16_t` up to 255.
///
/// `scratch` is an array of `GRIDHOP_CLEARANCE_SCRATCH_WORDS` whose size is `scratch_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_clearance_measure(
    walls: *const gridhop_map,
    clearance: *const gridhop_table,
    scratch: *mut c_void,
    scratch_bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe { gridhop_clearance_advance(walls, clearance, scratch, scratch_bytes, u32::MAX, &mut 0) }
}

/// The same in time slices of so many `rows`, where each row is passed twice. `*progress` begins as
/// 0. It returns `GRIDHOP_SEARCHING` until the table is full. Change nothing in between.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_clearance_advance(
    walls: *const gridhop_map,
    clearance: *const gridhop_table,
    scratch: *mut c_void,
    scratch_bytes: usize,
    rows: u32,
    progress: *mut u32,
) -> gridhop_status {
    const { assert!(size_of::<Survey>() == size_of::<u32>()) };
    // SAFETY: the header's rules, and a `Survey` is a transparent `u32`.
    status_of(|| unsafe {
        let (walls, table) = (Map::new(pointers::one(walls)?)?, pointers::one(clearance)?);
        let survey = pointers::one_mut(progress.cast::<Survey>())?;
        let scratch_len = Survey::scratch_len(walls.size).min(scratch_bytes / size_of::<u16>());
        let scratch = pointers::array_mut(scratch.cast(), scratch_len)?;
        let is_full = with_items!(table, walls.size, [u8, u16, u32], |items| {
            Ok(survey.advance(&walls, &mut *items, scratch, rows)?)
        })?;
        if is_full { Ok(()) } else { Err(GRIDHOP_SEARCHING) }
    })
}
