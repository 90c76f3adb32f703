//! The fields of a line, whichever separator the file has.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::input::{Line, is_space};
use crate::read::maps::fields::is_formula_error;
use crate::read::maps::number::{is_infinity, is_no_data};

/// A comma comes late, because it can also be a decimal mark. A space stands for any run of them.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];

pub struct Dialect {
    /// `None` in a file of one column.
    pub separator: Option<char>,
    /// Whether the first line is Excel's `sep=;`.
    pub is_declared: bool,
    /// Whether words between spaces are cells, and so no title.
    pub has_named_tiles: bool,
    parser: RefCell<Reader>,
}

impl Dialect {
    pub fn of(first_lines: &[Line]) -> Self {
        let declared = first_lines.first().and_then(|line| {
            let line = line.text.trim_matches(['"', ' ']).to_ascii_lowercase();
            line.strip_prefix("sep=")?.parse().ok().filter(|it| SEPARATORS.contains(it))
        });
        let separator = declared.or_else(|| usual_separator(first_lines));
        let parser = ReaderBuilder::new().delimiter(separator.unwrap_or(',') as u8).build();
        Self {
            separator,
            is_declared: declared.is_some(),
            has_named_tiles: false,
            parser: parser.into(),
        }
    }

    /// Slices of the line, without their blanks and quotes.
    pub fn split<'a>(&self, line: &'a Line) -> Vec<&'a str> {
        let unquoted = |field: &'a str| field.trim_matches(|c| is_space(c) || c == '"');
        if self.separator != Some(' ') {
            return self.fields(&line.text).map(unquoted).collect();
        }
        // A title or a comment is one field, as it is among commas, even with a number in it.
        let is_prose = |word| has_prose(word) && !is_formula_error(word);
        let mut words = line.words().skip_while(|&word| word == "#");
        if words.next().is_some_and(|first| !first.starts_with('"') && is_prose(first))
            && (line.text.starts_with('#') || !self.has_named_tiles && words.any(is_prose))
        {
            return vec![line.trimmed()];
        }
        match line.text.contains('"') {
            true => self.fields(line.trimmed()).filter(|it| !it.is_empty()).map(unquoted).collect(),
            false => line.words().collect(),
        }
    }

    /// The parser only says where each field ends, so that an error can point into its line.
    fn fields<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let mut parser = self.parser.borrow_mut();
        parser.reset();
        let (mut start, mut end, mut unused) = (0, 0, [0; 256]);
        std::iter::from_fn(move || {
            while start <= text.len() {
                let (result, read, _) = parser.read_field(&text.as_bytes()[end..], &mut unused);
                end += read;
                if matches!(result, ReadFieldResult::Field { .. } | ReadFieldResult::End) {
                    // It has read the separator too, except at the end of the line.
                    let stop = end - read.min(1);
                    return Some(&text[std::mem::replace(&mut start, stop + 1)..stop]);
                }
            }
            None
        })
    }
}

/// The first separator that is in half of the lines, leaving out titles where they can be told.
fn usual_separator(lines: &[Line]) -> Option<char> {
    let all = || lines.iter().filter(|line| !line.trimmed().is_empty()).map(|line| &*line.text);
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
pub fn has_prose(text: &str) -> bool {
    let is_cell = |word: &str| {
        let others = ["e", "x", "s", "g", "n", "a", "true", "false", "qnan", "snan", "ind"];
        others.iter().any(|other| word.eq_ignore_ascii_case(other))
            || is_no_data(word)
            || is_infinity(word)
    };
    !text.split(|c: char| !c.is_alphabetic()).all(|word| word.is_empty() || is_cell(word))
}
