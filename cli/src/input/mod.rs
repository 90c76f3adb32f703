//! A named source of bytes.

mod error;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::error::InputError;
use crate::wording::printable;

/// A file or standard input.
pub struct Input {
    /// Safe to print.
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl Input {
    /// What messages call the input at `path`.
    pub(crate) fn name_of(path: &Path) -> String {
        if path == Path::new("-") { "<stdin>".into() } else { printable(&path.to_string_lossy()) }
    }

    /// `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            // A terminal can be read again after Ctrl-D, but a chain moves on for good.
            let bytes = Box::new(io::stdin().chain(io::empty()));
            return Ok(Self { name: Self::name_of(path), bytes });
        }
        Self::open_file(path)
    }

    /// Takes even `-` as a file's name.
    pub(crate) fn open_file(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: printable(name), bytes: Box::new(io::Cursor::new(bytes.into())) }
    }

    /// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
    pub(crate) fn into_text(self) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.bytes);
        Self { name: self.name, bytes: Box::new(decoder) }
    }
}
