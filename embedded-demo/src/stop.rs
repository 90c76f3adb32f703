//! Why the console stops reading what it was reading.

use core::fmt;

use gridhop_core::climb::MAX_PACKED_HEIGHT;
use gridhop_core::judge::{ParseError, Position};
use gridhop_core::{Error, Size};

use crate::capacity::Capacity;
use crate::command::Command;
use crate::command::path_options::OptionError;
use crate::editor::EDITABLE_LEN;
use crate::map_error::MapError;

pub enum Stop {
    Command(Command),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D, after whole cases.
    TextEnded,
    /// The serial line has no more to give, which only happens on a host.
    Closed,
    Failed(Failure),
}

pub enum Failure {
    NotACommand,
    /// The name of a command that Cargo's features have left out.
    NotBuilt(&'static str),
    BytesLost,
    CannotErase,
    BadOptions(OptionError),
    BadMap(MapError),
    BadText(ParseError),
    TooLarge {
        line: u32,
        size: Size,
        capacity: Capacity,
    },
    TooHigh(Position),
    /// The only error that the core can give, since the text and its sizes have been checked.
    StorageTooSmall,
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<ParseError> for Stop {
    fn from(error: ParseError) -> Self {
        Failure::BadText(error).into()
    }
}

impl From<MapError> for Stop {
    fn from(error: MapError) -> Self {
        Failure::BadMap(error).into()
    }
}

impl From<Error> for Stop {
    fn from(_: Error) -> Self {
        Failure::StorageTooSmall.into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotACommand => f.write_str(
                "not a command: put `path`, `jump` or `climb` on a line before the text, or try `help`",
            ),
            Self::NotBuilt(name) => write!(f, "this firmware was built without `{name}`"),
            Self::CannotErase => {
                write!(f, "Backspace works only in a line of up to {EDITABLE_LEN} bytes")
            }
            Self::BytesLost => f.write_str(
                "input was lost to an overrun, a framing error or a USB reset: send one case at a time, at 115200 8N1",
            ),
            Self::BadOptions(error) => error.fmt(f),
            Self::BadMap(error) => error.fmt(f),
            Self::BadText(error) => error.fmt(f),
            Self::TooLarge { line, size, capacity: Capacity { side, cells } } => write!(
                f,
                "line {line}: the grid is {size}, past this board's limit of {cells} cells and {side} a side"
            ),
            Self::TooHigh(Position { line, column }) => write!(
                f,
                "line {line}, column {column}: the height is past this board's limit of {MAX_PACKED_HEIGHT}"
            ),
            Self::StorageTooSmall => f.write_str("the firmware has less storage than it claims"),
        }
    }
}
