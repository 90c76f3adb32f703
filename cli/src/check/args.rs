use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::{Args as _, Command};
use gridhop_core::judge::Problem;

use crate::system::arguments::{parse_seconds, parse_timeout, problem_parser, whole_number};
use crate::system::note;

/// A JVM takes several threads and much memory, so more of them at once only cause time-outs.
const MOST_JOBS_BY_DEFAULT: usize = 4;

const EXAMPLES: &str = "\
Examples:
  Check a solution to Baekjoon 1600:
    gridhop check jump -- python3 my_solution.py
  Check a solution to Baekjoon 19952, and save the input that it fails on:
    gridhop check climb --save failing.txt -- ./a.out
  After a fix, try that input again:
    gridhop check climb --cases failing.txt -- ./a.out

The exit code is 0 if the program passes, 1 if it fails, and 2 if the check
itself could not run.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem that the program solves
    #[arg(value_parser = problem_parser())]
    pub(super) problem: Problem,
    /// The program and its arguments, which are run without a shell
    #[arg(last = true, required = true)]
    pub(super) command: Vec<OsString>,
    /// Try the cases in this file instead of generated ones. `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs"])]
    pub(super) cases: Option<PathBuf>,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Let --save overwrite an existing file, unless that is the program or the --cases file
    #[arg(long, requires = "save")]
    pub(super) force: bool,
    /// Repeat the check that printed this seed
    #[arg(long, value_name = "N", value_parser = whole_number(0..=u64::MAX))]
    pub(super) seed: Option<u64>,
    /// How many random inputs to try, besides the corner cases and the large cases
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = whole_number(0..=u32::MAX))]
    pub(super) runs: u32,
    /// The time limit for one run, including the program's start-up
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_timeout)]
    pub(super) timeout: Duration,
    /// Stop shrinking a failing input after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    pub(super) shrink_time: Duration,
    /// How many copies of the program to run at once [default: one per core, at most 4]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=64_u8))]
    jobs: Option<u8>,
}

impl Args {
    pub(super) fn jobs(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or(cores.min(MOST_JOBS_BY_DEFAULT), usize::from)
    }

    /// An option of the check that was added at the end of the line goes to the program instead.
    pub(super) fn note_misplaced_option(&self) {
        let own = Self::augment_args(Command::new("check"));
        let is_own = |name: &&str| own.get_arguments().any(|it| it.get_long() == Some(name));
        let words = self.command.iter().filter_map(|word| word.to_str()?.strip_prefix("--"));
        if let Some(name) = words.filter_map(|word| word.split('=').next()).find(is_own) {
            note(format_args!(
                "--{name} is passed to the program: if it is meant for gridhop, put it before `--`"
            ));
        }
    }
}
