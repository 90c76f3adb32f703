//! What the reader of any format gives.

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::{Cell, MAX_SIDE};

use super::fences::Fences;
use crate::case::{Grid, WallGrid};
use crate::units::Units;
use crate::wording::quoted;

/// The most starts, and the most goals.
pub const MAX_ENDS: usize = 100_000;

/// A grid, and what else its file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Costs are held as heights.
    pub grid: Grid,
    /// The walls of a maze, whose grid has none.
    pub fences: Option<Fences>,
    /// The cells of the grid that only a radius shuts.
    pub margin: Option<WallGrid>,
    pub units: Units,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// What the user should know about how the file was understood.
    pub notes: Vec<String>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        let (starts, goals, notes) = Default::default();
        Self { grid, fences: None, margin: None, units: Units::Cells, starts, goals, notes }
    }
}

/// A number of rows or columns from a header.
pub fn side(what: &str, text: &str) -> Result<u16> {
    text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side)).with_context(|| {
        format!("{what} is {}, but must be a whole number from 1 to {MAX_SIDE}", quoted(text))
    })
}

/// What a symbol or a field of text says about its cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Free,
    /// Also a cell with no height.
    Wall,
    Start,
    Goal,
    /// A height or a cost.
    Amount(i32),
}

/// The starts and goals that a map marks.
pub struct Marks {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    several: bool,
}

impl Marks {
    pub fn new(several: bool) -> Self {
        Self { starts: Vec::new(), goals: Vec::new(), several }
    }

    /// Keeps `cell`, if `value` marks it.
    pub fn add(&mut self, value: Value, cell: Cell) -> Result<()> {
        let (ends, name) = match value {
            Value::Start => (&mut self.starts, "start"),
            Value::Goal => (&mut self.goals, "goal"),
            _ => return Ok(()),
        };
        if let Some(first) = ends.first().filter(|_| !self.several) {
            bail!("a second {name}: the first is at {first}");
        }
        ensure!(ends.len() < MAX_ENDS, "the limit is {MAX_ENDS} {name}s");
        ends.push(cell);
        Ok(())
    }

    pub fn on(self, grid: Grid) -> Map {
        Map { starts: self.starts, goals: self.goals, ..grid.into() }
    }
}
