//! How to read a map, and what its numbers then mean.

use anyhow::{Result, anyhow, ensure};
use gridhop_core::judge::Problem;
use gridhop_core::rules::Unseen;

use super::key::Key;
use super::number::{DecimalMark, is_number};
use super::value::Value;
use crate::system::wording::quoted;

/// Any rise, with the moves before it, then stays below the greatest strength.
const MAX_HEIGHT: f64 = 1e9;
/// Whole numbers up to here are exact as floats.
pub const MAX_COST: f64 = 1e15;

/// The part of `--help` that lists the options for reading.
pub const HELP_HEADING: &str = "Reading a map";

/// What the cells of a map are read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Walls,
    Heights,
    Costs,
}

impl From<Problem> for Content {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Jump => Self::Walls,
            Problem::Climb => Self::Heights,
        }
    }
}

// Each command fills in the fields that clap skips, from options of its own.
#[derive(clap::Args, Clone, Debug, Default)]
#[group(id = "reading")]
pub struct Options {
    /// Skip a spreadsheet's first row as titles, even if they are numbers
    #[arg(long, help_heading = HELP_HEADING)]
    pub header: bool,
    /// Read a spreadsheet's first row of numbers as cells, even if it is 1, 2, 3 and so on
    #[arg(long, help_heading = HELP_HEADING)]
    pub no_header: bool,
    /// Skip a spreadsheet's first column as labels, even if they are numbers
    #[arg(long, help_heading = HELP_HEADING)]
    pub row_labels: bool,
    /// Read a spreadsheet's first column as cells, even if it is 1, 2, 3 and so on
    #[arg(long, help_heading = HELP_HEADING)]
    pub no_row_labels: bool,
    /// The map's decimal mark, for when a number such as 1,234 could be read both ways
    #[arg(long, value_name = "MARK", help_heading = HELP_HEADING)]
    pub decimal_mark: Option<DecimalMark>,
    #[arg(skip)]
    pub content: Content,
    /// Multiplies heights, before they are rounded, or costs.
    #[arg(skip)]
    pub scale: Option<f64>,
    #[arg(skip)]
    pub key: Key,
    /// Whether a map may mark more than one start and one goal.
    #[arg(skip)]
    pub several_ends: bool,
    /// Whether a ROS map's units are metres.
    #[arg(skip)]
    pub world: bool,
    /// What a maze's unknown walls are taken for, if the user has said.
    #[arg(skip)]
    pub unseen: Option<Unseen>,
}

impl Options {
    pub fn new(content: impl Into<Content>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    /// The first option given of those that say where a sheet's cells begin.
    pub fn layout_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--row-labels", self.row_labels),
            ("--no-row-labels", self.no_row_labels),
            ("--header", self.header),
            ("--no-header", self.no_header),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// What `number` says about its cell.
    #[inline]
    pub(super) fn value(&self, number: f64) -> Result<Value> {
        if let Some(listed) = self.key.number(number) {
            return Ok(listed);
        }
        match self.content {
            Content::Walls if self.key.is_empty() && number == 0.0 => Ok(Value::Free),
            Content::Walls if self.key.is_empty() && number == 1.0 => Ok(Value::Wall),
            Content::Walls => self.other_value(number),
            Content::Heights => height(number * self.scale.unwrap_or(1.0)),
            Content::Costs => cost(number),
        }
    }

    /// What a value means on a map of walls, if it is neither 0 nor 1 and no list names it.
    pub(super) fn other_value(&self, value: impl ToString) -> Result<Value> {
        self.key.other().ok_or_else(|| match value.to_string() {
            text if self.key.is_empty() => no_cell(&text),
            text => anyhow!("{} is in neither --free nor --walls", quoted(&text)),
        })
    }
}

/// The error for text that is not a cell of a map of walls.
pub fn no_cell(text: &str) -> anyhow::Error {
    let costs = if is_number(text) { "; for costs, use `gridhop path --costs`" } else { "" };
    anyhow!(
        "{} is not a cell: use 0 or . for free and 1 or # for a wall, or {}{costs}",
        quoted(text),
        Key::HINT
    )
}

fn height(height: f64) -> Result<Value> {
    // Rounding to millionths first undoes binary error, by which 0.285 * 100 is below 28.5.
    let rounded = ((height * 1e6).round() / 1e6).round();
    ensure!(
        rounded.abs() <= MAX_HEIGHT,
        "the height {height:e} is outside the limits of -{MAX_HEIGHT} and {MAX_HEIGHT}"
    );
    Ok(Value::Amount(rounded))
}

#[inline]
fn cost(cost: f64) -> Result<Value> {
    let hint = "if it means a wall, name it with --walls";
    ensure!(cost.abs() <= MAX_COST, "the cost {cost:e} is past the limit of {MAX_COST:e}: {hint}");
    ensure!(cost >= 0.0, "the cost {cost} is negative: {hint}");
    Ok(Value::Amount(cost))
}
