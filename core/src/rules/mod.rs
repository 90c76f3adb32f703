//! What a move is and what it costs, for [`cheapest`](crate::cheapest) and
//! [`fewest`](crate::fewest): one small trait, and ready forms of it.
//!
//! | Wanted | Rules |
//! | --- | --- |
//! | Up, down, left and right, past walls | [`Four`]`(&walls)` |
//! | Diagonals too, at √2 | [`Eight`]`(&walls)` |
//! | A chess piece | [`King`]`(&walls)`, [`Knight`]`(&walls)` |
//! | A cost for each cell | `Four(`[`Costs::new`]`(&numbers, 1..=9))`, or another of the four |
//! | Walls that can be broken | `Four(`[`Breakable`]`(&walls))` |
//! | Walls between cells | [`Maze::new`]`(size, &bytes)?` |
//! | Anything else: one-way doors, ledges | [`FnRules::new`], or implement [`Rules`] |
//!
//! `walls` is any [`Walls`](crate::map::Walls), such as a nested array. Rules only borrow your map
//! and cost nothing to make, so make them anew for each query and edit the map in between.

mod closure;
mod contract;
mod forms;
mod ground;
mod maze;
mod walk;

pub use self::closure::FnRules;
pub use self::contract::{Offset, Rules, Shape};
pub(crate) use self::forms::octile;
pub use self::forms::{
    CutCorners, DIAGONAL, Eight, Four, HEX_MOVES, Hex, KING_MOVES, KNIGHT_MOVES, King, Knight,
    STEPS, STRAIGHT,
};
pub use self::ground::{Breakable, Costs, Ground};
pub use self::maze::Maze;
pub(crate) use self::walk::{across, check, cost_across, first_move, for_each_move, for_each_step};
pub use crate::limits::{MAX_COST, MAX_MOVES, MAX_STATES};
