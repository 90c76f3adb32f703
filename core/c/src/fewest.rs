//! The `fewest` search: the fewest moves within a budget of cost.

use core::ffi::c_void;
use core::ptr;

use gridhop_core::Size;
use gridhop_core::fewest::{Solver, storage_len};
use gridhop_core::rules::Rules;

use crate::any_rules::AnyRules;
use crate::cell::{self, gridhop_cell};
use crate::results::{self, OutputArray, gridhop_found, gridhop_visit_fn, limit_of};
use crate::rules::gridhop_rules;
use crate::status::gridhop_status::{self, GRIDHOP_NO_SEARCH, GRIDHOP_OK};
use crate::status::status_of;
use crate::{memory, pointers};

/// Finds routes of the fewest moves whose cost is within a budget, and among those a cheapest.
pub struct gridhop_fewest {
    rules: AnyRules,
    solver: Solver<'static>,
}

/// What `GRIDHOP_FEWEST_WORDS` must cover.
pub const fn fewest_bytes(size: Size, queue_len: usize) -> usize {
    memory::bytes_for::<gridhop_fewest>(queue_len, storage_len(size))
}

/// As `gridhop_cheapest_init`, in an array of `GRIDHOP_FEWEST_WORDS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_fewest_init(
    solver: *mut *mut gridhop_fewest,
    rules: *const gridhop_rules,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let handle = results::slot(solver)?.write(ptr::null_mut());
        let rules = AnyRules::new(rules)?;
        let parts = memory::split(memory, bytes, queue_len, 0)?;
        let solver = Solver::with_words(rules.size(), parts.storage, parts.queue)?;
        parts.state.write(gridhop_fewest { rules, solver });
        *handle = parts.state.as_ptr();
        Ok(())
    })
}

/// Finds the fewest moves, up to `limit`, from any start to any goal at a cost of at most `budget`,
/// which is at most 250. The results are those of `gridhop_cheapest_search`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_fewest_search(
    solver: *mut gridhop_fewest,
    from: *const gridhop_cell,
    from_len: usize,
    to: *const gridhop_cell,
    to_len: usize,
    budget: u32,
    limit: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_fewest_start(solver, from, from_len, to, to_len, budget, limit) {
            GRIDHOP_OK => results::finish(|| gridhop_fewest_advance(solver, u32::MAX, found)),
            error => error,
        }
    }
}

/// Begins a search that `gridhop_fewest_advance` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_fewest_start(
    solver: *mut gridhop_fewest,
    from: *const gridhop_cell,
    from_len: usize,
    to: *const gridhop_cell,
    to_len: usize,
    budget: u32,
    limit: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_fewest { rules, solver } = pointers::one_mut(solver)?;
        let (from, to) = (cell::cells(from, from_len)?, cell::cells(to, to_len)?);
        Ok(solver.start(rules, from, to, budget, limit_of(limit))?)
    })
}

/// As `gridhop_cheapest_advance`.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_fewest_advance(
    solver: *mut gridhop_fewest,
    work: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (gridhop_fewest { rules, solver }, found) =
            (pointers::one_mut(solver)?, results::slot(found)?);
        results::write_outcome(solver.advance(rules, work)?, found)
    })
}

/// As `gridhop_cheapest_route`, but it searches again, not in slices, and over an unchanged map.
/// `scratch` is an array of `GRIDHOP_FEWEST_SCRATCH_WORDS` whose size is `scratch_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_fewest_route(
    solver: *mut gridhop_fewest,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
    scratch: *mut c_void,
    scratch_bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(route, capacity, moves)?;
        let gridhop_fewest { rules, solver } = pointers::one_mut(solver)?;
        let scratch = pointers::array_mut(scratch.cast(), scratch_bytes)?;
        out.write(solver.route(rules, scratch)?.ok_or(GRIDHOP_NO_SEARCH)?)
    })
}

/// Calls `visit` once for each cell within `limit` moves and the `budget`, the nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_fewest_range(
    solver: *mut gridhop_fewest,
    from: *const gridhop_cell,
    from_len: usize,
    budget: u32,
    limit: u32,
    visit: gridhop_visit_fn,
    context: *mut c_void,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_fewest { rules, solver } = pointers::one_mut(solver)?;
        let (from, visit) = (cell::cells(from, from_len)?, results::visitor(visit, context)?);
        Ok(solver.range(rules, from, budget, limit_of(limit), visit)?)
    })
}
