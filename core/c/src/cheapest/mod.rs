//! The solver for routes of least cost: how it is made, and its search.

mod costs;
mod dyn_rules;
mod fields;
mod find;
mod footprint;
mod handle;
mod links;
mod ranges;
mod routes;
mod rules_types;
mod settings;
mod setup;
mod states;
mod turns;

use core::ffi::c_void;
use core::ptr;

use gridhop_core::Size;
use gridhop_core::cheapest::{Solver, storage_len_with_links, storage_len_with_states};
use gridhop_core::rules::{Movement, Rules};

use self::handle::gridhop_cheapest;
use self::rules_types::{
    EightWay, Fastest, FourOverCosts, FourWay, InMaze, PREPARED_EIGHT_WAY, Unlinked,
};
use self::setup::Setup;
use crate::any_rules::AnyRules;
use crate::cell::{self, gridhop_cell};
use crate::dispatch::{RulesType, SearchFns};
use crate::map::gridhop_map;
use crate::results::{self, gridhop_found};
use crate::rules::gridhop_ground::{GRIDHOP_CALLBACK, GRIDHOP_COSTS, GRIDHOP_MAZE, GRIDHOP_WALLS};
use crate::rules::gridhop_moves::{GRIDHOP_EIGHT, GRIDHOP_FOUR};
use crate::rules::gridhop_rules;
use crate::status::gridhop_status::{self, GRIDHOP_BAD_RULES, GRIDHOP_OK};
use crate::status::{Result, status_of};
use crate::{memory, pointers};

/// What `GRIDHOP_CHEAPEST_WORDS` and `GRIDHOP_CHEAPEST_STATES_WORDS` must cover.
pub const fn cheapest_bytes(size: Size, max_cost: u32, states: u16, queue_len: usize) -> usize {
    memory::bytes_for::<gridhop_cheapest>(
        queue_len,
        storage_len_with_states(size, max_cost, states),
    )
}

/// What `GRIDHOP_CHEAPEST_LINKS_WORDS` must cover.
pub const fn cheapest_links_bytes(size: Size, states: u16, queue_len: usize) -> usize {
    memory::bytes_for::<gridhop_cheapest>(queue_len, storage_len_with_links(size, states))
}

#[inline(always)]
unsafe fn init(
    handle: *mut *mut gridhop_cheapest,
    rules: impl FnOnce() -> Result<AnyRules>,
    search: &'static SearchFns<Setup>,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    status_of(
        // Each `init` has its own copy, in which most of its rules are constants.
        #[inline(always)]
        // SAFETY: the header's rules.
        || unsafe {
            let handle = results::slot(handle)?.write(ptr::null_mut());
            let rules = rules()?;
            let parts = memory::split(memory, bytes, queue_len, 0)?;
            let solver =
                Solver::with_words(rules.size(), rules.max_cost(), parts.storage, parts.queue)?;
            let search = match (rules.movement, rules.ground, rules.map.header()) {
                (Movement::Eight, GRIDHOP_WALLS, Some(_)) => &PREPARED_EIGHT_WAY,
                _ => search,
            };
            let setup = Setup::new(rules, search);
            parts.state.write(gridhop_cheapest { setup, search, solver, bytes, queue_len });
            *handle = parts.state.as_ptr();
            Ok(())
        },
    )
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
    // SAFETY: the header's rules.
    unsafe {
        let rules = || AnyRules::new(rules);
        init(solver, rules, &Fastest::SEARCH, queue_len, memory, bytes)
    }
}

/// The same for `GRIDHOP_FOUR` over `GRIDHOP_WALLS`. This and the next four find the very same
/// routes, but link only the search for their rules, which on a chip is also faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_four(
    solver: *mut *mut gridhop_cheapest,
    walls: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        let rules = || AnyRules::over(walls, GRIDHOP_FOUR, GRIDHOP_WALLS, 1);
        init(solver, rules, &FourWay::SEARCH, queue_len, memory, bytes)
    }
}

/// The same for `GRIDHOP_EIGHT` over `GRIDHOP_WALLS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_eight(
    solver: *mut *mut gridhop_cheapest,
    walls: *const gridhop_map,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        let rules = || AnyRules::over(walls, GRIDHOP_EIGHT, GRIDHOP_WALLS, 1);
        init(solver, rules, &EightWay::SEARCH, queue_len, memory, bytes)
    }
}

/// The same for `GRIDHOP_FOUR` over `GRIDHOP_COSTS` in `GRIDHOP_BYTES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_costs(
    solver: *mut *mut gridhop_cheapest,
    costs: *const gridhop_map,
    max_cost: u32,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        let rules = || {
            AnyRules::over(costs, GRIDHOP_FOUR, GRIDHOP_COSTS, max_cost)
                .and_then(|rules| rules.map.is_of_bytes().then_some(rules).ok_or(GRIDHOP_BAD_RULES))
        };
        init(solver, rules, &FourOverCosts::SEARCH, queue_len, memory, bytes)
    }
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
    // SAFETY: the header's rules.
    unsafe {
        let rules = || AnyRules::over(maze, GRIDHOP_FOUR, GRIDHOP_MAZE, 1);
        init(solver, rules, &InMaze::SEARCH, queue_len, memory, bytes)
    }
}

/// The same for `GRIDHOP_CALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_init_callback(
    solver: *mut *mut gridhop_cheapest,
    rules: *const gridhop_rules,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        let rules = || {
            AnyRules::new(rules).and_then(|rules| {
                (rules.ground == GRIDHOP_CALLBACK).then_some(rules).ok_or(GRIDHOP_BAD_RULES)
            })
        };
        init(solver, rules, &Unlinked::SEARCH, queue_len, memory, bytes)
    }
}

/// Finds the cheapest route from any start to any goal, of a cost up to `limit`. It returns
/// `GRIDHOP_OK` and fills `*found`, or returns `GRIDHOP_UNREACHABLE` or `GRIDHOP_OVER_LIMIT`.
///
/// The cost is the same on every target. Of equally cheap routes, all targets with an operating system
/// and WebAssembly pick the same one. So do all microcontrollers, but theirs may be another.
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
        let gridhop_cheapest { setup, search, solver, .. } = pointers::one_mut(solver)?;
        (search.start)(setup, solver, cell::cells(from, from_len)?, cell::cells(to, to_len)?, limit)
    })
}

/// Does at most `work` steps, each of about one cell. It returns `GRIDHOP_SEARCHING` until it has
/// the result of `gridhop_cheapest_search`, and later calls repeat that. The map must not change in
/// between.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_advance(
    solver: *mut gridhop_cheapest,
    work: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_cheapest { setup, search, solver, .. } = pointers::one_mut(solver)?;
        (search.advance)(setup, solver, work, results::slot(found)?)
    })
}
