use core::fmt;

use crate::MAX_SIDE;
use crate::judge::Position;

/// Why a text is no grid, and where. `Display` writes both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    /// The place.
    pub at: Position,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// A row is not as long as the first.
    Ragged {
        /// The cells of this row.
        found: u16,
        /// Those of the first.
        first: u16,
    },
    /// Spaces stand between some cells of a row, but not all.
    UnevenSpaces,
    /// More than [`MAX_SIDE`] rows.
    TooManyRows,
    /// More than [`MAX_SIDE`] columns.
    TooManyColumns,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ragged { found, first } => {
                let plural = if found == 1 { "" } else { "s" };
                write!(f, "this row has {found} cell{plural}, but the first has {first}")
            }
            Self::UnevenSpaces => f.write_str(
                "spaces stand between all the cells of a row or none: write . for a free cell",
            ),
            Self::TooManyRows => write!(f, "the limit is {MAX_SIDE} rows"),
            Self::TooManyColumns => write!(f, "the limit is {MAX_SIDE} columns"),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.cause)
    }
}

impl core::error::Error for ParseError {}
