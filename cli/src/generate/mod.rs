//! Seeded cases, for `gridhop gen`, `gridhop check` and the benchmarks.
//!
//! A recipe gives the same case on every platform and in every release. So only integers of fixed
//! width are used here, and the order in which numbers are drawn must never change.

mod command;
mod dice;
mod hills;
mod maze;
mod recipe;

pub(crate) use self::command::{Args, run};
pub(crate) use self::dice::Dice;
pub(crate) use self::recipe::build;
pub use self::recipe::{JUDGE_HEIGHT, Recipe, Shape};
