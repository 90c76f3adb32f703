//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use gridhop_core::Cell;
use gridhop_core::judge::Problem;
use gridhop_core::jump::MAX_JUMPS;

use crate::{check, generate, port};

/// Exact shortest paths on grids under a budget
#[derive(Parser)]
#[command(name = "gridhop", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Fewest moves past walls, with at most K knight jumps
    #[command(visible_alias = "1600")]
    Jump {
        /// Allow this many jumps, whatever the input says
        #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(..=i64::from(MAX_JUMPS)), allow_negative_numbers = true)]
        jumps: Option<u32>,
        #[command(flatten)]
        args: SolveArgs,
    },
    /// Cross a height map on limited strength
    #[command(visible_alias = "19952")]
    Climb {
        /// Start with this strength, whatever the input says
        #[arg(long, value_name = "F", allow_negative_numbers = true)]
        strength: Option<u32>,
        #[command(flatten)]
        args: SolveArgs,
    },
    /// Find a small input on which your own solution goes wrong
    Check(check::Args),
    /// Write a judge input
    Gen(generate::Args),
}

#[derive(Args)]
pub struct SolveArgs {
    /// The inputs; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// Start here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    pub from: Option<Cell>,
    /// End here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    pub to: Option<Cell>,
    /// Print the moves under each answer
    #[arg(long)]
    pub route: bool,
    /// Print each case as one line of JSON, with its route
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub board: port::Args,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(row, col): (&str, &str)| {
        Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a row and a column from 0 to 8191, such as 3,12")
}

/// Reads a problem's name or number, for the commands that take it as an argument.
pub fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    let names =
        [PossibleValue::new("jump").alias("1600"), PossibleValue::new("climb").alias("19952")];
    PossibleValuesParser::new(names)
        .map(|name| if matches!(&*name, "jump" | "1600") { Problem::Jump } else { Problem::Climb })
}
