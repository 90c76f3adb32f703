//! What jump and climb share: the queries that users call, and the loop over levels.

mod frontier;
mod searcher;

pub(crate) use self::frontier::{Expand, Frontier};
pub(crate) use self::searcher::Queries;
pub use self::searcher::{Engine, Searcher};

/// Rows down and columns right. Opposite steps are two apart.
pub(crate) const STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
