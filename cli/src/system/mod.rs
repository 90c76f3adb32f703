//! The process's side of things: its arguments, memory and output, the files that it writes, and signals.

pub mod arguments;
pub mod interrupt;
pub mod memory;
pub mod save;
pub mod spinner;
pub mod stdout;
pub mod wording;

use std::fmt::Display;
use std::io::{self, Write};

pub use self::memory::try_vec;

/// The exit code for bad input, bad usage, or trouble with a file, a port, a program or memory.
pub const TROUBLE: u8 = 2;

/// Tells the user something about an answer, on standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "note: {}", wording::printable(&message.to_string()));
}
