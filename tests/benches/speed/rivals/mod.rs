//! Other ways to answer the same queries. Each of our own keeps its memory between queries. Those
//! that find a route write it out, and clear no more than the last query touched.

pub mod a_star;
pub mod bfs;
pub mod breaking;
pub mod climb;
pub mod dijkstra;
pub mod jump_distances;
pub mod jump_points;
pub mod jump_routes;
pub mod padded;
pub mod wide_buckets;
