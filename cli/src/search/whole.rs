//! Rules whose costs the core takes as they are: plain walls, or small whole costs, with no turns.

use anyhow::Result;
use gridhop_core::map::Prepared;
use gridhop_core::rules::{AnyMoves, Movement, Rules};

use super::memory::grown;
use crate::map::{Map, WallGrid};

/// They are behind `dyn`, so that each search is compiled once. That costs little time, as the fast engines
/// read many cells in each call.
pub type WholeRules<'a> = Box<dyn Rules + 'a>;

/// The walls in the form that the fastest engines read, if there are any for such a map and such moves.
///
/// Preparing takes less time than reading the map did. So it is always done, and a query has the
/// same route alone as in a scenario.
pub fn prepared<'a>(
    map: &Map,
    walls: &WallGrid,
    movement: Movement,
    storage: &'a mut Vec<u8>,
) -> Result<Option<Prepared<'a>>> {
    let has_engine = matches!(movement, Movement::Four | Movement::Eight | Movement::CutCorners);
    if !has_engine || map.costs.is_some() || map.maze_walls.is_some() {
        return Ok(None);
    }
    let storage = grown(storage, Prepared::storage_len(walls.size));
    Ok(Some(Prepared::new(&walls.as_map(), storage)?))
}

/// `None` if the costs are not all whole and small.
pub fn rules<'a>(
    map: &'a Map,
    walls: &'a WallGrid,
    prepared: Option<Prepared<'a>>,
    movement: Movement,
) -> Option<WholeRules<'a>> {
    Some(match (&map.costs, &map.maze_walls, prepared) {
        (Some(costs), ..) => Box::new(AnyMoves(movement, costs.ground()?)),
        (_, Some(maze_walls), _) => Box::new(maze_walls.rules()),
        (.., Some(prepared)) => Box::new(AnyMoves(movement, prepared)),
        _ => Box::new(AnyMoves(movement, walls.as_map())),
    })
}
