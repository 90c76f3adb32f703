//! The fuzz targets. Each `check` panics on a finding, and says whether the input was accepted and
//! so reached the deeper checks. `tests/tests/fuzz` compiles this file too, to replay our own inputs.

pub mod any;
pub mod asc;
pub mod console;
pub mod costs;
pub mod csv;
pub mod grid;
pub mod image;
pub mod judge;
pub mod map;
pub mod maze;
pub mod point;
pub mod reply;
pub mod ros;
pub mod rules;
pub mod scen;
pub mod typed;

mod readers;
