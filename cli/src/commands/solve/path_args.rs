//! The options of path.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gridhop_core::rules::{Movement, Unseen};
use gridhop_core::{Heading, fewest};

use super::args::{BoardArgs, SolveArgs};
use super::settings::Settings;
use crate::map::{MAX_LENGTH, Point};
use crate::query::{Placement, RobotFootprint, RouteForm, RouteOptions, Task};
use crate::read::maps::{self, Content, Format, Key};
use crate::show;
use crate::system::arguments::whole_number;

const PATH_EXAMPLES: &str = "\
Examples:
  Draw the cheapest way over terrain, with diagonals:
    gridhop path marsh.csv --costs --moves eight --draw
  Break at most two walls (Baekjoon 14442), and list the moves:
    gridhop path cave.grid --break 2 --route
  Plan for a robot of radius 22 cm on a ROS map, in metres:
    gridhop path map.yaml --world --from -1.5,0 --to 1,1 --radius 0.22 --smooth
  Solve a micromouse maze, where a turn takes as long as two cells:
    gridhop path contest.txt --turn-cost 2 --heading north --waypoints
  Save the cost of reaching every cell:
    gridhop path friction.asc --costs --from 40,12 --field costs.asc
  Answer every query of a scenario:
    gridhop path city.map --scen city.scen --moves eight";

const FORMAT_HELP: &str =
    "The format of the maps [default: the one that the extension or the content shows]";

