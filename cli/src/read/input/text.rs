//! Lines and words of a text, in bounded memory, and errors that point at them.

use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};

use anyhow::{Error, Result, ensure};
use gridhop_core::judge::{MAX_LINE_LEN, Position};
pub use gridhop_core::typed::is_space;

use super::error::InputError;
use super::source::Input;

/// The most bytes in a line or word, and in a stretch of blanks.
const MAX_LEN: usize = MAX_LINE_LEN as usize;
/// How many lines of titles and comments may come with the most rows.
const MAX_OTHER_LINES: usize = 10_000;
/// The largest grid fits, with every number written out to 18 decimals.
const MAX_TEXT_LEN: usize = 1 << 31;

/// An error at a place. [`Input::read_with`] says in which input.
pub fn error_at(at: Position, line: Option<&str>, cause: impl Display) -> Error {
    let (line, cause) = (line.map(String::from), cause.to_string());
    InputError { name: String::new(), at, line, cause, help: None }.into()
}

/// A line, or a word.
pub struct Line {
    pub text: String,
    pub at: Position,
}

impl Line {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(is_space).filter(|word| !word.is_empty())
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim_matches(is_space)
    }

    /// An error that quotes this line. It points at `part`, if that is a slice of the text, or
    /// else at its end.
    pub fn error(&self, part: &str, cause: impl Display) -> Error {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let column = 1 + self.text.get(..offset).unwrap_or(&self.text).chars().count() as u32;
        error_at(Position { column, ..self.at }, Some(&self.text), cause)
    }
}

pub struct Text {
    bytes: BufReader<Box<dyn Read>>,
    at: Position,
    after_cr: bool,
    /// A line with this character is never blank: it may be a row of empty cells.
    pub keeps: Option<char>,
}

impl Text {
    pub fn new(input: Input) -> Self {
        let at = Position { line: 1, column: 1 };
        Self { bytes: BufReader::new(input.bytes), at, after_cr: false, keeps: None }
    }

    /// The next line that is not blank. LF, CRLF and CR each end one.
    pub fn line(&mut self) -> Result<Option<Line>> {
        self.piece("line", |byte| matches!(byte, b'\n' | b'\r'))
    }

    pub fn word(&mut self) -> Result<Option<Line>> {
        self.piece("word", |byte| byte.is_ascii_whitespace())
    }

    /// All the lines of a grid of up to `rows` rows.
    pub fn lines(mut self, rows: u16) -> Result<Vec<Line>> {
        let (mut lines, mut len) = (Vec::new(), 0);
        while let Some(mut line) = self.line()? {
            len += line.text.len();
            ensure!(len <= MAX_TEXT_LEN, "the limit is {} GiB of text", MAX_TEXT_LEN >> 30);
            ensure!(
                lines.len() < usize::from(rows) + MAX_OTHER_LINES,
                "the limit is {rows} rows, and {MAX_OTHER_LINES} other lines"
            );
            line.text.shrink_to_fit();
            lines.push(line);
        }
        Ok(lines)
    }

    fn piece(&mut self, noun: &str, is_end: impl Fn(u8) -> bool) -> Result<Option<Line>> {
        let mut blanks = 0;
        while blanks <= MAX_LEN {
            let (at, mut bytes) = (self.at, Vec::new());
            let ended = self.read_until(&mut bytes, &is_end)?;
            if bytes.contains(&0) {
                let cause = "this is binary data, not text: save it as text in UTF-8";
                return Err(error_at(at, None, cause));
            }
            if bytes.len() > MAX_LEN {
                return Err(error_at(at, None, format!("a {noun} is over {MAX_LEN} bytes long")));
            }
            let text = String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if !text.chars().all(is_space) || self.keeps.is_some_and(|kept| text.contains(kept)) {
                return Ok(Some(Line { text, at }));
            }
            if !ended {
                return Ok(None);
            }
            blanks += text.len() + 1;
        }
        Err(error_at(self.at, None, format!("over {MAX_LEN} bytes in a row are blank")))
    }

    /// Reads up to and past an end, and says whether one came. Gives up soon after [`MAX_LEN`].
    fn read_until(&mut self, bytes: &mut Vec<u8>, is_end: impl Fn(u8) -> bool) -> Result<bool> {
        while bytes.len() <= MAX_LEN {
            let buffer = match self.bytes.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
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
