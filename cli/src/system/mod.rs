//! The process's side of things: its output, the files that it writes, and signals.

pub mod interrupt;
pub mod save;
pub mod stdout;
pub mod wording;

use std::fmt::Display;
use std::io::{self, Write};

/// Tells the user something about an answer, on standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "note: {}", wording::printable(&message.to_string()));
}
