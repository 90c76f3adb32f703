//! Grids from map files: every format but judge text.

mod esri;
mod moving_ai;
mod number;
mod raster;
mod ros;
pub mod scenario;
mod sheet;
mod text;
mod typed;

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, MAX_SIDE};

pub use self::number::DecimalMark;
use crate::case::Grid;
use crate::input::Input;
use crate::wording::quoted;

/// What an input is written in. Each name is also a file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Judge,
    Map,
    #[value(alias = "yml")]
    Yaml,
    Pgm,
    Png,
    Grid,
    Asc,
    #[value(alias = "tsv")]
    Csv,
}

impl Format {
    /// Judge text, unless the extension names another format.
    pub fn of(path: &Path) -> Self {
        let named = |extension| Self::from_str(extension, true).ok();
        path.extension().and_then(|text| text.to_str()).and_then(named).unwrap_or(Self::Judge)
    }
}

/// How to read a map.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub problem: Problem,
    /// Multiplies heights before they are rounded.
    pub height_scale: f64,
    /// `None` leaves it to the file.
    pub decimal_mark: Option<DecimalMark>,
    /// Where a ROS map's image is looked for.
    pub folder: &'a Path,
}

impl Options<'_> {
    pub fn new(problem: Problem) -> Self {
        Self { problem, height_scale: 1.0, decimal_mark: None, folder: Path::new(".") }
    }
}

/// A grid, and what else its file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub grid: Grid,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// What the user should know about how the file was understood.
    pub notes: Vec<String>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, start: None, goal: None, notes: Vec::new() }
    }
}

/// Reads a whole map. Judge text is no map: it has [`crate::judge_text::Reader`].
pub fn load(input: Input, format: Format, options: Options) -> Result<Map> {
    let input = input.into_text();
    let name = &input.name;
    match (format, options.problem) {
        (Format::Map, Problem::Jump) => moving_ai::read(input),
        (Format::Yaml, Problem::Jump) => ros::read(input, options.folder),
        (Format::Grid, Problem::Jump) => typed::read(input),
        (Format::Pgm | Format::Png, Problem::Jump) => raster::read_walls(input),
        (Format::Pgm | Format::Png, Problem::Climb) => {
            raster::read_heights(input, options.height_scale)
        }
        (Format::Asc, Problem::Climb) => esri::read(input, options),
        (Format::Csv, _) => sheet::read(input, options),
        (Format::Map | Format::Yaml | Format::Grid, Problem::Climb) => {
            bail!("{name} is in a format for walls, not heights: use `gridhop jump`")
        }
        (Format::Asc, Problem::Jump) => {
            bail!("{name} is in a format for heights, not walls: use `gridhop climb`")
        }
        (Format::Judge, _) => bail!("{name} is judge text, which holds cases and is not a map"),
    }
}

/// A number of rows or columns from a header.
fn side(what: &str, text: &str) -> Result<u16> {
    text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side)).with_context(|| {
        format!("{what} is {}, but must be a whole number from 1 to {MAX_SIDE}", quoted(text))
    })
}

/// The marks `S` and `G` of a map that was typed in.
#[derive(Default)]
struct Ends {
    start: Option<Cell>,
    goal: Option<Cell>,
}

impl Ends {
    /// Whether `symbol` makes `cell` a wall, or `None` if it is none of `.`, `#`, `S` and `G`.
    fn read(&mut self, symbol: char, cell: Cell) -> Result<Option<bool>> {
        let (end, name) = match symbol {
            '.' => return Ok(Some(false)),
            '#' => return Ok(Some(true)),
            'S' | 's' => (&mut self.start, "start"),
            'G' | 'g' => (&mut self.goal, "goal"),
            _ => return Ok(None),
        };
        if let Some(first) = end.replace(cell) {
            bail!("a second {name}: the first is at {first}");
        }
        Ok(Some(false))
    }

    fn on(self, grid: Grid) -> Map {
        Map { start: self.start, goal: self.goal, ..grid.into() }
    }
}
