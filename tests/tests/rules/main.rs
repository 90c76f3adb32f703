//! `cheapest` and `fewest`, through the public API, against naive searches.

mod broken;
mod cheapest;
mod fewest;
mod limits;
mod naive;
mod worlds;
