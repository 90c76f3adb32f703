//! The inside of the `gridhop` command, open to this workspace's tests, benchmarks and fuzzers.
//!
//! It is not a stable interface. To link the searches, use `gridhop-core`.
#![doc(hidden)]
#![allow(missing_docs)]

mod args;
pub mod case;
mod check;
pub mod generate;
pub mod input;
mod interrupt;
pub mod judge_text;
mod manual;
pub mod maps;
mod min_budget;
mod output;
mod picture;
pub mod port;
mod report;
mod save;
mod seconds;
mod solve;
pub mod solver;
mod wording;

use std::process::ExitCode;

use clap::Parser;
use gridhop_core::judge::Problem;

use crate::args::{Cli, Command, HeightArgs};
use crate::solve::Job;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Jump { jumps, args } => {
            let heights = HeightArgs::default();
            solve::run(&Job { problem: Problem::Jump, budget: jumps, heights, args })
        }
        Command::Climb { strength, heights, args } => {
            solve::run(&Job { problem: Problem::Climb, budget: strength, heights, args })
        }
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    outcome.unwrap_or_else(|error| report::failure(&error))
}
