//! Which inputs are tried, and in what order.

mod corners;
mod large;
mod listed;
mod random;

use gridhop_core::judge::Problem;

use super::trial::{Origin, Plan, Trial};
use crate::generate::Dice;

impl Plan {
    /// The corner cases, then `random_runs` random inputs of growing size, then the largest.
    pub fn generated(problem: Problem, seed: u64, random_runs: u32) -> Self {
        let from = |origin: Origin| move |cases| Trial { cases, origin: origin.clone() };
        let (corners, large) = (corners::inputs(problem), large::inputs(problem, seed));
        let runs = (corners.len() + large.len()) as u64 + u64::from(random_runs);
        let mut dice = Dice::new(seed);
        let random = (0..random_runs).map(move |done| {
            let percent_done = u64::from(done) * 100 / u64::from(random_runs);
            random::input(problem, percent_done as u32, &mut dice)
        });
        let trials = (corners.into_iter().map(from(Origin::Corner)))
            .chain(random.map(from(Origin::Random)))
            .chain(large.map(from(Origin::Large)));
        let disputed = corners::disputed(problem).into_iter().map(from(Origin::Corner)).collect();
        Self { trials: Box::new(trials), runs, disputed }
    }
}
