//! The command line, which hands each command to its module.

mod failure;
mod manual;
mod solve;

use std::env;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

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
    /// Find the cheapest route on a map, an image or a maze
    Path(solve::PathArgs),
    /// Find the fewest moves past walls, if up to K may be a knight's jumps
    #[command(visible_alias = "1600")]
    Jump(solve::JumpArgs),
    /// Find a way across a height map, for a walker with limited strength
    #[command(visible_alias = "19952")]
    Climb(solve::ClimbArgs),
    /// Find a small input on which your solution to jump or climb fails
    Check(check::Args),
    /// Generate an input for jump or climb, in the Baekjoon judge's format
    Gen(generate::Args),
    /// Print a shell's tab-completion script for gridhop
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let mut definition = Cli::command().mut_subcommands(|it| it.mut_args(take_negative_numbers));
    let matches = definition.try_get_matches_from_mut(env::args_os());
    let matches = matches.unwrap_or_else(|error| failure::usage(with_tip_for_check(error)));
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

/// Then `--seed -1` is refused as a bad value, and not as an unknown option `-1`.
fn take_negative_numbers(arg: Arg) -> Arg {
    let takes_value = !arg.is_positional() && arg.get_action().takes_values();
    arg.allow_negative_numbers(takes_value)
}

/// A stray word in `gridhop check` is most likely the program, with no `--` before it.
fn with_tip_for_check(mut error: clap::Error) -> clap::Error {
    let is_check = env::args_os().nth(1).is_some_and(|name| name == "check");
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if is_check && error.kind() == ErrorKind::UnknownArgument && !word.starts_with('-') {
        let tip = "your program goes after `--`, as in `gridhop check jump -- python3 main.py`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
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
