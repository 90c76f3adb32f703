//! The core's rules for a robot with a radius.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{AnyMoves, Clear, Movement, Rules};

use crate::map::{ClearanceMap, Map, Obstacle};

/// These rules know the walls and the robot's footprint, but not the map's costs.
pub fn robot_rules<'a>(
    movement: Movement,
    map: &'a Map,
    clearance_map: &'a ClearanceMap,
) -> Result<impl Rules + 'a> {
    let is_wall = |cell| map.obstacle(cell).is_some_and(|it| it != Obstacle::NearWall);
    let moves = AnyMoves(movement, FnMap::new(map.grid.size(), is_wall));
    Ok(Clear::new(moves, clearance_map.clearance(), clearance_map.footprint)?)
}

/// Whether a route may begin on `start`, which is within the robot's radius of a wall.
pub fn can_back_away(movement: Movement, map: &Map, start: Cell) -> bool {
    let rules = map.clearance_map.as_ref().and_then(|it| robot_rules(movement, map, it).ok());
    rules.is_some_and(|rules| rules.may_start(start, 0))
}
