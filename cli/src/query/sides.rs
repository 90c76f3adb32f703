//! Maps of two sides: land and water, or a maze and what lies around it.
//!
//! A map is read with its other side blocked. If a query needs that side, the map is changed first,
//! so that every search sees only plain walls.

use gridhop_core::Cell;

use crate::map::{Map, Obstacle, cells};

pub fn is_on_other_side(map: &Map, starts: &[Cell], goals: &[Cell]) -> bool {
    let any_is = |ends: &[Cell], side| ends.iter().any(|&end| map.obstacle(end) == Some(side));
    any_is(starts, Obstacle::Water)
        || any_is(starts, Obstacle::Outside)
        || any_is(goals, Obstacle::Outside)
}

/// Opens the other side. No move leads from water to land, so land is then shut.
pub fn cross_over(map: &mut Map) {
    let land = map.has(|obstacle| obstacle == Obstacle::Water).then_some(Obstacle::Land);
    for cell in cells(map.grid.size()) {
        match map.obstacle(cell) {
            None => map.set(cell, land),
            Some(obstacle) if obstacle.is_other_side() => map.set(cell, None),
            Some(_) => {}
        }
    }
}
