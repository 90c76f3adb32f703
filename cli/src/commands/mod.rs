//! The command line, which hands each command to its module.

mod failure;
mod manual;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{check, generate};

const EXAMPLES: &str = "\
Examples:
  gridhop path city.map --moves eight --from 10,12 --to 40,20 --draw
  gridhop jump input.txt
  gridhop jump city.map --jumps 5 --from 10,12 --to 40,20 --svg route.svg
  gridhop climb hills.asc --strength 150 --draw";

/// Exact shortest paths on grids
#[derive(Parser)]
#[command(name = "gridhop", bin_name = "gridhop", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The cheapest route on a map: diagonals, terrain, clearance, mazes, walls to break
    Path(solve::PathArgs),
    /// Fewest moves past walls, with at most K knight jumps
    #[command(visible_alias = "1600")]
    Jump(solve::JumpArgs),
    /// Cross a height map on limited strength
    #[command(visible_alias = "19952")]
    Climb(solve::ClimbArgs),
    /// Find a small input on which your own solution goes wrong
    Check(check::Args),
    /// Write a judge input
    Gen(generate::Args),
    /// Print a script that makes a shell complete gridhop's arguments
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse().unwrap_or_else(|error| failure::usage(error)).command {
        Command::Path(args) => args.try_into().and_then(|settings| solve::run(&settings)),
        Command::Jump(args) => solve::run(&args.into()),
        Command::Climb(args) => solve::run(&args.into()),
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man => manual::man_page(Cli::command()),
    };
    outcome.unwrap_or_else(|error| failure::report(&error))
}
