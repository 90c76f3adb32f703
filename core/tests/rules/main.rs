//! `cheapest` and `fewest`, through the public API, against naive searches.

mod broken;
mod cheapest;
mod clearance;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod edits;
mod fewest;
mod fickle;
mod find;
mod geometry;
mod growth;
mod landmarks;
mod limits;
mod links;
mod mazes;
mod naive;
mod owned;
mod plain_walls;
mod regions;
mod robot_map;
mod square_units;
mod states;
mod straight;
mod tables;
mod terrain;
mod views;
mod waypoints;
mod worlds;
