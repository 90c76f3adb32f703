//! What every search gives the rest of the command.

use anyhow::Result;

use crate::picture::Scene;
use crate::solution::{Ends, Solution};

/// One map and its rules, ready for any number of questions.
pub trait Search<'a> {
    fn solve(&mut self, ends: Ends, with_route: bool) -> Result<Solution<'a>>;

    /// What a picture of `solution`, which has its route, shows.
    fn scene<'s>(&'s mut self, ends: Ends<'s>, solution: &'s Solution) -> Result<Scene<'s>>;
}
