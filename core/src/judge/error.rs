use core::fmt;

use super::{MAX_LINE_LEN, Position, Problem};

/// Why a text was refused, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseError {
    /// The place.
    pub at: Position,
    /// The likely cause.
    pub cause: Cause,
}

/// What is wrong with a text. `Display` puts it in words for the person who wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// There is nothing but white space.
    Empty,
    /// There is nothing but comments.
    AllComments,
    /// There is text, but no case of this problem.
    NoCase(Problem),
    /// There is a NUL byte.
    NotText,
    /// A line is longer than [`MAX_LINE_LEN`].
    LineTooLong,
    /// A number has more than 20 digits.
    NumberTooLong,
    /// A comma or semicolon has no number before it.
    EmptyField,
    /// Inside a case, something is not a whole number.
    NotANumber,
    /// A number is below 0.
    Negative(Field),
    /// A number is outside its limits.
    OutOfRange {
        /// Which number.
        field: Field,
        /// The least that it may be.
        min: u32,
        /// The most that it may be.
        max: u32,
    },
    /// The text looks like an input for this other problem.
    OtherProblem(Problem),
    /// What belongs on the first two lines is on one.
    OnOneLine(Problem),
    /// A case of this problem lacks the line before it, with K or T.
    MissingFirstLine(Problem),
    /// A line between cases holds damaged or surplus data of this problem.
    Surplus(Problem),
    /// A cell is neither 0 nor 1.
    BadCell,
    /// A row is too long or too short.
    RowLength {
        /// The cells that it has.
        found: u32,
        /// W.
        width: u32,
    },
    /// The first row has H cells instead of W.
    SwappedSides {
        /// H.
        found: u32,
        /// W.
        width: u32,
    },
    /// A line has too many or too few numbers.
    NumberCount {
        /// The numbers that it has.
        found: u32,
        /// What it should have been.
        expected: Expected,
    },
    /// The input ends, or starts afresh, while this is still to come.
    Unfinished(Expected),
}

/// A number of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Field {
    /// K.
    Jumps,
    /// W.
    Width,
    /// H.
    Height,
    /// T.
    Cases,
    /// O.
    Obstacles,
    /// F.
    Strength,
    /// X.
    Row,
    /// Y.
    Column,
    /// L.
    ObstacleHeight,
}

/// The line that the parser needs next. Each is counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Expected {
    /// The lines that start an input of this problem.
    FirstCase(Problem),
    /// A row of a jump grid.
    Row {
        /// Which one.
        nth: u32,
        /// H.
        of: u32,
    },
    /// The first line of a climb case.
    Case {
        /// Which one.
        nth: u32,
        /// T.
        of: u32,
    },
    /// An obstacle of a climb case.
    Obstacle {
        /// Which one.
        nth: u32,
        /// O.
        of: u32,
    },
}

impl Cause {
    pub(super) fn at(self, at: Position) -> ParseError {
        ParseError { at, cause: self }
    }
}

impl core::error::Error for ParseError {}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.cause)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("there is no case: the input is empty"),
            Self::AllComments => f.write_str("there is no case: every line is a comment"),
            Self::NoCase(problem) => {
                write!(f, "there is no case: expected {}", Expected::FirstCase(problem))
            }
            Self::NotText => {
                f.write_str("a NUL byte: this is binary data, or UTF-16 with no byte-order mark")
            }
            Self::LineTooLong => write!(f, "the line is past the limit of {MAX_LINE_LEN} bytes"),
            Self::NumberTooLong => f.write_str("the number is past the limit of 20 digits"),
            Self::EmptyField => f.write_str("an empty field stands before this number"),
            Self::NotANumber => {
                f.write_str("expected a whole number: a case cannot hold other text")
            }
            Self::Negative(field) => write!(f, "{field} is negative"),
            Self::OutOfRange { field: field @ (Field::Row | Field::Column), max, .. } => {
                write!(
                    f,
                    "{field} is off the grid: coordinates start at 1, and the limit here is {max}"
                )
            }
            Self::OutOfRange { field, min, max } => {
                write!(f, "{field} is outside its limits, {min} to {max}")
            }
            Self::OtherProblem(problem) => write!(f, "this looks like a {} input", problem.name()),
            Self::OnOneLine(problem) => {
                write!(f, "too much is on one line: expected {}", Expected::FirstCase(problem))
            }
            Self::MissingFirstLine(Problem::Jump) => {
                f.write_str("`W H` needs a line with K before it")
            }
            Self::MissingFirstLine(Problem::Climb) => {
                f.write_str("an unexpected case: T is missing, or there are more cases than T")
            }
            Self::Surplus(Problem::Jump) => f.write_str(
                "numbers outside any case: there are more rows than H, or a header is damaged",
            ),
            Self::Surplus(Problem::Climb) => f.write_str(
                "numbers outside any case: there are more obstacles than O, or a header is damaged",
            ),
            Self::BadCell => f.write_str("a cell must be 0 or 1"),
            Self::RowLength { found, width } => {
                write!(f, "the row's length is {found}, but W is {width}")
            }
            Self::SwappedSides { found, width } => {
                write!(
                    f,
                    "{}: W and H look swapped, and the width comes first",
                    Self::RowLength { found, width }
                )
            }
            Self::NumberCount { found, expected } => {
                write!(f, "expected {expected}, but the line has {found} number")?;
                f.write_str(if found == 1 { "" } else { "s" })
            }
            Self::Unfinished(expected) => write!(f, "the input stops short of {expected}"),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Jumps => "the number of jumps K",
            Self::Width => "the width W",
            Self::Height => "the height H",
            Self::Cases => "the number of cases T",
            Self::Obstacles => "the number of obstacles O",
            Self::Strength => "the strength F",
            Self::Row => "the row X",
            Self::Column => "the column Y",
            Self::ObstacleHeight => "the obstacle's height L",
        })
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstCase(Problem::Jump) => f.write_str("a line with K, then a line with `W H`"),
            Self::FirstCase(Problem::Climb) => {
                f.write_str("a line with T, then a line with `H W O F Xs Ys Xe Ye`")
            }
            Self::Row { nth, of } => write!(f, "row {nth} of {of}"),
            Self::Case { nth, of } => write!(f, "case {nth} of {of} (`H W O F Xs Ys Xe Ye`)"),
            Self::Obstacle { nth, of } => write!(f, "obstacle {nth} of {of} (`X Y L`)"),
        }
    }
}
