//! The kinds of judge text, its limits, and a place in it.

/// The most bytes in a line, without its line end.
pub const MAX_LINE_LEN: u32 = 1 << 20;

/// The greatest T of a climb input.
pub const MAX_CASES: u32 = 1_000_000;

/// Which of the two formats a text has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Problem {
    /// Problem 1600.
    Jump,
    /// Problem 19952.
    Climb,
}

impl Problem {
    /// `"jump"` or `"climb"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Climb => "climb",
        }
    }
}

/// A place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Position {
    /// From 1. LF, CRLF and CR each end a line.
    pub line: u32,
    /// From 1, in UTF-8 characters.
    pub column: u32,
}
