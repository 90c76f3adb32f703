//! A named source of text, and errors that point into it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use gridhop_core::judge::Position;

use crate::report::printable;

/// How much of an offending line is shown after the place of the error.
const SHOWN_AFTER_ERROR: usize = 60;

/// A file or standard input.
pub struct Input {
    /// Safe to print.
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()) });
        }
        Self::open_file(path)
    }

    /// Takes even `-` as a file's name.
    pub fn open_file(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: printable(name), bytes: Box::new(io::Cursor::new(bytes.into())) }
    }

    /// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
    pub fn into_text(self) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.bytes);
        Self { name: self.name, bytes: Box::new(decoder) }
    }
}

/// Bad input at a known place.
#[derive(Debug)]
pub struct InputError {
    pub name: String,
    pub at: Position,
    /// The offending line, if it is still at hand.
    pub line: Option<String>,
    pub cause: String,
}

impl InputError {
    /// The message with its line, in colour.
    pub fn render(&self) -> String {
        let Position { line: line_number, column } = self.at;
        let (line_number, column) = (line_number as usize, column as usize);
        let title = Level::ERROR.primary_title(printable(&self.cause));
        let Some(line) = &self.line else {
            let origin = Origin::path(&self.name).line(line_number).char_column(column);
            return Renderer::styled().render(&[title.element(origin)]);
        };
        let mut shown: String = printable(line).chars().take(column + SHOWN_AFTER_ERROR).collect();
        if line.chars().nth(column + SHOWN_AFTER_ERROR).is_some() {
            shown.push_str("...");
        }
        let start = shown
            .char_indices()
            .nth(column.saturating_sub(1))
            .map_or(shown.len(), |(start, _)| start);
        let snippet = Snippet::source(&shown)
            .path(&self.name)
            .line_start(line_number)
            .annotation(AnnotationKind::Primary.span(start..start));
        Renderer::styled().term_width(100).render(&[title.element(snippet)])
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.name, self.at.line, self.at.column, self.cause)
    }
}

impl std::error::Error for InputError {}
