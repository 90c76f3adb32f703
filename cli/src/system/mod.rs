//! The process's side of things: its arguments, memory and output, the files that it writes, and signals.

pub mod arguments;
pub mod interrupt;
pub mod save;
pub mod spinner;
pub mod stdout;
pub mod wording;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Result, anyhow};

/// As `vec![value; len]`, but a lack of memory is an error.
pub fn try_vec<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mebibytes = (len * size_of::<T>()) >> 20;
    let lack = |_| anyhow!("there is no memory for another {mebibytes} MiB: try a smaller map");
    // Only `vec!` can ask the system for zeros that take no memory until they are written.
    let mut probe = Vec::<T>::new();
    probe.try_reserve_exact(len).map_err(lack)?;
    drop(std::hint::black_box(probe));
    Ok(vec![value; len])
}

/// Tells the user something about an answer, on standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "note: {}", wording::printable(&message.to_string()));
}
