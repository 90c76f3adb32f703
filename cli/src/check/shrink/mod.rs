//! Making a failing input small, by keeping each edit after which it fails in the same way.

mod edit;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::runner::Runner;
use super::trial::Trial;
use super::verdict::{Failure, Fault};

/// The least time after which a run counts as hung while shrinking.
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Shrunk {
    pub failure: Failure,
    pub cells_before: usize,
    pub end: End,
}

/// Why the shrinking ended.
pub enum End {
    NoEditLeft,
    TimeUp,
    Interrupted,
}

/// Starts no run after `time`, but for one that confirms a time-out.
pub fn shrink(
    runner: &Runner,
    failure: Failure,
    timeout: Duration,
    time: Duration,
    bar: &ProgressBar,
) -> Result<Shrunk> {
    let is_time_out = matches!(failure.fault, Fault::TimeOut(_));
    // Waiting out the whole timeout after each good edit would leave time for very few.
    let hasty = match runner.slowest_pass() {
        Some((slowest, _)) if is_time_out => (slowest * 4).max(SHORTEST_TIMEOUT).min(timeout),
        _ => timeout,
    };
    let cells_before = failure.trial.cells();
    let (mut smallest, is_cut_short) = descend(runner, &failure, hasty, time, bar)?;
    if hasty < timeout
        && let Some(unconfirmed) = smallest
    {
        let again = runner.first_failure([unconfirmed.trial].into_iter(), timeout, |_| true)?;
        smallest = again.map(|(_, failure)| failure);
    }
    let end = match (runner.is_stopped(), is_cut_short) {
        (true, _) => End::Interrupted,
        (false, true) => End::TimeUp,
        (false, false) => End::NoEditLeft,
    };
    Ok(Shrunk { failure: smallest.unwrap_or(failure), cells_before, end })
}

/// The smallest failure below `original`, if any, and whether time ran out.
fn descend(
    runner: &Runner,
    original: &Failure,
    timeout: Duration,
    time: Duration,
    bar: &ProgressBar,
) -> Result<(Option<Failure>, bool)> {
    let deadline = Instant::now() + time;
    let is_alike = |fault| discriminant(&fault) == discriminant(&original.fault);
    let (hasher, mut useless) = (RandomState::new(), HashSet::new());
    let (mut smallest, mut resume_at) = (None, 0);
    loop {
        let Trial { cases, origin } = &smallest.as_ref().unwrap_or(original).trial;
        bar.set_message(format!("{} cells", smallest.as_ref().unwrap_or(original).trial.cells()));
        let edits = edit::all(cases);
        // The edits before the last good one have just failed, so they are tried last.
        let first = resume_at.min(edits.len());
        let (mut tried, mut in_round, mut is_cut_short) = (Vec::new(), HashSet::new(), false);
        let candidates = (first..edits.len())
            .chain(0..first)
            .take_while(|_| {
                is_cut_short = Instant::now() >= deadline;
                !is_cut_short
            })
            .filter_map(|index| {
                let trial = Trial { cases: edits[index].apply(cases)?, origin: origin.clone() };
                let hash = hasher.hash_one(trial.text());
                (!useless.contains(&hash) && in_round.insert(hash)).then(|| {
                    tried.push((index, hash));
                    trial
                })
            });
        let Some((nth, failure)) = runner.first_failure(candidates, timeout, is_alike)? else {
            return Ok((smallest, is_cut_short));
        };
        // Later runs may have been abandoned, and must not make the result depend on `--jobs`.
        useless.extend(tried[..nth].iter().map(|&(_, hash)| hash));
        (smallest, resume_at) = (Some(failure), tried[nth].0);
    }
}
