//! The `set_` functions, which change a solver's rules between searches.

use core::ffi::c_void;

use gridhop_core::cheapest::{Solver, storage_len_with_links, storage_len_with_states};
use gridhop_core::map::Footprint;
use gridhop_core::rules::{MAX_COST, MAX_STATES, Rules, Unseen};

use super::footprint::RobotFootprint;
use super::handle::gridhop_cheapest;
use super::links::{self, gridhop_link};
use super::rules_types::{Fastest, Layered, MazeWithTurns, Unlinked, WithTurns};
use super::setup::{Layer, Setup};
use super::states::gridhop_states;
use super::turns::Turns;
use crate::cell::{self, gridhop_cell};
use crate::dispatch::RulesType;
use crate::route::heading_of;
use crate::rules::gridhop_cost_fn;
use crate::rules::gridhop_ground::*;
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};
use crate::table::gridhop_table;
use crate::{memory, pointers};

/// How a maze treats a side that has not been seen.
#[repr(u32)]
pub enum gridhop_unseen {
    /// For exploring: no route is better than the best in this view. A solver begins with it.
    GRIDHOP_UNSEEN_OPEN = 0,
    /// For a speed run: no route in this view meets a wall.
    GRIDHOP_UNSEEN_SHUT = 1,
}

#[inline(always)]
fn require(fits_the_rules: bool) -> Result {
    if fits_the_rules { Ok(()) } else { Err(GRIDHOP_BAD_RULES) }
}

/// Makes a change that needs no more storage.
#[inline(always)]
unsafe fn change_in_place(
    solver: *mut gridhop_cheapest,
    change: impl FnOnce(&mut Setup) -> Result,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| change(&mut unsafe { pointers::one_mut(solver) }?.setup))
}

/// Changes a copy of the setup, so that an error leaves the solver as it was. If the memory is enough for
/// the copy, the solver is made again with it.
#[inline(always)]
unsafe fn change_and_rebuild(
    solver: *mut gridhop_cheapest,
    change: impl FnOnce(&mut Setup) -> Result<StorageNeeds>,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut setup = pointers::one(solver)?.setup;
        let needs = change(&mut setup)?;
        rebuild(solver, &setup, needs)
    })
}

/// The greatest cost and the number of states, which together decide the storage.
type StorageNeeds = (u32, u16);

#[inline(never)]
fn needs_of(setup: &Setup) -> Result<StorageNeeds> {
    let mut needs = (0, 0);
    setup.with_rules(&mut |rules| {
        needs = (rules.max_cost(), rules.states());
        Ok(())
    })?;
    Ok(needs)
}

#[inline(never)]
unsafe fn rebuild(
    handle: *mut gridhop_cheapest,
    setup: &Setup,
    (max_cost, states): StorageNeeds,
) -> Result {
    // The core's limits, which it would otherwise report only at the next search.
    let state_bits = u16::BITS - states.saturating_sub(1).leading_zeros();
    if states > MAX_STATES || max_cost > MAX_COST || max_cost >> (25 - state_bits) > 0 {
        return Err(GRIDHOP_TOO_GREAT);
    }
    let size = setup.rules.size();
    // SAFETY: a handle points to all the memory that `init` was lent.
    unsafe {
        let (bytes, queue_len) = ((*handle).bytes, (*handle).queue_len);
        let storage_len = match setup.links {
            Some(_) => storage_len_with_links(size, states),
            None => storage_len_with_states(size, max_cost, states),
        };
        let parts =
            memory::split::<gridhop_cheapest>(handle.cast(), bytes, queue_len, storage_len)?;
        (*handle).solver = match setup.links {
            Some(_) => Solver::with_links(size, states, parts.storage, parts.queue)?,
            None => Solver::with_states(size, max_cost, states, parts.storage, parts.queue)?,
        };
        ((*handle).setup, (*handle).search) = (*setup, setup.search());
    }
    Ok(())
}

