//! Engines for the most common queries. Each finds a route as cheap as [A*](super::astar) would, and
//! only [`choose`](super::engine::choose) names them.

pub mod bitboard;
pub mod block_jps;
pub mod jps;
pub mod maze;
#[cfg(not(target_os = "none"))]
pub mod windows;
