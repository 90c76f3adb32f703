//! The fields of a CSV file, whichever separator it has.

use std::collections::VecDeque;

use anyhow::Result;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::maps::number::{is_infinity, is_no_data};
use crate::maps::text::{MAX_LEN, Piece, Text, is_space};

/// A comma comes late, because it can also be a decimal mark. A space stands for any run of them.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];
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
        text.tabs_count = true;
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
        text.tabs_count = separator == Some('\t');
        ahead.retain(|line| text.tabs_count || line.words().next().is_some());
        if is_judge_text(&ahead) {
            let cause = "this is the start of judge text, not of a spreadsheet: add --format judge";
            return Err(text.error_in(&ahead[0], 0, cause));
        }
        let parser = ReaderBuilder::new().delimiter(separator.unwrap_or(',') as u8).build();
        Ok(Self { text, ahead, separator, parser })
    }

    /// Where commas or spaces separate fields, a point does not group thousands.
    pub fn point_is_decimal(&self) -> bool {
        matches!(self.separator, None | Some(',' | ' '))
    }

    /// The fields of the first lines.
    pub fn preview(&mut self) -> impl Iterator<Item = String> {
        self.ahead.iter().flat_map(|line| split(&mut self.parser, self.separator, line))
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        let line = match self.ahead.pop_front() {
            None => self.text.line()?,
            line => line,
        };
        let Some(line) = line else { return Ok(None) };
        Ok(Some(Record { fields: split(&mut self.parser, self.separator, &line), line }))
    }
}

fn split(parser: &mut Reader, separator: Option<char>, line: &Piece) -> Vec<String> {
    if separator != Some(' ') {
        return unquote(parser, &line.text);
    }
    // A title or a comment is one field, as it is among commas, even with a number in it.
    let mut words = line.words().skip_while(|&word| word == "#");
    if words.next().is_some_and(|first| !first.starts_with('"') && has_prose(first))
        && (line.text.starts_with('#') || words.any(has_prose))
    {
        return vec![line.text.trim_matches(is_space).into()];
    }
    unquote(parser, &line.words().collect::<Vec<_>>().join(" "))
}

fn unquote(parser: &mut Reader, line: &str) -> Vec<String> {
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
    let all = || lines.iter().filter(|line| line.words().next().is_some()).map(|line| &*line.text);
    // Where each row has a label, titles are still told by their lack of digits.
    let kinds: [fn(&&str) -> bool; 3] =
        [|line| !has_prose(line), |line| line.contains(|c: char| c.is_ascii_digit()), |_| true];
    let kind = kinds.into_iter().find(|kind| all().any(|line| kind(&line)));
    let voters: Vec<_> = all().filter(|line| kind.is_some_and(|kind| kind(line))).collect();
    let has = |line: &str, separator| {
        // Tabs around a line that has other separators are only padding.
        let is_padded = separator == ' ' || line.contains([';', ',']);
        if is_padded { line.trim() } else { line }.contains(separator)
    };
    SEPARATORS.into_iter().find(|&separator| {
        2 * voters.iter().filter(|line| has(line, separator)).count() >= voters.len()
    })
}

/// Whether `text` has letters that are part of no number and no word for a cell.
fn has_prose(text: &str) -> bool {
    let is_cell = |word: &str| {
        let others = ["", "e", "x", "s", "g", "n", "a", "true", "false"];
        others.iter().any(|other| word.eq_ignore_ascii_case(other))
            || is_no_data(word)
            || is_infinity(word)
    };
    !text.split(|c: char| !c.is_alphabetic()).all(is_cell)
}

/// One whole number, and then a line of several: K and the size, or T and a case's numbers.
fn is_judge_text(lines: &VecDeque<Piece>) -> bool {
    let numbers = |nth: usize| {
        let line = lines.get(nth).filter(|line| !line.text.contains('\t'))?;
        line.words().all(|word| word.parse::<u32>().is_ok()).then(|| line.words().count())
    };
    matches!((numbers(0), numbers(1)), (Some(1), Some(2 | 8)))
}