/// Gives turns a cost: `quarter_turn` for 90 degrees, and so twice that for turning back. Each move's
/// own cost is multiplied by `move_scale`, so 2 and 3 make a turn as dear as one and a half steps. With a
/// `quarter_turn` of 0, turns are free again and `move_scale` is ignored.
///
/// The moves must be the four steps, or those and the diagonals, and then `quarter_turn` must be
/// even. The memory must be of `GRIDHOP_CHEAPEST_STATES_WORDS`. The last result is lost.
///
/// After an error, each `set_` function leaves the solver as it was. Call them between searches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_turns(
    solver: *mut gridhop_cheapest,
    move_scale: u32,
    quarter_turn: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_and_rebuild(solver, |setup| {
            let turns = Turns { move_scale, quarter_turn, heading: setup.heading };
            setup.turns = (quarter_turn > 0).then_some(Layer::new(turns, &WithTurns::SEARCH));
            needs_of(setup)
        })
    }
}

/// The same for a `GRIDHOP_MAZE` with no states of your own. It finds the very same routes, but links
/// only the search for a maze, which on a chip is also faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_maze_turns(
    solver: *mut gridhop_cheapest,
    move_scale: u32,
    quarter_turn: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_and_rebuild(solver, |setup| {
            require(setup.rules.ground == GRIDHOP_MAZE && setup.states.is_none())?;
            let turns = Turns { move_scale, quarter_turn, heading: setup.heading };
            setup.turns = (quarter_turn > 0).then_some(Layer::new(turns, &MazeWithTurns::SEARCH));
            let turned = turns.around(setup.rules.maze()?)?;
            Ok(if quarter_turn > 0 { (turned.max_cost(), turned.states()) } else { (1, 1) })
        })
    }
}

/// Sets the `gridhop_heading` at the start, from which the first turn counts, in costs and in legs.
/// A solver begins with `GRIDHOP_NO_HEADING`. A diagonal one needs diagonal moves. Give a
/// `GRIDHOP_HEADING_`, and not the bit of a wall, such as `GRIDHOP_WEST`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_heading(
    solver: *mut gridhop_cheapest,
    heading: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_in_place(solver, |setup| {
            let heading = heading_of(heading)?;
            require(setup.rules.moves().len() > 4 || !heading.is_some_and(|it| it.is_diagonal()))?;
            setup.heading = heading;
            if let Some(turns) = &mut setup.turns {
                turns.settings.heading = heading;
            }
            Ok(())
        })
    }
}

/// Sets the `gridhop_unseen` of a maze. The upper four bits of a cell then say which of its sides
/// have been seen, with a wall or without: `GRIDHOP_SEEN(sides)` or `GRIDHOP_ALL_SEEN`. A side counts
/// as seen from either of its cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_unseen(
    solver: *mut gridhop_cheapest,
    unseen: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_in_place(solver, |Setup { rules, .. }| {
            require(rules.ground == GRIDHOP_MAZE)?;
            rules.unseen = match unseen {
                open if open == gridhop_unseen::GRIDHOP_UNSEEN_OPEN as u32 => Unseen::Open,
                shut if shut == gridhop_unseen::GRIDHOP_UNSEEN_SHUT as u32 => Unseen::Shut,
                _ => return Err(GRIDHOP_UNKNOWN_ENUM),
            };
            Ok(())
        })
    }
}

/// Keeps routes clear of the walls that `gridhop_clearance_measure` has measured, or with a null
/// `clearance` no longer. The three lengths are in one unit, such as millimetres.
///
/// A cell is shut if a disc of that `radius` on its centre would overlap a wall's square. No route
/// enters one, and steps and diagonals keep the radius along their whole length. For `GRIDHOP_KING`
/// and `GRIDHOP_KNIGHT`, only the cells count. From a shut start, a route backs away: it never
/// moves nearer to a wall, and comes to an open cell within twice the radius in whole cells, and within 31
/// moves. If it cannot, the start is `GRIDHOP_BLOCKED`. That takes 1 KB of stack. A field leads each shut
/// cell to the nearest open one.
///
/// A move costs 8 times as much, and up to 16 times in the `margin` beyond the radius. Turns do not, so
/// give them their cost in those units, with a `move_scale` of 1.
///
/// The items are read where they are, and must outlive the solver. The memory must be for 16 times the
/// rules' greatest cost. It is not for a maze or hexagons. The last result is lost. For walls that
/// change, a `gridhop_robot` is faster and needs less memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_footprint(
    solver: *mut gridhop_cheapest,
    clearance: *const gridhop_table,
    radius: u32,
    margin: u32,
    cell_side: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_and_rebuild(solver, |setup| {
            setup.clear = None;
            if !clearance.is_null() {
                require(setup.rules.has_square_walls() && cell_side > 0)?;
                let footprint = Footprint::new(radius, margin, cell_side);
                let robot = RobotFootprint { clearance: *pointers::one(clearance)?, footprint };
                setup.clear = Some(Layer::new(robot, &Unlinked::SEARCH));
            }
            needs_of(setup)
        })
    }
}

