//! Legs, waypoints and line of sight, for the route of any search.

use gridhop_core::map::in_sight;
use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Heading, route};

use crate::cell::{self, gridhop_cell};
use crate::map::{Map, gridhop_map};
use crate::pointers;
use crate::results::OutputArray;
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};

/// A point of the compass, where north is towards row 0.
#[repr(u32)]
#[expect(dead_code, reason = "C's names for the places in `Heading::ALL`")]
pub enum gridhop_heading {
    GRIDHOP_HEADING_NORTH = 0,
    GRIDHOP_HEADING_NORTH_EAST = 1,
    GRIDHOP_HEADING_EAST = 2,
    GRIDHOP_HEADING_SOUTH_EAST = 3,
    GRIDHOP_HEADING_SOUTH = 4,
    GRIDHOP_HEADING_SOUTH_WEST = 5,
    GRIDHOP_HEADING_WEST = 6,
    GRIDHOP_HEADING_NORTH_WEST = 7,
    /// Of a start that may face any way, or of a move off the compass, such as a knight's.
    GRIDHOP_NO_HEADING = 8,
}

const NO_HEADING: u32 = gridhop_heading::GRIDHOP_NO_HEADING as u32;

#[inline(always)]
pub fn heading_of(number: u32) -> Result<Option<Heading>> {
    if number > NO_HEADING {
        return Err(GRIDHOP_UNKNOWN_ENUM);
    }
    Ok(Heading::ALL.get(number as usize).copied())
}

/// A turn, and then the same move one or more times.
#[repr(C)]
pub struct gridhop_leg {
    pub from: gridhop_cell,
    pub to: gridhop_cell,
    /// The degrees to turn clockwise first, from -135 to 180. It is 0 from or to `GRIDHOP_NO_HEADING`.
    pub turn: i32,
    /// A `gridhop_heading`.
    pub heading: u32,
    pub moves: u32,
}

#[inline(always)]
pub fn legs_of(
    start: Cell,
    mut facing: Option<Heading>,
    cells: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = gridhop_leg> {
    route::legs(start, cells).map(move |leg| {
        let eighths = facing.zip(leg.heading).map_or(0, |(before, after)| before.eighths_to(after));
        facing = leg.heading;
        gridhop_leg {
            from: leg.from.into(),
            to: leg.to.into(),
            turn: 45 * i32::from(eighths),
            heading: leg.heading.map_or(NO_HEADING, |heading| heading as u32),
            moves: leg.moves,
        }
    })
}

/// As `gridhop_cheapest_legs`, for a `route` from any search. It leaves from `start`, where one
/// faces `heading`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_legs(
    start: gridhop_cell,
    heading: u32,
    route: *const gridhop_cell,
    moves: usize,
    legs: *mut gridhop_leg,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (mut out, route) =
            (OutputArray::new(legs, capacity, count)?, cell::cells(route, moves)?);
        out.write_and_count(legs_of(start.into(), heading_of(heading)?, route.iter().copied()))
    })
}

/// As `gridhop_cheapest_waypoints`, for a `route` from any search, which leaves from `start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_waypoints(
    walls: *const gridhop_map,
    start: gridhop_cell,
    route: *const gridhop_cell,
    moves: usize,
    waypoints: *mut gridhop_cell,
    capacity: usize,
    count: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(waypoints, capacity, count)?;
        let (walls, route) = (Map::new(pointers::one(walls)?)?, cell::cells(route, moves)?);
        walls.check_contains(&[start.into()])?;
        walls.check_contains(route)?;
        out.write_and_count(route::smoothed(&walls, start.into(), route.iter().copied()))
    })
}

/// Returns `GRIDHOP_OK` if the line between two cells' centres touches no wall's square, not even at
/// a corner, and else `GRIDHOP_UNREACHABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_check_sight(
    walls: *const gridhop_map,
    from: gridhop_cell,
    to: gridhop_cell,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        let walls = unsafe { Map::new(pointers::one(walls)?) }?;
        walls.check_contains(&[from.into(), to.into()])?;
        if in_sight(&walls, from.into(), to.into()) { Ok(()) } else { Err(GRIDHOP_UNREACHABLE) }
    })
}

pub fn check_clear(rules: &(impl Rules + ?Sized), start: Cell, cells: &[Cell]) -> Result {
    let size = rules.size();
    if route::is_clear(rules, start, cells.iter().copied()) {
        Ok(())
    } else if size.contains(start) && cells.iter().all(|&cell| size.contains(cell)) {
        Err(GRIDHOP_UNREACHABLE)
    } else {
        Err(GRIDHOP_OFF_MAP)
    }
}
