//! A round robot's map and its solver, in one lent array.
//!
//! This is no layer of `gridhop_cheapest`, whose layers are behind `dyn`. Here the searches are compiled
//! for the robot's own rules, which a microcontroller needs in order to keep up with its sensors.

use core::ffi::c_void;
use core::ptr;

use gridhop_core::cheapest::{Solver, storage_len};
use gridhop_core::map::{Footprint, Prepared, RobotMap};
use gridhop_core::rules::DIAGONAL;
use gridhop_core::{Cell, Size, route};

use crate::cell::{self, gridhop_cell, gridhop_goal_fn};
use crate::map::{Map, gridhop_map, size_of_map};
use crate::results::{self, OutputArray, gridhop_found, limit_of};
use crate::route::check_clear;
use crate::status::gridhop_status::{self, *};
use crate::status::status_of;
use crate::{memory, pointers};

/// A round robot with eight-way moves: the walls that it knows of, their clearance, and a solver. Each
/// edit updates the clearance in place, so no search meets a stale table.
pub struct gridhop_robot {
    map: RobotMap<'static, u8>,
    solver: Solver<'static>,
    /// That of the last search, on which its rules depend.
    start: Cell,
}

/// A robot's radius, the margin that it likes to keep beyond that, and the side of a cell. They are in
/// one unit, such as millimetres. The first two may be up to 15 cells together.
#[repr(C)]
pub struct gridhop_footprint {
    pub radius: u32,
    pub margin: u32,
    pub cell_side: u32,
}

/// The bytes for the solver, the clearance, and with no margin the inflated walls.
const fn storage_lens(size: Size, margin: u32) -> [usize; 3] {
    [
        storage_len(size, DIAGONAL),
        size.area(),
        if margin == 0 { Prepared::storage_len(size) } else { 0 },
    ]
}

/// What `GRIDHOP_ROBOT_WORDS` must cover.
pub const fn robot_bytes(size: Size, margin: u32, queue_len: usize) -> usize {
    let [solver, table, inflated] = storage_lens(size, margin);
    memory::bytes_for::<gridhop_robot>(queue_len, solver + table + inflated)
}

/// Makes a robot whose map has no walls yet, in `memory`, an array of `GRIDHOP_ROBOT_WORDS` whose size
/// is `bytes`. After an error, `*robot` is null.
///
/// It moves as `GRIDHOP_EIGHT` does under `gridhop_cheapest_set_footprint`. With no margin, costs are
/// not multiplied by 8, and a search from an open start runs by jump points, which is much faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_init(
    robot: *mut *mut gridhop_robot,
    rows: u16,
    cols: u16,
    footprint: *const gridhop_footprint,
    queue_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let handle = results::slot(robot)?.write(ptr::null_mut());
        let &gridhop_footprint { radius, margin, cell_side } = pointers::one(footprint)?;
        if cell_side == 0 {
            return Err(GRIDHOP_BAD_RULES);
        }
        let size = size_of_map(rows, cols)?;
        let memory::Parts { state, queue, mut storage } =
            memory::split(memory, bytes, queue_len, 0)?;
        let mut take = |len| storage.split_off_mut(..len).ok_or(GRIDHOP_MEMORY_TOO_SMALL);
        let [solver_len, table_len, inflated_len] = storage_lens(size, margin);
        let solver = Solver::with_words(size, DIAGONAL, take(solver_len)?, queue)?;
        let mut map =
            RobotMap::new(size, Footprint::new(radius, margin, cell_side), take(table_len)?)?;
        if inflated_len > 0 {
            map = map.prepared(take(inflated_len)?)?;
        }
        state.write(gridhop_robot { map, solver, start: Cell::default() });
        *handle = state.as_ptr();
        Ok(())
    })
}

/// Builds a wall, or if `is_wall` is 0 removes one. The time that it takes depends on the footprint and
/// not on the map, and is very short if nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_set_wall(
    robot: *mut gridhop_robot,
    cell: gridhop_cell,
    is_wall: u32,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        unsafe { pointers::one_mut(robot) }?.map.set_wall(cell.into(), is_wall != 0)?;
        Ok(())
    })
}

