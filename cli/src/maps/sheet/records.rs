//! The fields of a CSV file, whichever separator it has.

use std::collections::VecDeque;

use anyhow::Result;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::maps::number::is_number;
use crate::maps::text::{MAX_LEN, Piece, Text, is_space};

/// A comma comes last, because it can also be a decimal mark.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// How many lines, at most, tell the separator and the decimal mark.
const PREVIEW_LINES: usize = 1000;

pub struct Record {
    pub line: Piece,
    pub fields: Vec<String>,
}

impl Record {
    /// Where a field begins in the line, or the line's end if there is no such field.
    pub fn offset_of_field(&self, nth: usize) -> usize {
        let text = &self.line.text;
        let find = |from: usize, field: &String| Some(from + text[from..].find(field)?);
        let after = |from, field| Some(find(from, field)? + field.len());
        let from = self.fields.iter().take(nth).try_fold(0, after);
        from.zip(self.fields.get(nth))
            .and_then(|(from, field)| find(from, field))
            .unwrap_or(text.len())
    }
}

pub struct Records {
    pub text: Text,
    /// Lines that were read ahead.
    ahead: VecDeque<Piece>,
    /// `None` in a file of one column.
    separator: Option<char>,
    parser: Reader,
}

impl Records {
    pub fn new(mut text: Text) -> Result<Self> {
        let (mut ahead, mut len) = (VecDeque::new(), 0);
        while ahead.len() < PREVIEW_LINES && len < MAX_LEN {
            let Some(line) = text.line()? else { break };
            len += line.text.len();
            ahead.push_back(line);
        }
        let declared = ahead.front().and_then(|line| declared_separator(&line.text));
        if declared.is_some() {
            ahead.pop_front();
        }
        let separator = declared.or_else(|| usual_separator(&ahead));
        let parser = ReaderBuilder::new().delimiter(separator.unwrap_or(',') as u8).build();
        Ok(Self { text, ahead, separator, parser })
    }

    /// Where commas separate fields, a point does not group thousands.
    pub fn point_is_decimal(&self) -> bool {
        matches!(self.separator, None | Some(','))
    }

    /// The fields of the first lines.
    pub fn preview(&mut self) -> impl Iterator<Item = String> {
        self.ahead.iter().flat_map(|line| split(&mut self.parser, &line.text))
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        let line = match self.ahead.pop_front() {
            None => self.text.line()?,
            line => line,
        };
        let Some(line) = line else { return Ok(None) };
        if self.separator.is_none() && is_spaced_numbers(&line) {
            let cause = "separate the cells with commas, semicolons or tabs, not spaces";
            return Err(self.text.error_in(&line, 0, cause));
        }
        Ok(Some(Record { fields: split(&mut self.parser, &line.text), line }))
    }
}

fn split(parser: &mut Reader, line: &str) -> Vec<String> {
    parser.reset();
    // The parser takes empty input as the end, so that an open quote ends with its line.
    let (mut rest, mut unquoted, mut len) = (line.as_bytes(), vec![0; line.len() + 1], 0);
    let mut fields = Vec::new();
    loop {
        let (result, read, written) = parser.read_field(rest, &mut unquoted[len..]);
        (rest, len) = (&rest[read..], len + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                let field = String::from_utf8_lossy(&unquoted[..std::mem::take(&mut len)]);
                fields.push(field.trim_matches(is_space).to_owned());
            }
            ReadFieldResult::End | ReadFieldResult::OutputFull => return fields,
        }
    }
}

/// Excel's first line `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let line = line.trim_matches(['"', ' ']).to_ascii_lowercase();
    line.strip_prefix("sep=")?.parse().ok().filter(|separator| SEPARATORS.contains(separator))
}

/// The first separator that is in half of the lines, leaving out titles where they can be told.
fn usual_separator(lines: &VecDeque<Piece>) -> Option<char> {
    let all = || lines.iter().map(|line| line.text.as_str());
    let has_word = |line: &str| {
        line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
    };
    let mut voters: Vec<_> = all().filter(|line| !has_word(line)).collect();
    if voters.is_empty() {
        voters.extend(all());
    }
    // Tabs around a line that has other separators are only padding.
    let unpadded = |line| if str::contains(line, [';', ',']) { str::trim(line) } else { line };
    SEPARATORS.into_iter().find(|&separator| {
        2 * voters.iter().filter(|line| unpadded(line).contains(separator)).count() >= voters.len()
    })
}

fn is_spaced_numbers(line: &Piece) -> bool {
    line.text.trim().contains(' ') && line.words().all(is_number)
}
