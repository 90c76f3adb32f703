//! Running trials side by side, with the result of running them in order.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::process::Program;
use super::stop::Stop;
use super::trial::Trial;
use super::verdict::{self, Failure, Fault};
use crate::system::interrupt::lock;

pub struct Runner<'a> {
    program: Program<'a>,
    jobs: usize,
    bar: ProgressBar,
    stop: &'a Stop,
    slowest_pass: Mutex<Option<(Duration, Trial)>>,
}

impl<'a> Runner<'a> {
    pub fn new(program: Program<'a>, jobs: usize, bar: ProgressBar, stop: &'a Stop) -> Self {
        Self { program, jobs, bar, stop, slowest_pass: Mutex::default() }
    }

    /// The longest that the program has taken over a right answer, and on what.
    pub fn slowest_pass(&self) -> Option<(Duration, Trial)> {
        lock(&self.slowest_pass).clone()
    }

    /// Whether runs are being abandoned because the user has asked to stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_asked()
    }

    /// The earliest of `trials` to fail with a fault that `counts`, and its index.
    pub fn first_failure(
        &self,
        trials: impl Iterator<Item = Trial> + Send,
        timeout: Duration,
        counts: impl Fn(Fault) -> bool + Sync,
    ) -> Result<Option<(usize, Failure)>> {
        let trials = Mutex::new(trials.enumerate());
        // Trials after this index no longer matter.
        let earliest = AtomicUsize::new(usize::MAX);
        let work = || {
            while earliest.load(Relaxed) == usize::MAX && !self.is_stopped() {
                let (index, trial) = lock(&trials).next()?;
                let is_needless = || earliest.load(Relaxed) < index || self.is_stopped();
                let outcome = self.attempt(trial, timeout, is_needless);
                let outcome = outcome.map(|failure| failure.filter(|it| counts(it.fault)));
                if let Some(outcome) = outcome.transpose() {
                    earliest.fetch_min(index, Relaxed);
                    return Some((index, outcome));
                }
            }
            None
        };
        let first = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            let outcomes =
                workers.into_iter().map(|worker| worker.join().expect("no worker panics"));
            outcomes.flatten().min_by_key(|&(index, _)| index)
        });
        first.map(|(index, outcome)| Ok((index, outcome?))).transpose()
    }

    fn attempt(
        &self,
        trial: Trial,
        timeout: Duration,
        is_needless: impl Fn() -> bool,
    ) -> Result<Option<Failure>> {
        let input = trial.text();
        let start = Instant::now();
        let Some(run) = self.program.run(&input, timeout, is_needless)? else { return Ok(None) };
        let took = start.elapsed();
        self.bar.inc(1);
        if let Some(fault) = verdict::fault(&run, &trial.expected()) {
            return Ok(Some(Failure { trial, run, fault }));
        }
        let mut slowest = lock(&self.slowest_pass);
        if slowest.as_ref().is_none_or(|&(longest, _)| took > longest) {
            *slowest = Some((took, trial));
        }
        Ok(None)
    }
}
