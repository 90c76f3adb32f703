//! The core's rules for a map and its options. All go through `dyn`, so that one search is linked.

use gridhop_core::rules::{AnyMoves, Maze, Offset, Rules, Turning, forward};
use gridhop_core::{Cell, Error, Size};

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

/// The same rules, but the core cannot tell that they are its own. It then links only plain A*, and
/// not the faster engines that it has for walls, mazes and small costs.
pub struct Opaque<'a>(pub &'a dyn Rules);

impl Rules for Opaque<'_> {
    forward! { |self| self.0;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        max_cost() -> u32;
        lower_bound(from: Cell, to: Cell) -> u32;
        is_blocked(cell: Cell) -> bool;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        states() -> u16;
        step(from: Cell, to: Cell, state: u8) -> Option<(u32, u8)>;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
    }
}
