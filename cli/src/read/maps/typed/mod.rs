//! `.grid`: a map typed by hand, or pasted from a program.

mod list;
mod symbols;

use anyhow::Result;

pub use self::list::opens_list;
use super::options::Options;
use crate::case::Map;
use crate::read::input::{Line, is_space};

/// A line, and what it has before any comment.
type Row<'a> = (&'a Line, &'a str);

pub fn read(lines: &[Line], options: &Options) -> Result<Map> {
    let texts = lines.iter().flat_map(|line| line.text.split("//").next());
    let rows: Vec<_> = lines.iter().zip(texts.map(|it| it.trim_end_matches(is_space))).collect();
    let is_cell = |bracket| options.key.word(bracket).is_some();
    match rows.iter().any(|(_, text)| opens_list(text)) && !["[", "{"].into_iter().any(is_cell) {
        true => list::read(&rows, options),
        false => symbols::read(&rows, options),
    }
}
