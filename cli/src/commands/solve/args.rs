//! The options of jump and climb, and those that path shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, jump};

use super::settings::{Connection, Settings};
use crate::map::Point;
use crate::query::{Budget, Placement, RouteOptions, Task};
use crate::read::maps::{self, Format, Key};
use crate::show;
use crate::system::arguments::parse_timeout;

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
pub struct JumpArgs {
    /// Allow this many jumps [default: the K of judge text, and 0 on a map]
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(..=i64::from(jump::MAX_JUMPS)))]
    #[arg(allow_negative_numbers = true)]
    jumps: Option<u32>,
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    args: CaseArgs,
}

#[derive(Args)]
#[command(after_help = CLIMB_EXAMPLES)]
pub struct ClimbArgs {
    /// Start with this strength [default: the F of judge text; a map has none]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    strength: Option<u32>,
    /// Multiply a map's heights by this before they are rounded [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = parse_scale)]
    #[arg(allow_negative_numbers = true)]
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
    /// Let the board on this serial port do the solving, such as /dev/ttyACM0 or COM3
    #[arg(long, help_heading = "Board")]
    port: Option<String>,
    /// The port's speed; 0 for a pseudo-terminal on macOS
    #[arg(long, help_heading = "Board", value_name = "RATE", default_value_t = 115_200)]
    baud: u32,
    /// How long the board may stay silent over a case before it is sent again
    #[arg(long, help_heading = "Board", value_name = "SECONDS", default_value = "60")]
    #[arg(value_parser = parse_timeout, allow_negative_numbers = true)]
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
    /// Judge text or maps; `-` or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read the inputs as this [default: by extension, or else judge]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    reading: maps::Options,
    /// Answer each query of this MovingAI scenario, on the given map or the one it names
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// Answer only the Nth case or query, counting from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// Print the smallest budget that reaches the goal, or -1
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
