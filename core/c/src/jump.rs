//! The `jump` search: steps, and a budget of knight's jumps.

use core::ffi::c_void;

use gridhop_core::jump::{Solver, storage_len};
use gridhop_core::{Query, Size};

use crate::cell::gridhop_cell;
use crate::map::{Map, gridhop_map};
use crate::results::{self, OutputArray};
use crate::status::gridhop_status::{self, GRIDHOP_MEMORY_TOO_SMALL, GRIDHOP_UNREACHABLE};
use crate::status::{Result, status_of};
use crate::{memory, pointers};

/// What `GRIDHOP_JUMP_WORDS` must cover.
pub const fn jump_bytes(size: Size, queue_len: usize) -> usize {
    memory::bytes_for::<()>(queue_len, storage_len(size))
}

/// Makes the solver. The bytes that it does not need are returned too, as scratch for a route.
#[inline(always)]
unsafe fn load<'a>(
    walls: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> Result<(Solver<'a>, &'a mut [u8])> {
    // SAFETY: the header's rules.
    unsafe {
        let walls = Map::new(pointers::one(walls)?)?;
        let memory::Parts::<()> { queue, storage, .. } =
            memory::split(memory, bytes, queue_len, 0)?;
        let parts = storage.split_at_mut_checked(storage_len(walls.size));
        let (storage, rest) = parts.ok_or(GRIDHOP_MEMORY_TOO_SMALL)?;
        Ok((Solver::with_words(&walls, storage, queue)?, rest))
    }
}

/// Finds the fewest moves past walls, where each is a step or one of at most `jumps` knight's
/// jumps, up to 250. Any number but 0 is a wall. It returns `GRIDHOP_OK` and fills `*moves`, or
/// returns `GRIDHOP_UNREACHABLE`.
///
/// `memory` is an array of `GRIDHOP_JUMP_WORDS` whose size is `bytes`, and is yours again afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_jump_distance(
    walls: *const gridhop_map,
    from: gridhop_cell,
    to: gridhop_cell,
    jumps: u32,
    moves: *mut u32,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    let query = Query { from: from.into(), to: to.into(), budget: jumps };
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let moves = results::slot(moves)?;
        moves.write(
            load(walls, queue_len, memory, bytes)?.0.distance(query)?.ok_or(GRIDHOP_UNREACHABLE)?,
        );
        Ok(())
    })
}

/// The same, with the route as `gridhop_cheapest_route` writes it, in an array of
/// `GRIDHOP_JUMP_ROUTE_WORDS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_jump_route(
    walls: *const gridhop_map,
    from: gridhop_cell,
    to: gridhop_cell,
    jumps: u32,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    let query = Query { from: from.into(), to: to.into(), budget: jumps };
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(route, capacity, moves)?;
        let (mut solver, scratch) = load(walls, queue_len, memory, bytes)?;
        out.write(solver.route(query, scratch)?.ok_or(GRIDHOP_UNREACHABLE)?.map(|step| step.to))
    })
}
