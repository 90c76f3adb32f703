//! The searches of jump, climb and path, behind the one face that the rest of the command sees.

mod budgeted;
mod min_budget;
mod path;

use anyhow::Result;

pub use self::budgeted::{Budgeted, budget_of, draw_case};
pub use self::path::{MAX_BREAKS, Moves, PathRules};
use crate::picture::Scene;
use crate::solution::{Ends, Solution};

/// One map and its rules, ready for any number of questions.
pub trait Search<'a> {
    fn solve(&mut self, ends: Ends, with_route: bool) -> Result<Solution<'a>>;

    /// What a picture of `solution`, which has its route, shows.
    fn scene<'s>(&'s mut self, ends: Ends<'s>, solution: &'s Solution) -> Result<Scene<'s>>;
}
