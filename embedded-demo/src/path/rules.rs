//! The core's rules for a map and its options. All go through `dyn`, so that one search is linked.

use gridhop_core::Error;
use gridhop_core::rules::{AnyMoves, Maze, Rules, Turning};

use super::cells::{Kind, Terrain};
use crate::command::path_options::PathOptions;

/// Calls `action` with the rules. They borrow from one another, so they cannot be returned.
pub fn with_rules<T>(
    options: &PathOptions,
    terrain: &Terrain<'_>,
    action: impl FnOnce(&dyn Rules) -> Result<T, Error>,
) -> Result<T, Error> {
    let moves: &dyn Rules = match terrain.map.kind {
        Kind::Maze => &Maze::new(terrain.map.size, terrain.cells.bytes)?,
        _ => &AnyMoves(options.moves, terrain),
    };
    let rules: &dyn Rules = match options.quarter_turn {
        0 => moves,
        cost => &Turning::scaled(moves, options.scale, cost)?.facing(options.heading)?,
    };
    action(rules)
}
