use core::ffi::c_void;

use gridhop_core::jump::{Solver, storage_len};
use gridhop_core::{Query, Size};

use crate::map::{Map, gridhop_cell, gridhop_map};
use crate::results::{self, RouteOut};
use crate::status::gridhop_status::{self, GRIDHOP_UNREACHABLE};
use crate::status::{Result, status_of};
use crate::{lent, memory};

/// What `GRIDHOP_JUMP_WORDS` must cover.
pub const fn jump_bytes(size: Size, queue_len: usize) -> usize {
    memory::bytes_for::<()>(queue_len, storage_len(size))
}

#[inline(always)]
unsafe fn load<'a>(
    walls: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> Result<Solver<'a>> {
    // SAFETY: the header's rules.
    unsafe {
        let walls = Map::new(lent::one(walls)?)?;
        let memory::Parts::<()> { queue, storage, .. } =
            memory::part(memory, bytes, queue_len, storage_len(walls.size))?;
        Ok(Solver::with_words(&walls, storage, queue)?)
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
            load(walls, queue_len, memory, bytes)?.distance(query)?.ok_or(GRIDHOP_UNREACHABLE)?,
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
    // SAFETY: the header's rules. `load` has seen that there are `used` bytes, and takes no more.
    status_of(|| unsafe {
        let mut out = RouteOut::new(route, capacity, moves)?;
        let mut solver = load(walls, queue_len, memory, bytes)?;
        let used = jump_bytes(solver.size(), queue_len);
        let scratch = lent::array_mut(memory.cast::<u8>().add(used), bytes - used)?;
        out.give(solver.route(query, scratch)?.ok_or(GRIDHOP_UNREACHABLE)?.map(|step| step.to))
    })
}
