//! `gridhop check`: runs someone's solution on many inputs, and shrinks the first that it fails.

mod args;
mod findings;
mod limits;
mod plan;
mod process;
mod runner;
mod shrink;
mod spelling;
mod stop;
mod terrain;
mod trial;
mod verdict;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use self::args::Args;
use self::process::Program;
use self::runner::Runner;
use self::stop::Stop;
use self::trial::{Origin, Plan};
use crate::system::interrupt::INTERRUPTED;
use crate::system::save::{Replaceable, Target};

/// The exit code when the program's answer differs from gridhop's.
const DIFFERENCE: u8 = 1;

pub fn run(args: &Args) -> Result<ExitCode> {
    args.note_misplaced_option();
    let target = args.save.as_deref().map(|path| {
        let inputs: Vec<_> =
            args.command.iter().map(Path::new).chain(args.cases.as_deref()).collect();
        Target::new("--save", path, &inputs, Replaceable::Empty.or_any_if(args.force))
    });
    let target = target.transpose()?;
    let plan = match &args.cases {
        Some(path) => Plan::listed(args.problem, path)?,
        None => {
            let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            findings::print_seed(seed)?;
            Plan::generated(args.problem, seed, args.runs)
        }
    };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed}")?;
    let bar = ProgressBar::new(plan.runs).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    let stop = Stop::watch(bar.downgrade())?;
    let runner = Runner::new(Program::new(&args.command)?, args.jobs(), bar.clone(), &stop);

    let (mut cases, mut runs) = (0, 0);
    let trials = plan.trials.inspect(|trial| {
        runs += 1;
        cases += if matches!(trial.origin, Origin::Together(_)) { 0 } else { trial.cases.len() };
    });
    if let Some((_, failure)) = runner.first_failure(trials, args.timeout, |_| true)? {
        stop.defer();
        bar.set_style(ProgressStyle::with_template("{spinner} shrinking {msg}, {elapsed}")?);
        let shrunk = shrink::shrink(&runner, failure, args.timeout, args.shrink_time, &bar)?;
        bar.finish_and_clear();
        let input = shrunk.failure.trial.text();
        // The report is printed even if saving fails, and the file is saved even if printing fails.
        let saved = target.map(|target| target.write(|out| out.write_all(&input)));
        let file = args.save.as_deref().filter(|_| matches!(saved, Some(Ok(()))));
        findings::print_failure(&shrunk, file)?;
        saved.transpose()?;
        return Ok(ExitCode::from(if stop.is_asked() { INTERRUPTED } else { DIFFERENCE }));
    }
    let disputed = runner.first_failure(plan.disputed.into_iter(), args.timeout, |_| true)?;
    bar.finish_and_clear();
    findings::print_no_difference(cases, runs)?;
    if let Some((_, failure)) = disputed {
        findings::note_disputed(&failure);
    }
    if let Some((took, trial)) = runner.slowest_pass() {
        findings::note_slowest(took, &trial);
    }
    Ok(ExitCode::SUCCESS)
}
