//! A push parser for a micromouse maze drawn in text, and the customs of a contest.
//!
//! Lines of posts (`o`, `O`, `+` or `.`, with `-` between them for a wall) take turns with lines of
//! cells (`|` under a post for a wall). A `.` in a wall's place is a side that has not been seen.
//! `S` marks a start, and `G` or `E` a goal. The first line fixes the indent and the distance between
//! posts. Like the parser of grids, this one takes UTF-8 in chunks of any size,
//! stores no maze and does no I/O.
//!
//! ```
//! use gridhop_core::rules::Maze;
//! use gridhop_core::typed::maze::{Event, Parser};
//! use gridhop_core::Size;
//!
//! let (mut parser, mut text) = (Parser::new(), &b"o---o---o\n| S | G |\no---o---o\n"[..]);
//! let mut cells = [0; 2];
//! while let Some(event) = parser.push(&mut text)? {
//!     if let Event::Side { cell, side, is_wall: true } = event {
//!         cells[parser.index(cell)] |= side;
//!     }
//! }
//! assert_eq!(parser.finish(), Ok(Size::new(1, 2)));
//! assert_eq!(cells[0], Maze::NORTH | Maze::EAST | Maze::SOUTH | Maze::WEST);
//! # Ok::<(), gridhop_core::typed::ParseError>(())
//! ```

mod contest;
mod parser;

pub use self::contest::{MAX_GAPS, contest_goals, contest_start, outer_gaps};
pub use self::parser::{Event, Parser, is_post};
