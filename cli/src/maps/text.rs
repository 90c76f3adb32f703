//! Lines and words of a text, in bounded memory, and errors that point at them.

use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};

use anyhow::{Context, Error, Result, anyhow};
use gridhop_core::judge::{MAX_LINE_LEN, Position};

use crate::input::{Input, InputError};

/// The most bytes in a line or word, and in a stretch of blanks.
pub const MAX_LEN: usize = MAX_LINE_LEN as usize;

/// Also the invisible characters that pasting brings, and the end mark of DOS.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\x1a')
}

/// A line or a word.
pub struct Piece {
    pub text: String,
    pub at: Position,
}

impl Piece {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(is_space).filter(|word| !word.is_empty())
    }

    /// Where `part`, a slice of the text, begins.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

pub struct Text {
    name: String,
    bytes: BufReader<Box<dyn Read>>,
    at: Position,
    after_cr: bool,
    /// Whether a line with a tab is never blank.
    pub tabs_count: bool,
}

impl Text {
    pub fn new(Input { name, bytes }: Input) -> Self {
        let at = Position { line: 1, column: 1 };
        Self { name, bytes: BufReader::new(bytes), at, after_cr: false, tabs_count: false }
    }

    /// The next line that is not blank. LF, CRLF and CR each end one.
    pub fn line(&mut self) -> Result<Option<Piece>> {
        self.piece("line", |byte| matches!(byte, b'\n' | b'\r'))
    }

    pub fn word(&mut self) -> Result<Option<Piece>> {
        self.piece("word", |byte| byte.is_ascii_whitespace())
    }

    /// An error at byte `offset` of `line`, which it quotes.
    pub fn error_in(&self, line: &Piece, offset: usize, cause: impl Display) -> Error {
        let column = 1 + line.text[..offset].chars().count() as u32;
        self.located(Position { column, ..line.at }, Some(line.text.clone()), cause)
    }

    pub fn error_at(&self, at: Position, cause: impl Display) -> Error {
        self.located(at, None, cause)
    }

    fn located(&self, at: Position, line: Option<String>, cause: impl Display) -> Error {
        let (name, cause) = (self.name.clone(), cause.to_string());
        InputError { name, at, line, cause, help: None }.into()
    }

    /// An error about the text as a whole.
    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.name)
    }

    fn piece(&mut self, noun: &str, is_end: impl Fn(u8) -> bool) -> Result<Option<Piece>> {
        let mut blanks = 0;
        while blanks <= MAX_LEN {
            let (at, mut bytes) = (self.at, Vec::new());
            let ended = self.read_until(&mut bytes, &is_end)?;
            if bytes.contains(&0) {
                let cause = "this is binary data, not text: save it as text in UTF-8";
                return Err(self.error_at(at, cause));
            }
            if bytes.len() > MAX_LEN {
                return Err(self.error_at(at, format!("a {noun} is over {MAX_LEN} bytes long")));
            }
            let text = String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if !text.chars().all(is_space) || self.tabs_count && text.contains('\t') {
                return Ok(Some(Piece { text, at }));
            }
            if !ended {
                return Ok(None);
            }
            blanks += text.len() + 1;
        }
        Err(self.error_at(self.at, format!("over {MAX_LEN} bytes in a row are blank")))
    }

    /// Reads up to and past an end, and says whether one came. Gives up soon after [`MAX_LEN`].
    fn read_until(&mut self, bytes: &mut Vec<u8>, is_end: impl Fn(u8) -> bool) -> Result<bool> {
        while bytes.len() <= MAX_LEN {
            let buffer = match self.bytes.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.with_context(|| format!("cannot read {}", self.name))?,
            };
            let len = buffer.iter().position(|&byte| is_end(byte)).unwrap_or(buffer.len());
            let end = buffer.get(len).copied();
            bytes.extend_from_slice(&buffer[..len]);
            self.bytes.consume(len + usize::from(end.is_some()));
            let Some(end) = end else { continue };
            let Position { line, column } = self.at;
            self.at = match end {
                b'\n' if self.after_cr && bytes.is_empty() => self.at,
                b'\n' | b'\r' => Position { line: line.saturating_add(1), column: 1 },
                _ => Position { line, column: column.saturating_add(bytes.len() as u32 + 1) },
            };
            self.after_cr = end == b'\r';
            return Ok(true);
        }
        Ok(false)
    }
}
