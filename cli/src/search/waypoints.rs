//! A route as a few straight lines.

use std::iter;

use anyhow::Result;
use gridhop_core::map::Room;
use gridhop_core::rules::{Clear, Four};
use gridhop_core::{Cell, route};

use crate::map::{Grid, Map, Segment};
use crate::route::Route;

/// The straight runs of a route.
pub fn legs(route: &Route) -> impl Iterator<Item = Segment> {
    route::legs(route.start(), route.cells().skip(1))
        .map(|leg| Segment { from: leg.from, to: leg.to })
}

/// The start, each cell where the direction changes, and the goal.
pub fn corners(route: &Route) -> Vec<Cell> {
    iter::once(route.start()).chain(legs(route).map(|leg| leg.to)).collect()
}

/// The start, and the end of each line at any angle.
pub fn smoothed(map: &Map, route: &Route) -> Result<Vec<Cell>> {
    let Grid::Walls(walls) = &map.grid else { unreachable!("heights are not smoothed") };
    let clear =
        map.clearance_map.as_ref().map(|it| Clear::new(Four(walls), it.clearance(), it.footprint));
    let clear = clear.transpose()?;
    let room = clear.as_ref().map_or(walls as &dyn Room, |clear| clear);
    let mut points = vec![route.start()];
    for to in route::smoothed(room, route.start(), route.cells().skip(1)) {
        // Without a line of sight, the smoother returns the route's own moves. Those in a row are
        // joined here.
        if let [.., before, from] = points[..]
            && (Segment { from: before, to: from }).is_parallel(Segment { from, to })
        {
            points.pop();
        }
        points.push(to);
    }
    Ok(points)
}
