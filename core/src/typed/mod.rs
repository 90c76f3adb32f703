//! A push parser for a grid as people type one: a line to a row, and a character to a cell.
//!
//! It takes UTF-8 in chunks of any size, stores no grid and does no I/O. Spaces may indent a row or
//! stand between all of its cells, and `//` starts a comment. What a number means is the caller's
//! affair. [`maze`] reads a drawn maze in the same way.
//!
//! ```
//! use gridhop_core::typed::{Event, Parser, Symbol};
//! use gridhop_core::{Cell, Size};
//!
//! let mut parser = Parser::new();
//! let mut walls = Vec::new();
//! for mut chunk in [&b"S.#\r\n. "[..], b". G // the way out\r\n"] {
//!     while let Some(event) = parser.push(&mut chunk)? {
//!         if let Event::Cell(cell, Symbol::Wall) = event {
//!             walls.push(cell);
//!         }
//!     }
//! }
//! assert_eq!((parser.size(), walls), (Size::new(2, 3), vec![Cell::new(0, 2)]));
//! # Ok::<(), gridhop_core::typed::ParseError>(())
//! ```

mod error;
pub mod maze;
mod parser;
mod utf8;

pub use self::error::{Cause, ParseError};
pub use self::parser::Parser;
use crate::Cell;

/// What the text has for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Symbol {
    /// `.`
    Free,
    /// `#`
    Wall,
    /// `S`, in either letter case.
    Start,
    /// `G` or `E`, in either letter case.
    Goal,
    /// A digit, or with [`Parser::with_long_numbers`] several. It saturates.
    Number(u16),
    /// Any other character, or U+FFFD for bytes that are not UTF-8.
    Other(char),
}

impl From<char> for Symbol {
    #[inline]
    fn from(character: char) -> Self {
        match character {
            '.' => Self::Free,
            '#' => Self::Wall,
            'S' | 's' => Self::Start,
            'G' | 'g' | 'E' | 'e' => Self::Goal,
            '0'..='9' => Self::Number(character as u16 - '0' as u16),
            _ => Self::Other(character),
        }
    }
}

/// What a [`Parser`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Event {
    /// Cells come row by row. One past the end of the first row is an error when its row ends.
    Cell(Cell, Symbol),
    /// A line with no cell and no comment.
    BlankLine,
}

/// White space, and also the invisible characters that pasting brings and the end mark of DOS.
#[inline]
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\x1a')
}
