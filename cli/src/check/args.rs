use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::value_parser;
use gridhop_core::judge::Problem;

use crate::system::arguments::{parse_seconds, parse_timeout, problem_parser};

/// A JVM takes several threads and much memory, so more of them at once only cause time-outs.
const MOST_JOBS_BY_DEFAULT: usize = 4;

const EXAMPLES: &str = "\
Examples:
  gridhop check jump -- python3 my_solution.py
  gridhop check climb --save failing.txt -- ./a.out
  gridhop check jump --cases pasted.txt -- java Main

Exit code: 0 if no difference is found, 1 for a difference, 2 for trouble.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem that the program solves
    #[arg(value_parser = problem_parser())]
    pub(super) problem: Problem,
    /// The program and its arguments, run with no shell
    #[arg(last = true, required = true)]
    pub(super) command: Vec<OsString>,
    /// Try the cases in this file instead; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs"])]
    pub(super) cases: Option<PathBuf>,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Let --save replace a file that exists, but never an input
    #[arg(long, requires = "save")]
    pub(super) force: bool,
    /// Repeat the check that printed this seed
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How many random inputs to try, besides the corner cases and the largest
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub(super) runs: u32,
    /// The time that one run may take, start-up included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_timeout)]
    pub(super) timeout: Duration,
    /// Stop shrinking a failing input after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    pub(super) shrink_time: Duration,
    /// How many runs at once [default: one per core, at most 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    jobs: Option<u8>,
}

impl Args {
    pub(super) fn jobs(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or(cores.min(MOST_JOBS_BY_DEFAULT), usize::from)
    }
}
