//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use gridhop_core::Cell;
use gridhop_core::jump::MAX_JUMPS;

use crate::maps::{DecimalMark, Format, Key};
use crate::search::{MAX_BREAKS, Moves};
use crate::units::{MAX_LENGTH, Point};
use crate::{check, generate, port};

const EXAMPLES: &str = "\
Examples:
  gridhop path city.map --moves eight --from 10,12 --to 40,20 --draw
  gridhop jump input.txt
  gridhop jump city.map --jumps 5 --from 10,12 --to 40,20 --svg route.svg
  gridhop climb hills.asc --strength 150 --draw";

const PATH_EXAMPLES: &str = "\
Examples:
  Draw the cheapest way over terrain, with diagonals:
    gridhop path marsh.csv --costs --moves eight --draw
  Break at most two walls (Baekjoon 14442), and list the moves:
    gridhop path cave.grid --break 2 --route
  Plan for a robot of radius 22 cm on a ROS map, in metres:
    gridhop path office.yaml --moves eight --world --from -1.9,-0.5 --to 1.9,0.5 --radius 0.22
  Solve a micromouse maze:
    gridhop path contest.txt --format maze --svg route.svg
  Answer every query of a scenario:
    gridhop path city.map --scen city.scen --moves eight";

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

/// Exact shortest paths on grids
#[derive(Parser)]
#[command(name = "gridhop", bin_name = "gridhop", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// The cheapest route on a map: diagonals, terrain, clearance, mazes, walls to break
    #[command(after_help = PATH_EXAMPLES)]
    Path(PathArgs),
    /// Fewest moves past walls, with at most K knight jumps
    #[command(visible_alias = "1600", after_help = JUMP_EXAMPLES)]
    Jump {
        /// Allow this many jumps [default: the K of judge text, and 0 on a map]
        #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(..=i64::from(MAX_JUMPS)))]
        #[arg(allow_negative_numbers = true, conflicts_with = "min_budget")]
        jumps: Option<u32>,
        #[command(flatten)]
        key: Key,
        #[command(flatten)]
        args: CaseArgs,
    },
    /// Cross a height map on limited strength
    #[command(visible_alias = "19952", after_help = CLIMB_EXAMPLES)]
    Climb {
        /// Start with this strength [default: the F of judge text; a map has none]
        #[arg(
            long,
            value_name = "F",
            allow_negative_numbers = true,
            conflicts_with = "min_budget"
        )]
        strength: Option<u32>,
        /// Multiply a map's heights by this before they are rounded [default: 1]
        #[arg(long, value_name = "FACTOR", value_parser = parse_scale)]
        #[arg(allow_negative_numbers = true, conflicts_with = "port")]
        height_scale: Option<f64>,
        #[command(flatten)]
        args: CaseArgs,
    },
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

#[derive(Args)]
#[command(mut_arg("files", |arg| arg.help("Maps; `-` or none is standard input")))]
#[command(mut_arg("format", |arg| arg.help("Read the inputs as this [default: by extension]")))]
#[command(mut_arg("min_budget", |arg| arg.help("Print the fewest walls that must be broken")))]
pub struct PathArgs {
    /// How one may move
    #[arg(long, value_name = "KIND", default_value = "four", ignore_case = true)]
    pub moves: Moves,
    /// A cell's number is the cost of entering it
    #[arg(long, conflicts_with_all = ["breaks", "min_budget"])]
    pub costs: bool,
    /// Multiply the costs by this, and round them
    #[arg(long, value_name = "FACTOR", value_parser = parse_cost_scale)]
    #[arg(allow_negative_numbers = true, requires = "costs")]
    pub cost_scale: Option<f64>,
    /// Find the fewest moves that enter at most this many walls
    #[arg(long = "break", value_name = "K", value_parser = value_parser!(u32).range(..=i64::from(MAX_BREAKS)))]
    #[arg(allow_negative_numbers = true, conflicts_with = "min_budget")]
    pub breaks: Option<u32>,
    /// Shut each cell whose centre is at most this far from a wall's
    #[arg(long, value_name = "R", value_parser = parse_radius, allow_negative_numbers = true)]
    pub radius: Option<f64>,
    /// On a ROS map: the ends, the radius, the cost and the route are in metres, x then y
    #[arg(long, conflicts_with = "scen")]
    pub world: bool,
    /// Start here, counting from 0 at the top left; may be repeated
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub from: Vec<Point>,
    /// End here, counting from 0 at the top left; may be repeated
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub to: Vec<Point>,
    #[command(flatten)]
    pub key: Key,
    #[command(flatten)]
    pub args: SolveArgs,
}

// What jump and climb share.
#[derive(Args)]
#[command(mut_arg("port", |arg| {
    arg.conflicts_with_all(["decimal_mark", "scen", "min_budget", "draw", "svg"])
}))]
pub struct CaseArgs {
    /// Start here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    pub from: Option<Cell>,
    /// End here, counting from 0 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    pub to: Option<Cell>,
    #[command(flatten)]
    pub args: SolveArgs,
    #[command(flatten)]
    pub board: port::Args,
}

// What path, jump and climb share.
#[derive(Args)]
pub struct SolveArgs {
    /// Judge text or maps; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Read the inputs as this [default: by extension, or else judge]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// A spreadsheet's first row holds titles, even if they are numbers
    #[arg(long)]
    pub header: bool,
    /// A spreadsheet's first column holds labels, even if they are numbers
    #[arg(long)]
    pub row_labels: bool,
    /// Say how a map writes fractions, where the file leaves it open
    #[arg(long, value_name = "MARK")]
    pub decimal_mark: Option<DecimalMark>,
    /// Answer each query of this MovingAI scenario, on the given map or the one it names
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pub scen: Option<PathBuf>,
    /// Answer only the Nth case or query, counting from 1
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroUsize>,
    /// Print the smallest budget that reaches the goal, or -1
    #[arg(long)]
    pub min_budget: bool,
    /// Print the moves under each answer
    #[arg(long)]
    pub route: bool,
    /// Print each case as one line of JSON, with its route
    #[arg(long)]
    pub json: bool,
    /// Draw the grid and the route under each answer
    #[arg(long, conflicts_with = "json")]
    pub draw: bool,
    /// Save a picture of the search and the route
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f64| scale.is_normal());
    scale.ok_or("expected a number other than 0, such as 10 or 0.5")
}

fn parse_cost_scale(text: &str) -> Result<f64, &'static str> {
    let scale = parse_scale(text).ok().filter(|&scale| scale > 0.0);
    scale.ok_or("expected a number above 0, such as 10 or 0.5")
}

fn parse_radius(text: &str) -> Result<f64, String> {
    let radius = text.parse().ok().filter(|radius| (0.0..=MAX_LENGTH).contains(radius));
    radius.ok_or_else(|| format!("expected a number from 0 to {MAX_LENGTH}, such as 2 or 0.25"))
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(row, col): (&str, &str)| {
        Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a row and a column from 0 to 8191, such as 3,12")
}