#[derive(Args)]
#[command(after_help = PATH_EXAMPLES)]
#[command(mut_arg("files", |arg| arg.help("The maps. With `-` or no file, read standard input")))]
#[command(mut_arg("format", |arg| arg.help(FORMAT_HELP).value_parser(map_formats())))]
#[command(mut_arg("min_budget", |arg| arg.help("Print the fewest walls that must be broken")))]
pub struct PathArgs {
    /// Which moves are allowed [default: four, or eight with --smooth]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    moves: Option<MovesArg>,
    /// With --moves eight, let a diagonal pass a wall's corner. A robot with a --radius must still fit
    #[arg(long)]
    cut_corners: bool,
    /// Add this cost for each quarter turn
    #[arg(long, value_name = "C", value_parser = parse_length)]
    turn_cost: Option<f64>,
    /// With --turn-cost, the direction faced at the start: north, north-east, ne, up and so on
    #[arg(long, value_name = "DIR", value_parser = parse_heading)]
    heading: Option<Heading>,
    /// Read each cell's number as the cost of entering it
    #[arg(long)]
    costs: bool,
    /// Multiply the costs by this
    #[arg(long, value_name = "FACTOR", value_parser = parse_cost_scale)]
    cost_scale: Option<f64>,
    /// Find the route with the fewest moves that breaks through at most this many walls
    #[arg(long = "break", value_name = "K", value_parser = whole_number(0..=fewest::MAX_BUDGET))]
    breaks: Option<u32>,
    /// Plan for a round robot of this radius, in cells, which must not overlap any wall
    #[arg(long, value_name = "R", value_parser = parse_length)]
    radius: Option<f64>,
    /// Where there is room, keep this distance from walls, in addition to --radius
    #[arg(long, value_name = "M", value_parser = parse_length)]
    margin: Option<f64>,
    /// How to treat a maze's unknown walls, which are drawn as `.` [default: shut]
    #[arg(long, value_name = "VIEW", ignore_case = true)]
    unseen: Option<UnseenArg>,
    /// Print the corners of the route, with the heading and the length of each leg
    #[arg(long, help_heading = show::HELP_HEADING)]
    waypoints: bool,
    /// Shorten the route to straight legs at any angle, and print the legs
    #[arg(long)]
    smooth: bool,
    /// If no goal can be reached, go to the reachable cell that is nearest to one
    #[arg(long)]
    nearest: bool,
    /// Save the least cost from the starts to every cell, as .csv or .asc
    #[arg(long, value_name = "FILE", help_heading = show::HELP_HEADING)]
    field: Option<PathBuf>,
    /// On a ROS map, give and print places as X,Y in metres. Lengths and costs are in metres too
    #[arg(long)]
    world: bool,
    /// Start here, counting from 0 at the top left. If repeated, the best start is used
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<Point>,
    /// End here, counting from 0 at the top left. If repeated, the best goal is used
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: Vec<Point>,
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    args: SolveArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MovesArg {
    /// Up, down, left and right
    #[value(alias = "4")]
    Four,
    /// Also diagonals, which cost √2 and may not pass a wall's corner
    #[value(alias = "8")]
    Eight,
    /// Also diagonals, which cost 1 and may pass a wall's corner
    King,
    /// A chess knight's jumps, which cost 1
    Knight,
}

#[derive(Clone, Copy, ValueEnum)]
enum UnseenArg {
    /// As walls, so the route is safe for a speed run
    Shut,
    /// As openings, which gives the best route that may exist
    Open,
}

impl PathArgs {
    fn movement(&self) -> Movement {
        let default = if self.smooth { MovesArg::Eight } else { MovesArg::Four };
        // A smoothed route is driven, so it must not brush past a wall's corner. With a radius, a
        // diagonal that cuts a corner is known to have room.
        let may_cut = !self.smooth || self.radius.is_some_and(|radius| radius > 0.0);
        match self.moves.unwrap_or(default) {
            MovesArg::Eight if self.cut_corners && may_cut => Movement::CutCorners,
            MovesArg::Eight => Movement::Eight,
            MovesArg::King if self.smooth && !self.cut_corners => Movement::Eight,
            MovesArg::King => Movement::King,
            MovesArg::Four => Movement::Four,
            MovesArg::Knight => Movement::Knight,
        }
    }
}

impl From<PathArgs> for Settings {
    fn from(path: PathArgs) -> Self {
        let movement = path.movement();
        let PathArgs { cost_scale: scale, world, from, to, key, turn_cost, heading, .. } = path;
        let mut settings =
            path.args.settings(Task::Path(movement), path.breaks, Placement::default());
        let content = if path.costs { Content::Costs } else { Content::Walls };
        settings.reading =
            maps::Options { content, scale, key, several_ends: true, world, ..settings.reading };
        settings.reading.unseen = path.unseen.map(|view| match view {
            UnseenArg::Shut => Unseen::Shut,
            UnseenArg::Open => Unseen::Open,
        });
        let form = match (path.smooth, path.waypoints) {
            (true, _) => RouteForm::Smooth,
            (false, true) => RouteForm::Corners,
            (false, false) => RouteForm::Cells,
        };
        settings.options = RouteOptions {
            turn_cost,
            heading,
            form,
            takes_nearest: path.nearest,
            ..settings.options
        };
        let robot = path.radius.or(path.margin).map(|_| RobotFootprint {
            radius: path.radius.unwrap_or(0.0),
            margin: path.margin.unwrap_or(0.0),
            is_reported: settings.showing.json,
        });
        let is_about_a_route = settings.showing.wants_route() || path.waypoints || path.nearest;
        settings.placement =
            Placement { from, to, robot, needs_no_goal: path.field.is_some() && !is_about_a_route };
        settings.showing.field = path.field;
        settings.board = path.board.connection();
        settings
    }
}

/// `judge` is not offered, but gets a message of its own.
fn map_formats() -> impl TypedValueParser<Value = Format> {
    let offered =
        |format: &Format| Some(format.to_possible_value()?.hide(*format == Format::Judge));
    PossibleValuesParser::new(Format::value_variants().iter().filter_map(offered))
        .try_map(|name| Format::from_str(&name, true))
}

/// Within these limits, the dearest route across the largest map still fits the 32-bit floats that
/// GIS programs read a field as.
fn parse_cost_scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|scale| (1e-15..=1e15).contains(scale));
    scale.ok_or("expected a number from 1e-15 to 1e15, such as 10 or 0.5")
}

fn parse_length(text: &str) -> Result<f64, String> {
    let length = text.parse().ok().filter(|length| (0.0..=MAX_LENGTH).contains(length));
    length.ok_or_else(|| format!("expected a number from 0 to {MAX_LENGTH}, such as 2 or 0.25"))
}

fn parse_heading(text: &str) -> Result<Heading, &'static str> {
    let short = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let on_screen = ["up", "upright", "right", "downright", "down", "downleft", "left", "upleft"];
    let joined = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
    let is_meant = |&heading: &Heading| {
        let names = [heading.name(), short[heading as usize], on_screen[heading as usize]];
        names.map(joined).contains(&joined(text))
    };
    let heading = Heading::ALL.into_iter().find(is_meant);
    heading
        .ok_or("expected north, north-east and so on; n, ne and so on; or up, down, left or right")
}
