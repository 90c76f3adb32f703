//! A named source of bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::InputError;
use crate::system::wording::printable;

/// How much of an input tells its format.
pub const HEAD_LEN: usize = 1 << 16;

/// A file or standard input.
pub struct Input {
    /// Safe to print.
    pub name: String,
    /// Where the files that it names are looked for.
    pub folder: PathBuf,
    pub bytes: Box<dyn Read>,
}

impl Input {
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        Self { name: printable(name), folder: PathBuf::new(), bytes: Box::new(bytes) }
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(name, io::Cursor::new(bytes.into()))
    }

    /// What messages call the input at `path`.
    pub(crate) fn name_of(path: &Path) -> String {
        if path == Path::new("-") { "<stdin>".into() } else { printable(&path.to_string_lossy()) }
    }

    /// `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            // A terminal can be read again after Ctrl-D, but a chain moves on for good.
            return Ok(Self::new(&Self::name_of(path), io::stdin().chain(io::empty())));
        }
        Self::open_file(path)
    }

    /// Takes even `-` as a file's name.
    pub(crate) fn open_file(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { folder: path.parent().unwrap_or(path).into(), ..Self::new(&name, file) })
    }

    /// The first bytes, which are still there to be read.
    pub(in crate::read) fn head(&mut self) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        (&mut self.bytes).take(HEAD_LEN as u64).read_to_end(&mut head)?;
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = Box::new(io::Cursor::new(head.clone()).chain(rest));
        Ok(head)
    }

    /// Runs `read`, and puts this input's name into its error.
    pub(in crate::read) fn read_with<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        let name = self.name.clone();
        read(self.into_text()).map_err(|error| match error.downcast::<InputError>() {
            Ok(error) => InputError { name, ..error }.into(),
            Err(error) => error.context(name),
        })
    }

    /// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
    pub(crate) fn into_text(self) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.bytes);
        Self { bytes: Box::new(decoder), ..self }
    }
}
