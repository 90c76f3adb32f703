//! The inside of the `gridhop` command, open to this workspace's tests, benchmarks and fuzzers.
//!
//! It is not a stable interface. To link the searches, use `gridhop-core`.
#![doc(hidden)]
#![allow(missing_docs)]

mod arg_values;
mod args;
pub mod case;
mod check;
pub mod generate;
pub mod input;
mod interrupt;
pub mod judge_text;
mod manual;
pub mod maps;
mod output;
mod picture;
pub mod port;
mod report;
mod route;
mod save;
mod search;
mod solution;
mod solve;
pub mod solver;
pub mod units;
mod wording;

use std::process::ExitCode;

use clap::Parser;
use gridhop_core::judge::Problem;

use crate::args::{Cli, Command};
use crate::solve::Job;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse().unwrap_or_else(|error| report::usage(error)).command {
        Command::Path(args) => solve::run(&Job::path(args)),
        Command::Jump { jumps, key, args } => {
            solve::run(&Job { key, ..Job::judged(Problem::Jump, jumps, args) })
        }
        Command::Climb { strength, height_scale: scale, args } => {
            solve::run(&Job { scale, ..Job::judged(Problem::Climb, strength, args) })
        }
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    outcome.unwrap_or_else(|error| report::failure(&error))
}
