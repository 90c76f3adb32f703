//! `--free`, `--walls` and `--threshold`: which values of a file mean what.

use std::convert::Infallible;
use std::str::FromStr;

use super::options::HELP_HEADING;
use super::value::Value;
use crate::system::arguments::whole_number;

/// The values that the user calls free, and those called walls.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Key {
    /// In a spreadsheet or typed grid, these values are free and all others are walls. Separate them with commas
    #[arg(long, value_name = "VALUES", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(help_heading = HELP_HEADING)]
    pub free: Vec<Listed>,
    /// These values are walls, and all others are free or are costs. `none` says that no value is a wall
    #[arg(long, value_name = "VALUES", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(help_heading = HELP_HEADING)]
    pub walls: Vec<Listed>,
    /// In an image, a pixel darker than this grey is a wall. Black is 0 and white is 255 [default: 128]
    #[arg(long, value_name = "GREY", value_parser = whole_number(1..=u8::MAX))]
    #[arg(help_heading = HELP_HEADING)]
    pub threshold: Option<u8>,
}

/// A value on the command line. A number stands for all its spellings.
#[derive(Clone, Debug, PartialEq)]
pub enum Listed {
    Number(f64),
    Word(String),
}

impl FromStr for Listed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        Ok(number.map_or_else(|| Self::Word(text.trim().to_lowercase()), Self::Number))
    }
}

impl Key {
    /// The advice that ends the message for an unknown value.
    pub(super) const HINT: &str = "name other values with --free or --walls";

    /// Whether neither list is given.
    pub fn is_empty(&self) -> bool {
        self.free.is_empty() && self.walls.is_empty()
    }

    /// A value that both lists have.
    pub fn is_contradictory(&self) -> bool {
        self.free.iter().any(|value| self.walls.contains(value))
    }

    /// Whether some cell is expected to have a value of `--walls`.
    pub(super) fn names_walls(&self) -> bool {
        self.walls.iter().any(|value| *value != Listed::Word("none".into()))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.free.iter().chain(&self.walls).filter_map(|listed| match listed {
            Listed::Word(word) => Some(word.as_str()),
            Listed::Number(_) => None,
        })
    }

    pub(super) fn word(&self, word: &str) -> Option<Value> {
        self.words().next()?;
        self.find(&Listed::Word(word.to_lowercase()))
    }

    pub(super) fn number(&self, number: f64) -> Option<Value> {
        self.find(&Listed::Number(number))
    }

    fn find(&self, value: &Listed) -> Option<Value> {
        let wall = self.walls.contains(value).then_some(Value::Wall);
        wall.or_else(|| self.free.contains(value).then_some(Value::Free))
    }

    /// What a value in no list is: the opposite of the one list that was given.
    pub(super) fn other(&self) -> Option<Value> {
        match (self.free.is_empty(), self.walls.is_empty()) {
            (false, true) => Some(Value::Wall),
            (true, false) => Some(Value::Free),
            _ => None,
        }
    }
}
