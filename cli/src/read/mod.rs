//! The first step: from bytes to a map, the queries of a scenario, or the cases of judge text.

mod input;
pub mod judge;
pub mod maps;

pub use self::input::{Input, InputError};
