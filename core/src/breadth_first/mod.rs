//! The parts of breadth-first search that `fewest`, jump and climb share.
//!
//! | File | What it holds | Used by |
//! | --- | --- | --- |
//! | `searcher` | The queries that users call | jump, climb |
//! | `frontier` | The loop over levels | jump, climb |
//! | `spill` | The scan for cells that did not fit the queue | `fewest`, jump |
//! | `halving` | A route with no table of parents | `fewest`, jump |

mod frontier;
pub(crate) mod halving;
mod searcher;
mod spill;

pub(crate) use self::frontier::{Expand, Frontier};
pub(crate) use self::searcher::Queries;
pub use self::searcher::{Engine, Searcher};
pub(crate) use self::spill::next_in_flagged_block;

/// Rows down and columns right. Opposite steps are two apart.
pub(crate) const STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

// `fewest` and jump record in a byte the most budget left with which a cell has been reached. An
// arrival improves on a record exactly when its byte is greater.

/// The record of a cell that has not been reached.
pub(crate) const UNSEEN: u8 = 0;
/// The record of a cell that was reached with `n` of the budget left is `NOTHING_LEFT + n`.
pub(crate) const NOTHING_LEFT: u8 = 1;
/// The cells whose records share a flag.
pub(crate) const BLOCK_CELLS: usize = 32;