/// Copies the rectangle between two opposite corners from `walls`, which has the robot's rows and
/// columns. Any part of the rectangle that is off the map is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_update(
    robot: *mut gridhop_robot,
    walls: *const gridhop_map,
    corner: gridhop_cell,
    opposite: gridhop_cell,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (robot, walls) = (pointers::one_mut(robot)?, Map::new(pointers::one(walls)?)?);
        robot.map.update(&walls, corner.into(), opposite.into())?;
        Ok(())
    })
}

/// As `gridhop_cheapest_search`, from one start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_search(
    robot: *mut gridhop_robot,
    from: gridhop_cell,
    to: *const gridhop_cell,
    to_len: usize,
    limit: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_robot_start(robot, from, to, to_len, limit) {
            GRIDHOP_OK => results::finish(|| gridhop_robot_advance(robot, u32::MAX, found)),
            error => error,
        }
    }
}

/// Begins a search that `gridhop_robot_advance` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_robot_start(
    robot: *mut gridhop_robot,
    from: gridhop_cell,
    to: *const gridhop_cell,
    to_len: usize,
    limit: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (gridhop_robot { map, solver, start }, to) =
            (pointers::one_mut(robot)?, cell::cells(to, to_len)?);
        *start = from.into();
        Ok(solver.start(&map.rules_from(*start), *start, to, limit_of(limit))?)
    })
}

/// As `gridhop_cheapest_advance`.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_robot_advance(
    robot: *mut gridhop_robot,
    work: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (gridhop_robot { map, solver, start }, found) =
            (pointers::one_mut(robot)?, results::slot(found)?);
        results::write_outcome(solver.advance(&map.rules_from(*start), work)?, found)
    })
}

/// As `gridhop_cheapest_find`, from one start. A goal is never a shut cell. So from a dock against a
/// wall, a test that passes every cell finds the way out, which driven backwards is the way in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_find(
    robot: *mut gridhop_robot,
    from: gridhop_cell,
    limit: u32,
    is_goal: gridhop_goal_fn,
    context: *mut c_void,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_robot_start_find(robot, from, limit) {
            GRIDHOP_OK => results::finish(|| {
                gridhop_robot_advance_find(robot, u32::MAX, is_goal, context, found)
            }),
            error => error,
        }
    }
}

/// Begins what `gridhop_robot_advance_find` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_robot_start_find(
    robot: *mut gridhop_robot,
    from: gridhop_cell,
    limit: u32,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        let gridhop_robot { map, solver, start } = unsafe { pointers::one_mut(robot) }?;
        *start = from.into();
        Ok(solver.start_find(&map.rules_from(*start), *start, limit_of(limit))?)
    })
}

/// As `gridhop_cheapest_advance_find`.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_robot_advance_find(
    robot: *mut gridhop_robot,
    work: u32,
    is_goal: gridhop_goal_fn,
    context: *mut c_void,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_robot { map, solver, start } = pointers::one_mut(robot)?;
        let (is_goal, found) = (cell::goal_test(is_goal, context)?, results::slot(found)?);
        results::write_outcome(solver.advance_find(&map.rules_from(*start), work, is_goal)?, found)
    })
}

/// As `gridhop_cheapest_route`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_route(
    robot: *const gridhop_robot,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(route, capacity, moves)?;
        out.write(pointers::one(robot)?.solver.route().ok_or(GRIDHOP_NO_SEARCH)?)
    })
}

/// As `gridhop_cheapest_waypoints`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_waypoints(
    robot: *const gridhop_robot,
    waypoints: *mut gridhop_cell,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(waypoints, capacity, count)?;
        let gridhop_robot { map, solver, start } = pointers::one(robot)?;
        let cells = solver.route().ok_or(GRIDHOP_NO_SEARCH)?;
        out.write_and_count(route::smoothed(&map.rules_from(*start), *start, cells))
    })
}

/// As `gridhop_cheapest_check_route`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_robot_check_route(
    robot: *const gridhop_robot,
    start: gridhop_cell,
    route: *const gridhop_cell,
    moves: usize,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (robot, route) = (pointers::one(robot)?, cell::cells(route, moves)?);
        check_clear(&robot.map.rules_from(start.into()), start.into(), route)
    })
}
