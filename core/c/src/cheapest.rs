use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use gridhop_core::cheapest::{Solver, storage_len};
use gridhop_core::rules::{Four, Rules};
use gridhop_core::{Cell, Size};

use crate::map::{self, gridhop_cell, gridhop_map};
use crate::results::{self, RouteOut, gridhop_found, gridhop_visit_fn, limit_of};
use crate::rules::gridhop_ground::{GRIDHOP_MAZE, GRIDHOP_WALLS};
use crate::rules::{AnyRules, gridhop_rules};
use crate::status::gridhop_status::{self, GRIDHOP_NO_SEARCH, GRIDHOP_OK};
use crate::status::{Result, status_of};
use crate::{lent, memory};

/// Finds routes of least total cost.
pub struct gridhop_cheapest {
    // The `init` that is called chooses these, so that the linker drops the other searches.
    start: fn(&mut Self, &[Cell], &[Cell], u32) -> Result,
    advance: fn(&mut Self, u32, &mut MaybeUninit<gridhop_found>) -> Result,
    rules: AnyRules,
    solver: Solver<'static>,
}

/// Makes a solver whose searches are compiled for `$form`, which is made from the rules `$any`.
macro_rules! init {
    ($handle:ident, $rules:expr, |$any:ident| $form:expr, $queue_len:ident, $memory:ident, $bytes:ident) => {
        // SAFETY: the header's rules.
        status_of(|| unsafe {
            let handle = results::slot($handle)?.write(ptr::null_mut());
            let rules: AnyRules = $rules?;
            let (size, max_cost) = (rules.size(), rules.max_cost());
            let parts = memory::part($memory, $bytes, $queue_len, storage_len(size, max_cost))?;
            parts.state.write(gridhop_cheapest {
                start: |gridhop_cheapest { rules: $any, solver, .. }, from, to, limit| {
                    Ok(solver.start($form, from, to, limit_of(limit))?)
                },
                advance: |gridhop_cheapest { rules: $any, solver, .. }, work, found| {
                    results::give_outcome(solver.advance($form, work)?, found)
                },
                solver: Solver::with_words(size, max_cost, parts.storage, parts.queue)?,
                rules,
            });
            *handle = parts.state.as_ptr();
            Ok(())
        })
    };
}

/// What `GRIDHOP_CHEAPEST_WORDS` must cover.
pub const fn cheapest_bytes(size: Size, max_cost: u32, queue_len: usize) -> usize {
    memory::bytes_for::<gridhop_cheapest>(queue_len, storage_len(size, max_cost))
}

/// Makes a solver in `memory`, an array of `GRIDHOP_CHEAPEST_WORDS` whose size is `bytes`. After an
/// error, `*solver` is null.
///
/// `*rules` is copied, but not what it points to: that must outlive the solver. The map's cells may
/// be edited between searches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init(
    solver: *mut *mut gridhop_cheapest,
    rules: *const gridhop_rules,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    init!(solver, AnyRules::new(rules), |any| any, queue_len, memory, bytes)
}

/// The same for `GRIDHOP_FOUR` over `GRIDHOP_WALLS`, with a search that is smaller and faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_four(
    solver: *mut *mut gridhop_cheapest,
    walls: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    init!(
        solver,
        AnyRules::steps(walls, GRIDHOP_WALLS),
        |any| &Four(&any.map),
        queue_len,
        memory,
        bytes
    )
}

/// The same for `GRIDHOP_MAZE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_maze(
    solver: *mut *mut gridhop_cheapest,
    maze: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    init!(solver, AnyRules::steps(maze, GRIDHOP_MAZE), |any| &any.maze()?, queue_len, memory, bytes)
}

/// Finds the cheapest route from any start to any goal, of a cost up to `limit`. It returns
/// `GRIDHOP_OK` and fills `*found`, or returns `GRIDHOP_UNREACHABLE` or `GRIDHOP_OVER_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_search(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    to: *const gridhop_cell,
    to_len: usize,
    limit: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_cheapest_start(solver, from, from_len, to, to_len, limit) {
            GRIDHOP_OK => results::finish(|| gridhop_cheapest_advance(solver, u32::MAX, found)),
            error => error,
        }
    }
}

/// Begins a search that `gridhop_cheapest_advance` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_start(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    to: *const gridhop_cell,
    to_len: usize,
    limit: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let solver = lent::one_mut(solver)?;
        (solver.start)(solver, map::cells(from, from_len)?, map::cells(to, to_len)?, limit)
    })
}

/// Does at most `work` steps, each of about one cell. It returns `GRIDHOP_SEARCHING` until it has
/// the result of `gridhop_cheapest_search`. The map must not change in between.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_advance(
    solver: *mut gridhop_cheapest,
    work: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let solver = lent::one_mut(solver)?;
        (solver.advance)(solver, work, results::slot(found)?)
    })
}

/// Writes the route that the last search found, with no further search: a cell for each move, so
/// not the start. `*moves` gets their number, also if `capacity` is less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_route(
    solver: *const gridhop_cheapest,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let out = RouteOut::new(route, capacity, moves)?;
        out.give(lent::one(solver)?.solver.route().ok_or(GRIDHOP_NO_SEARCH)?)
    })
}

/// Calls `visit` once for each cell that costs at most `limit` to reach, the cheapest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_range(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    limit: u32,
    visit: gridhop_visit_fn,
    context: *mut c_void,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_cheapest { rules, solver, .. } = lent::one_mut(solver)?;
        let (from, visit) = (map::cells(from, from_len)?, results::visitor(visit, context)?);
        Ok(solver.range(rules, from, limit_of(limit), visit)?)
    })
}
