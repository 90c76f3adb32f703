//! The `climb` search: steps over heights, with a strength that runs down.

use core::ffi::c_void;

use gridhop_core::climb::{Solver, storage_len};
use gridhop_core::{Query, Size};

use crate::cell::gridhop_cell;
use crate::map::gridhop_format::GRIDHOP_BITS;
use crate::map::{Map, gridhop_map};
use crate::results::{self, OutputArray};
use crate::status::gridhop_status::{self, GRIDHOP_UNKNOWN_ENUM, GRIDHOP_UNREACHABLE};
use crate::status::{Result, status_of};
use crate::{memory, pointers};

/// What `GRIDHOP_CLIMB_WORDS` must cover.
pub const fn climb_bytes(size: Size, queue_len: usize) -> usize {
    memory::bytes_for::<()>(queue_len, storage_len(size))
}

#[inline(always)]
unsafe fn load<'a>(
    heights: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> Result<Solver<'a, Map>> {
    // SAFETY: the header's rules.
    unsafe {
        let heights = pointers::one(heights)?;
        // The other formats are for walls, and would add a tenth to this search's flash.
        if heights.format > GRIDHOP_BITS as u32 {
            return Err(GRIDHOP_UNKNOWN_ENUM);
        }
        let heights = Map::new(heights)?;
        let memory::Parts::<()> { queue, storage, .. } =
            memory::split(memory, bytes, queue_len, 0)?;
        Ok(Solver::with_words(heights, storage, queue)?)
    }
}

/// Finds the fewest steps across a map of heights. A step needs a `strength` of at least 1 and at
/// least its rise, and then takes 1 from it. The results are those of `gridhop_jump_distance`.
///
/// The map is of `GRIDHOP_BYTES` or `GRIDHOP_BITS`.
/// `memory` is an array of `GRIDHOP_CLIMB_WORDS` whose size is `bytes`, and is yours again afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_climb_distance(
    heights: *const gridhop_map,
    from: gridhop_cell,
    to: gridhop_cell,
    strength: u32,
    moves: *mut u32,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    let query = Query { from: from.into(), to: to.into(), budget: strength };
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let moves = results::slot(moves)?;
        moves.write(
            load(heights, queue_len, memory, bytes)?.distance(query)?.ok_or(GRIDHOP_UNREACHABLE)?,
        );
        Ok(())
    })
}

/// The same, with the route as `gridhop_cheapest_route` writes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_climb_route(
    heights: *const gridhop_map,
    from: gridhop_cell,
    to: gridhop_cell,
    strength: u32,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    let query = Query { from: from.into(), to: to.into(), budget: strength };
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(route, capacity, moves)?;
        let mut solver = load(heights, queue_len, memory, bytes)?;
        out.write(solver.route(query)?.ok_or(GRIDHOP_UNREACHABLE)?.map(|step| step.to))
    })
}
