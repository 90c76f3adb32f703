//! The options of jump and climb, and those that path shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, jump};

use super::settings::{Connection, Settings};
use crate::map::Point;
use crate::query::{Budget, Placement, RouteOptions, Task};
use crate::read::maps::{self, Format, Key};
use crate::show;
use crate::system::arguments::{parse_timeout, whole_number};

const JUMP_EXAMPLES: &str = "\
Examples:
  Answer a judge input (Baekjoon 1600), with the moves:
    gridhop jump input.txt --route
  Save a picture of a route across a map:
    gridhop jump city.map --jumps 5 --from 10,12 --to 40,20 --svg route.svg
  Answer every query of a scenario:
    gridhop jump city.map --scen city.scen
  Find the fewest jumps that reach the goal, and draw that route:
    gridhop jump maze.grid --min-budget --draw";

const CLIMB_EXAMPLES: &str = "\
Examples:
  Answer a judge input (Baekjoon 19952):
    gridhop climb input.txt
  Draw a route across an elevation model:
    gridhop climb hills.asc --strength 150 --from 3,3 --to 10,20 --draw
  Find the least strength, with heights in tenths:
    gridhop climb heights.csv --height-scale 10 --min-budget";

#[derive(Args)]
#[command(after_help = JUMP_EXAMPLES)]
#[command(mut_arg("min_budget", |arg| arg.help("Print the fewest jumps that reach the goal, or -1")))]
pub struct JumpArgs {
    /// Allow this many jumps [default: the K in a judge input, or 0 on a map]
    #[arg(long, value_name = "K", value_parser = whole_number(0..=jump::MAX_JUMPS))]
    jumps: Option<u32>,
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    args: CaseArgs,
}

#[derive(Args)]
#[command(after_help = CLIMB_EXAMPLES)]
#[command(mut_arg("min_budget", |arg| arg.help("Print the least strength that reaches the goal, or -1")))]
pub struct ClimbArgs {
    /// Start with this strength. A map needs this or --min-budget [default: the F in a judge input]
    #[arg(long, value_name = "F", value_parser = whole_number(0..=u32::MAX))]
    strength: Option<u32>,
    /// Multiply a map's heights by this before they are rounded [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = parse_scale)]
    height_scale: Option<f64>,
    #[command(flatten)]
    args: CaseArgs,
}

// What jump and climb share.
#[derive(Args)]
struct CaseArgs {
    /// Start here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// End here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    #[command(flatten)]
    args: SolveArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Args)]
pub struct BoardArgs {
    /// Solve on a board with gridhop's firmware, at a serial port such as /dev/ttyACM0 or COM3
    #[arg(long, help_heading = "Board")]
    port: Option<String>,
    /// The port's speed. Give 0 for a pseudo-terminal on macOS
    #[arg(long, help_heading = "Board", value_name = "RATE", default_value_t = 115_200)]
    #[arg(value_parser = whole_number(0..=u32::MAX))]
    baud: u32,
    /// Send a case again if the board has been silent for this long
    #[arg(long, help_heading = "Board", value_name = "SECONDS", default_value = "60")]
    #[arg(value_parser = parse_timeout)]
    timeout: Duration,
}

impl BoardArgs {
    pub fn connection(self) -> Option<Connection> {
        let Self { port, baud, timeout } = self;
        port.map(|port| Connection { port, baud, timeout })
    }
}

// What path, jump and climb share.
#[derive(Args)]
pub struct SolveArgs {
    /// Maps, or inputs in the Baekjoon judge's format. With `-` or no file, read standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format of the inputs [default: the one that the extension names, or else judge]
    #[arg(long, ignore_case = true, help_heading = maps::HELP_HEADING)]
    format: Option<Format>,
    #[command(flatten)]
    reading: maps::Options,
    /// Answer each query of this MovingAI scenario. If no map is given, use the one that it names
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// Answer only the Nth case or query, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_case)]
    case: Option<NonZeroUsize>,
    // Each command words the help for its own budget.
    #[arg(long)]
    min_budget: bool,
    #[command(flatten)]
    showing: show::Options,
}

impl SolveArgs {
    pub fn settings(self, task: Task, budget: Option<u32>, placement: Placement) -> Settings {
        let Self { files, format, reading, scen, case, min_budget, showing } = self;
        let budget = if min_budget { Some(Budget::Least) } else { budget.map(Budget::Given) };
        let options = RouteOptions::new(task, budget);
        Settings {
            typed: Vec::new(),
            files,
            format,
            scen,
            case,
            reading,
            options,
            placement,
            board: None,
            showing,
        }
    }
}

impl CaseArgs {
    fn settings(self, problem: Problem, budget: Option<u32>) -> Settings {
        let Self { from, to, mut args, board } = self;
        args.reading.content = problem.into();
        let [from, to] = [from, to].map(|cell| cell.into_iter().map(Point::from).collect());
        Settings {
            board: board.connection(),
            ..args.settings(
                Task::Judged(problem),
                budget,
                Placement { from, to, ..Placement::default() },
            )
        }
    }
}

impl From<JumpArgs> for Settings {
    fn from(JumpArgs { jumps, key, mut args }: JumpArgs) -> Self {
        args.args.reading.key = key;
        args.settings(Problem::Jump, jumps)
    }
}

impl From<ClimbArgs> for Settings {
    fn from(ClimbArgs { strength, height_scale, mut args }: ClimbArgs) -> Self {
        args.args.reading.scale = height_scale;
        args.settings(Problem::Climb, strength)
    }
}

fn parse_case(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number: the first case is 1")
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f64| scale.is_normal());
    scale.ok_or("expected a number other than 0, such as 10 or 0.5")
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(row, col): (&str, &str)| {
        Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a row and a column from 0 to 8191, such as 3,12")
}
