//! A list of rows as programs write one: `[[0, 1], [1, 0]]`, or the same in braces.

use anyhow::{Result, bail, ensure};

use super::Row;
use crate::case::Map;
use crate::read::input::is_space;
use crate::read::maps::cells::{Cells, Value};
use crate::read::maps::fields::Fields;
use crate::read::maps::options::{Content, Options};
use crate::system::wording::quoted;

/// Whether a line begins a list, perhaps after `grid =` or `np.array(`.
pub fn opens_list(line: &str) -> bool {
    without_declaration(line).starts_with(['[', '{'])
}

fn without_declaration(line: &str) -> &str {
    let value = line.split_once("array(").or_else(|| line.split_once('='));
    value.map_or(line, |(_, value)| value).trim_start_matches(is_space)
}

pub fn read(rows: &[Row], options: &Options) -> Result<Map> {
    let (fields, cells) = (Fields::new(options, true), Cells::new(options));
    let mut list = List { fields, cells, depth: 0, row_depth: None };
    for &(line, text) in rows {
        let mut rest = if list.row_depth.is_none() { without_declaration(text) } else { text };
        // Between rows, `#` begins one of Python's comments.
        while !(rest.is_empty() || rest.starts_with('#') && list.row_depth != Some(list.depth)) {
            let (token, after) = rest.split_at(token_len(rest));
            list.add(token).map_err(|cause| line.error(token, cause))?;
            rest = after;
        }
    }
    ensure!(list.depth == 0, "the list is cut short: a bracket is still open");
    list.cells.finish()
}

fn token_len(text: &str) -> usize {
    let end = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|inside| inside + 2),
        _ => text.find(|c| is_space(c) || "[]{}(),;".contains(c)),
    };
    end.unwrap_or(text.len()).max(text.ceil_char_boundary(1))
}

struct List<'a> {
    fields: Fields<'a>,
    cells: Cells<'a>,
    /// How many brackets are open, and how many are around each cell.
    depth: usize,
    row_depth: Option<usize>,
}

impl List<'_> {
    /// Takes a bracket, a separator or an item.
    fn add(&mut self, token: &str) -> Result<()> {
        if token.starts_with(['[', '{', '(']) {
            self.depth += 1;
            ensure!(self.depth <= self.row_depth.unwrap_or(2), "a cell is one value, not a list");
        } else if token.starts_with([']', '}', ')']) {
            if self.row_depth == Some(self.depth) {
                self.cells.end_row()?;
            }
            self.depth = self.depth.saturating_sub(1);
        } else if !(token.starts_with(is_space)
            || [",", ";"].contains(&token)
            || token.starts_with("dtype="))
        {
            if self.depth == 0 || *self.row_depth.get_or_insert(self.depth) != self.depth {
                bail!("{} is outside the rows of the list", quoted(token));
            }
            let value = self.fields.read(token.trim_matches(['"', '\'', ' ']))?;
            let has_walls = self.fields.options.content == Content::Walls;
            self.cells.push(value.unwrap_or(if has_walls { Value::Free } else { Value::Wall }))?;
        }
        Ok(())
    }
}