/// Gives a `GRIDHOP_CALLBACK` an estimate, which leads the search towards its goal, or with null
/// takes it away. It gets the rules' `context` and any two cells, and returns a cost that no route
/// between them is below, such as that with nothing in the way. Across one move, it may fall by at
/// most that move's cost, and rise by at most `max_cost`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_estimate(
    solver: *mut gridhop_cheapest,
    estimate: gridhop_cost_fn,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_in_place(solver, |Setup { rules, .. }| {
            require(rules.ground == GRIDHOP_CALLBACK)?;
            rules.heuristic = estimate;
            Ok(())
        })
    }
}

/// Lets routes enter a few `cells` at a cost of 1 even if they are walls, such as those of a unit and
/// its prey. They are read where they are, until the next such call. The ground must be
/// `GRIDHOP_WALLS` or `GRIDHOP_COSTS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_opened(
    solver: *mut gridhop_cheapest,
    cells: *const gridhop_cell,
    cells_len: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_cheapest { setup, search, .. } = pointers::one_mut(solver)?;
        require(matches!(setup.rules.ground, GRIDHOP_WALLS | GRIDHOP_COSTS))?;
        setup.rules.map.check_contains(cell::cells(cells, cells_len)?)?;
        let first = pointers::first_of(cells, cells_len)?.cast();
        setup.rules.opened = core::ptr::slice_from_raw_parts(first.as_ptr(), cells_len);
        setup.search_with_opened = (cells_len > 0).then_some(&Fastest::SEARCH);
        *search = setup.search();
        Ok(())
    })
}

/// Gives the traveller states of your own, or with null takes them away. `*states` is copied. The
/// memory must be of `GRIDHOP_CHEAPEST_STATES_WORDS`. The last result is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_states(
    solver: *mut gridhop_cheapest,
    states: *const gridhop_states,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_and_rebuild(solver, |setup| {
            setup.states = None;
            if !states.is_null() {
                let states = *pointers::one(states)?;
                states.step.ok_or(GRIDHOP_NULL_POINTER)?;
                require(states.count >= 2 && states.first < states.count)?;
                if states.count > MAX_STATES.into() {
                    return Err(GRIDHOP_TOO_GREAT);
                }
                setup.states = Some(Layer::new(states, &Unlinked::SEARCH));
                // The search of `gridhop_cheapest_set_maze_turns` would ignore the states.
                if let Some(turns) = &mut setup.turns {
                    turns.search = &Unlinked::SEARCH;
                }
            }
            needs_of(setup)
        })
    }
}

/// Adds links as further moves, in place of any before, or with a `links_len` of 0 takes them away. Routes,
/// ranges and fields follow them, and routes are still the cheapest. A link can be taken if it does not
/// end on a wall, and keeps the heading and the state.
///
/// The links are read where they are, so call this again after a change. Their index lives in `memory`, an
/// array of `GRIDHOP_LINKS_WORDS` whose size is `bytes`. The solver's own memory must be of
/// `GRIDHOP_CHEAPEST_LINKS_WORDS`, and `offsets_len` at most 15. The last result is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_set_links(
    solver: *mut gridhop_cheapest,
    links: *const gridhop_link,
    links_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        change_and_rebuild(solver, |setup| {
            setup.links = None;
            if links_len > 0 {
                let index = links::index(&setup.rules.map, links, links_len, memory, bytes)?;
                setup.links = Some(Layer::new(index, &Layered::SEARCH));
            }
            needs_of(setup)
        })
    }
}
