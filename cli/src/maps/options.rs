//! How to read a map, and what its numbers then mean.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use gridhop_core::judge::Problem;

use super::key::Key;
use super::map::Value;
use super::number::{DecimalMark, is_number};
use crate::wording::quoted;

/// Any rise, with the moves before it, then stays below the greatest strength.
const MAX_HEIGHT: f64 = 1e9;
pub const MAX_COST: u16 = u16::MAX;

/// What the cells of a map are read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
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

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub content: Content,
    /// Multiplies heights or costs before they are rounded.
    pub scale: Option<f64>,
    /// `None` leaves it to the file.
    pub decimal_mark: Option<DecimalMark>,
    pub key: &'a Key,
    /// Whether a sheet's first row holds titles, whatever it looks like.
    pub header: bool,
    /// Whether a sheet's first column holds labels, whatever it looks like.
    pub row_labels: bool,
    /// Whether a map may mark more than one start and one goal.
    pub several_ends: bool,
    /// Whether a ROS map's units are metres.
    pub world: bool,
    /// Where a ROS map's image is looked for.
    pub folder: &'a Path,
}

impl Options<'_> {
    pub fn new(content: impl Into<Content>) -> Self {
        Self {
            content: content.into(),
            scale: None,
            decimal_mark: None,
            key: Key::NONE,
            header: false,
            row_labels: false,
            several_ends: false,
            world: false,
            folder: Path::new("."),
        }
    }

    /// What `number` says about its cell.
    pub(super) fn value(&self, number: f64) -> Result<Value> {
        if let Some(listed) = self.key.number(number) {
            return Ok(listed);
        }
        match self.content {
            Content::Walls if self.key.is_empty() && number == 0.0 => Ok(Value::Free),
            Content::Walls if self.key.is_empty() && number == 1.0 => Ok(Value::Wall),
            Content::Walls => self.other_value(&number.to_string()),
            Content::Heights | Content::Costs => self.scaled(number).map(Value::Amount),
        }
    }

    /// `value` as a height or a cost. A cell that is only said to be free costs what a 1 does.
    pub(super) fn amount(&self, value: Value) -> Result<Option<i32>> {
        match value {
            Value::Wall => Ok(None),
            Value::Amount(amount) => Ok(Some(amount)),
            Value::Free | Value::Start | Value::Goal => self.scaled(1.0).map(Some),
        }
    }

    fn scaled(&self, number: f64) -> Result<i32> {
        let scaled = number * self.scale.unwrap_or(1.0);
        // Rounding to millionths first undoes binary error, by which 0.285 * 100 is below 28.5.
        let rounded = ((scaled * 1e6).round() / 1e6).round();
        if self.content == Content::Costs {
            self.check_cost(scaled, rounded)?;
        }
        ensure!(
            rounded.abs() <= MAX_HEIGHT,
            "the height {scaled:e} is outside the limits of -{MAX_HEIGHT} and {MAX_HEIGHT}"
        );
        Ok(rounded as i32)
    }

    /// Among walls, a value that has no meaning of its own.
    pub(super) fn other_value(&self, text: &str) -> Result<Value> {
        self.key.other().ok_or_else(|| {
            if !self.key.is_empty() {
                return anyhow!("{} is in neither --free nor --walls", quoted(text));
            }
            let costs =
                if is_number(text) { "; for costs, use `gridhop path --costs`" } else { "" };
            let (text, hint) = (quoted(text), Key::HINT);
            anyhow!("{text} is no cell: 0 or . is free, 1 or # a wall; {hint}{costs}")
        })
    }

    fn check_cost(&self, cost: f64, rounded: f64) -> Result<()> {
        let shown = || if cost.abs() < 1e12 { format!("{cost}") } else { format!("{cost:e}") };
        ensure!(
            cost >= 0.0,
            "the cost {} is negative: if it means a wall, name it with --walls",
            shown()
        );
        ensure!(
            rounded <= MAX_COST.into(),
            "the cost {} is above the limit of {MAX_COST}: scale it down with --cost-scale, or \
             name it with --walls",
            shown()
        );
        ensure!(
            self.scale.is_some() || cost == rounded,
            "the cost {} is no whole number: multiply and round with --cost-scale, such as 10",
            shown()
        );
        Ok(())
    }
}
