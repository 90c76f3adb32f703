//! A route as a few straight lines, and how close it comes to a wall.

use std::{cell, iter};

use anyhow::Result;
use gridhop_core::map::{Room, in_sight};
use gridhop_core::rules::{Clear, Four};
use gridhop_core::{Cell, route};

use crate::case::{Clearing, Grid, Line, Map, Route, lines};

/// The start, each cell where the direction changes, and the goal.
pub fn corners(route: &Route) -> Vec<Cell> {
    let legs = route::legs(route.start(), route.cells().skip(1));
    iter::once(route.start()).chain(legs.map(|leg| leg.to)).collect()
}

/// The start, and the end of each line at any angle.
pub fn smoothed(map: &Map, route: &Route) -> Result<Vec<Cell>> {
    let Grid::Walls(walls) = &map.grid else { unreachable!("heights are not smoothed") };
    let clear = map.steering().map(|it| Clear::new(Four(walls), it.clearance(), it.footprint));
    let clear = clear.transpose()?;
    let room = clear.as_ref().map_or(walls as &dyn Room, |clear| clear);
    let mut points = vec![route.start()];
    for to in route::smoothed(room, route.start(), route.cells().skip(1)) {
        // Where no line is in sight, the route's own moves come one by one.
        if let [.., before, from] = points[..]
            && (Line { from: before, to: from }).is_parallel(Line { from, to })
        {
            points.pop();
        }
        points.push(to);
    }
    Ok(points)
}

/// The least clearance of the cells that the lines between `points` touch.
pub fn closest_approach(clearing: &Clearing, points: &[Cell]) -> f64 {
    let probe = Probe { clearing, least: clearing.of(points[0]).into() };
    for line in lines(points) {
        match line.heading() {
            Some(_) => line.cells().for_each(|cell| _ = probe.room(cell)),
            None => _ = in_sight(&probe, line.from, line.to),
        }
    }
    probe.least.get()
}

/// Has room everywhere, and remembers the least clearance that it was asked about.
struct Probe<'a> {
    clearing: &'a Clearing,
    least: cell::Cell<f64>,
}

impl Room for Probe<'_> {
    fn room(&self, cell: Cell) -> u32 {
        self.least.update(|least| least.min(self.clearing.of(cell)));
        1
    }
}
