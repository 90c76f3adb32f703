//! What a move is and what it costs, for [`cheapest`](crate::cheapest) and
//! [`fewest`](crate::fewest): one small trait, and ready forms of it.
//!
//! | Wanted | Rules |
//! | --- | --- |
//! | Up, down, left and right, past walls | [`Four`]`(&walls)` |
//! | Diagonals too, at √2 | [`Eight`]`(&walls)`, or [`CutCorners`]`(&walls)` |
//! | Hexagons | [`Hex`]`(&walls)` |
//! | A chess piece | [`King`]`(&walls)`, [`Knight`]`(&walls)` |
//! | Any of those, picked at run time | [`AnyMoves`]`(`[`Movement::King`]`, &walls)` |
//! | A cost for each cell | `Four(`[`Costs::new`]`(&numbers, 1..=9))`, or another of those |
//! | Walls that can be broken | `Four(`[`Breakable`]`(&walls))` |
//! | Chasing a unit that counts as a wall | `Four(`[`Opened`]`(&walls, [me, prey]))` |
//! | Walls between cells | [`Maze::new`]`(size, &bytes)?`, or [`SeenMaze`] while exploring |
//! | A cost for turning | [`Turning::new`]`(rules, cost)?` |
//! | A radius, and a margin from walls | [`Clear::new`]`(rules, clearance, footprint)?` |
//! | A unit that covers several cells | `Four(`[`SquareUnit::new`]`(&walls, size)?)` |
//! | Doors, teleports, stairs, wrap-around | [`Linked::new`]`(rules, &links)?` |
//! | No search for a goal that is cut off | [`WithRegions::new`]`(rules, &regions)?` |
//! | Anything else: one-way doors, ledges, keys | [`FnRules::new`], or implement [`Rules`] |
//! | Many queries on one map | [`Landmarks::new`](crate::cheapest::Landmarks::new)`(rules, cell, solver, index)?` |
//! | Rules of your own, searched faster | [`TwoWay::new`]`(rules, least_cost)` |
//!
//! `walls` is any [`Walls`](crate::map::Walls), such as a nested array. Rules only borrow your map
//! and cost nothing to make, so make them anew for each query and edit the map in between.

mod clear;
mod closure;
mod contract;
mod forms;
mod ground;
mod linked;
mod links;
mod maze;
mod neighbours;
mod regions;
mod square_unit;
mod structure;
mod turning;
mod two_way;

pub use self::clear::{CLEAR_SCALE, Clear};
pub use self::closure::{Bounded, FnRules};
#[doc(hidden)]
pub use self::contract::forward;
pub use self::contract::{Offset, Rules};
pub use self::forms::{
    AnyMoves, CutCorners, DIAGONAL, Eight, Four, HEX_MOVES, Hex, KING_MOVES, KNIGHT_MOVES, King,
    Knight, Movement, STEPS, STRAIGHT,
};
pub use self::ground::{Breakable, Costs, Ground, Opened};
pub use self::linked::Linked;
pub use self::links::{Link, Links};
pub use self::maze::{Maze, SeenMaze, Unseen};
pub(crate) use self::neighbours::{
    across, are_steps, check, cost_across, for_each_move, for_each_move_unrolled,
};
pub use self::regions::WithRegions;
pub(crate) use self::regions::{is_cut_off, may_reach};
pub use self::square_unit::SquareUnit;
#[doc(hidden)]
pub use self::structure::{BackingAway, Structure, Terrain, TerrainCosts, TwoWayMoves};
pub use self::turning::Turning;
pub use self::two_way::TwoWay;
pub use crate::limits::{MAX_COST, MAX_MOVES, MAX_STATES};
