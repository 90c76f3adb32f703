//! Running trials side by side, with the result of running them in order.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::lock;
use super::process::Program;
use super::trial::Trial;
use super::verdict::{self, Failure, Fault};

pub struct Runner<'a> {
    program: Program<'a>,
    jobs: usize,
    bar: ProgressBar,
    slowest_pass: Mutex<Option<Duration>>,
}

impl<'a> Runner<'a> {
    pub fn new(program: Program<'a>, jobs: usize, bar: ProgressBar) -> Self {
        Self { program, jobs, bar, slowest_pass: Mutex::default() }
    }

    /// The longest that the program has taken over a right answer.
    pub fn slowest_pass(&self) -> Option<Duration> {
        *lock(&self.slowest_pass)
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
            while earliest.load(Relaxed) == usize::MAX {
                let (index, trial) = lock(&trials).next()?;
                let outcome = self.attempt(trial, timeout, || earliest.load(Relaxed) < index);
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
        let fault = verdict::fault(&run, &trial.expected());
        if fault.is_none() {
            let mut slowest = lock(&self.slowest_pass);
            *slowest = slowest.max(Some(took));
        }
        Ok(fault.map(|fault| Failure { trial, run, fault }))
    }
}
