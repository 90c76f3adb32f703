//! Why a map gets no answer.

use core::fmt;

use gridhop_core::judge::Position;
use gridhop_core::{Error, typed};

use crate::capacity::{Capacity, MAX_ENDS};

pub struct MapError {
    /// The place in the text, or `None` if the error concerns the whole map.
    pub at: Option<Position>,
    pub cause: Cause,
}

pub enum Cause {
    Message(&'static str),
    Syntax(typed::Cause),
    NoCell(char),
    TooLarge(Capacity),
    TooManyEnds,
    Search(Error),
}

impl From<Cause> for MapError {
    fn from(cause: Cause) -> Self {
        Self { at: None, cause }
    }
}

impl From<Error> for MapError {
    fn from(error: Error) -> Self {
        Cause::Search(error).into()
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.at {
            write!(f, "line {line}, column {column}: ")?;
        }
        match self.cause {
            Cause::Message(words) => f.write_str(words),
            Cause::Syntax(cause) => cause.fmt(f),
            Cause::NoCell(symbol) => {
                // Other characters are not sent back, since a terminal might obey them.
                match symbol.is_ascii_graphic() {
                    true => write!(f, "`{symbol}`")?,
                    false => write!(f, "U+{:04X}", u32::from(symbol))?,
                }
                f.write_str(
                    " is not a cell: use . for free, # for a wall, S and G, or a digit for a cost",
                )
            }
            Cause::TooLarge(Capacity { cells: 0, .. }) => {
                f.write_str("the costs are too great for such a turn cost")
            }
            Cause::TooLarge(Capacity { side, cells }) => write!(
                f,
                "the map is past this board's limit for such moves and costs, of {cells} cells and {side} a side"
            ),
            Cause::TooManyEnds => write!(f, "the limit is {MAX_ENDS} starts, and as many goals"),
            Cause::Search(Error::Blocked { cell }) => {
                write!(f, "the end {cell} is on a wall: mark the ends with S and G")
            }
            Cause::Search(error) => error.fmt(f),
        }
    }
}
