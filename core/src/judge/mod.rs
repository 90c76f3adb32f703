//! A push parser for the text of Baekjoon problems 1600 (jump) and 19952 (climb).
//!
//! It takes bytes in chunks of any size, stores no grid and does no I/O. It reads inputs as people
//! save them: several cases in a row, with titles, comments and pasted answers between them.
//!
//! ```
//! use gridhop_core::Cell;
//! use gridhop_core::judge::{Event, Parser, Problem};
//!
//! let mut parser = Parser::new(Problem::Jump);
//! let mut walls = Vec::new();
//! for mut chunk in [&b"1\n3 2\n0 1"[..], b" 0\n0 0 0"] {
//!     while let Some(event) = parser.push(&mut chunk)? {
//!         if let Event::Cells(run) = event {
//!             walls.extend(run.walls());
//!         }
//!     }
//! }
//! assert_eq!(parser.finish()?, Some(Event::CaseEnd)); // The last line had no line end.
//! assert_eq!(parser.finish()?, None);
//! assert_eq!(walls, [Cell::new(0, 1)]);
//! # Ok::<(), gridhop_core::judge::ParseError>(())
//! ```

#[cfg(feature = "checksum")]
mod checksum;
mod error;
mod event;
mod grammar;
mod lexer;
mod line;
mod parser;
mod row;
mod text;
mod verdict;

#[cfg(feature = "checksum")]
pub use self::checksum::Checksum;
pub use self::error::{Cause, Expected, Field, ParseError};
pub use self::event::{Event, Header, Run};
pub use self::parser::Parser;
pub use self::text::{MAX_CASES, MAX_LINE_LEN, Position, Problem};
pub use self::verdict::WalledEnd;
