//! The route that a solver holds, as cells, legs or waypoints.

use core::mem;

use gridhop_core::map::{FnMap, Room};
use gridhop_core::route::smoothed;
use gridhop_core::rules::{Rules, SeenMaze, Unseen};

use super::handle::gridhop_cheapest;
use super::setup::Setup;
use crate::cell::{self, gridhop_cell};
use crate::pointers;
use crate::results::OutputArray;
use crate::route::{check_clear, gridhop_leg, legs_of};
use crate::rules::gridhop_ground::{GRIDHOP_MAZE, GRIDHOP_WALLS};
use crate::status::gridhop_status::{self, *};
use crate::status::status_of;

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
        let mut out = OutputArray::new(route, capacity, moves)?;
        out.write(pointers::one(solver)?.solver.route().ok_or(GRIDHOP_NO_SEARCH)?)
    })
}

/// Writes the same route as straight legs. `*count` gets their number, also if `capacity` is less. The
/// first turn is from the heading that `gridhop_cheapest_set_heading` has set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_legs(
    solver: *const gridhop_cheapest,
    legs: *mut gridhop_leg,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(legs, capacity, count)?;
        let gridhop_cheapest { setup, solver, .. } = pointers::one(solver)?;
        let route = solver.route().ok_or(GRIDHOP_NO_SEARCH)?;
        out.write_and_count(legs_of(route.start(), setup.heading, route))
    })
}

/// Writes the cells that the same route enters by a side of a maze that has not been seen. `*count`
/// gets their number, also if `capacity` is less.
///
/// To explore, search for the run with `GRIDHOP_UNSEEN_OPEN`, and go towards these. Once there is none,
/// that run is the best there is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_unseen_cells(
    solver: *const gridhop_cheapest,
    cells: *mut gridhop_cell,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(cells, capacity, count)?;
        let gridhop_cheapest { setup: Setup { rules, .. }, solver, .. } = pointers::one(solver)?;
        if rules.ground != GRIDHOP_MAZE {
            return Err(GRIDHOP_BAD_RULES);
        }
        let seen = SeenMaze::new(rules.size(), rules.map.bytes(), Unseen::Shut)?;
        let route = solver.route().ok_or(GRIDHOP_NO_SEARCH)?;
        let mut at = route.start();
        out.write_and_count(route.filter(|&to| seen.cost(mem::replace(&mut at, to), to).is_none()))
    })
}

/// Shortens the same route to straight lines at any angle, and writes the end of each, so the goal is
/// the last. `*count` gets their number, also if `capacity` is less.
///
/// Each line is one of the route's own moves, or else touches no wall, keeps the radius all the way,
/// and keeps about as much of the margin as the route did. The ground must be `GRIDHOP_WALLS`, with no
/// hexagons, no links and no states of your own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_waypoints(
    solver: *const gridhop_cheapest,
    waypoints: *mut gridhop_cell,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(waypoints, capacity, count)?;
        let gridhop_cheapest { setup, solver, .. } = pointers::one(solver)?;
        let rules = &setup.rules;
        if rules.ground != GRIDHOP_WALLS
            || !rules.has_square_walls()
            || setup.states.is_some()
            || setup.links.is_some()
        {
            return Err(GRIDHOP_BAD_RULES);
        }
        let mut write = |room: &dyn Room| {
            let route = solver.route().ok_or(GRIDHOP_NO_SEARCH)?;
            out.write_and_count(smoothed(room, route.start(), route))
        };
        match &setup.clear {
            Some(clear) => clear.settings.with_room(rules, &mut write),
            None => write(&FnMap::new(rules.size(), |cell| rules.is_blocked(cell))),
        }
    })
}

/// Returns `GRIDHOP_OK` if the rules still allow each move from `start` through `route`, and else
/// `GRIDHOP_UNREACHABLE`. After an edit, that tells far more quickly than a search whether the rest of a
/// route can still be driven. It may have become dearer. Turns and states of your own are not looked at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_check_route(
    solver: *const gridhop_cheapest,
    start: gridhop_cell,
    route: *const gridhop_cell,
    moves: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, route) = (pointers::one(solver)?, cell::cells(route, moves)?);
        solver.setup.with_unturned_rules(&mut |rules| check_clear(rules, start.into(), route))
    })
}
