//! The command line, which hands each command to its module.

mod failure;
mod manual;
mod solve;

use std::env;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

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
    let mut definition = Cli::command();
    let matches = definition.try_get_matches_from_mut(env::args_os());
    let matches = matches.unwrap_or_else(|error| failure::usage(error));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| failure::usage(error));
    let typed = typed_options(&definition, &matches).unwrap_or_default();
    let outcome = match cli.command {
        Command::Path(args) => solve::run(args, typed),
        Command::Jump(args) => solve::run(args, typed),
        Command::Climb(args) => solve::run(args, typed),
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man => manual::man_page(Cli::command()),
    };
    outcome.unwrap_or_else(|error| failure::report(&error))
}

/// The long name of each option that the user gave to the subcommand. A default does not count.
fn typed_options(definition: &clap::Command, matches: &ArgMatches) -> Option<Vec<String>> {
    let (name, matches) = matches.subcommand()?;
    let is_typed = |id: &clap::Id| {
        matches.ids().any(|it| it == id)
            && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
    };
    let typed =
        definition.find_subcommand(name)?.get_arguments().filter(|it| is_typed(it.get_id()));
    Some(typed.filter_map(|it| Some(format!("--{}", it.get_long()?))).collect())
}
