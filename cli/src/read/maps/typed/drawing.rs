//! A character to a cell, where a space is floor.

use anyhow::Result;

use super::row::Row;
use super::symbols::value;
use crate::map::MapFile;
use crate::read::input::is_space;
use crate::read::maps::cells::Cells;
use crate::read::maps::options::{Content, Options};
use crate::read::maps::value::Value;

/// Where the cells of a text are if its spaces are floor. Places count characters.
pub struct Drawing<'a> {
    options: &'a Options,
    /// The rows of cells, and the lines that hold only a comment. A row of spaces has no text.
    lines: Vec<Row<'a>>,
    indent: usize,
    /// 2 if a space also stands between any two cells.
    pitch: usize,
    cols: usize,
}

impl<'a> Drawing<'a> {
    pub fn new(all: &[Row<'a>], options: &'a Options) -> Self {
        let filled = || all.iter().filter(|(_, text)| !text.is_empty());
        let indent_of = |text: &str| text.chars().take_while(|&symbol| is_space(symbol)).count();
        let indent = filled().map(|(_, text)| indent_of(text)).min().unwrap_or(0);
        let width = filled().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        // Fewer spaces are what an editor has left on a blank line.
        let is_kept = |row: &Row| !is_spaces(row) || row.0.text.chars().count() >= width;
        let lines = all.iter().copied().filter(is_kept).collect();
        let is_spaced = filled().all(|(_, text)| is_spread(text, indent))
            && filled().next().is_some_and(|(_, text)| !text.trim_start().contains("    "));
        let pitch = if is_spaced { 2 } else { 1 };
        Self { options, lines, indent, pitch, cols: (width - indent).div_ceil(pitch) }
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> + Clone {
        self.lines.iter().copied().filter(|row| !row.1.is_empty() || is_spaces(row))
    }

    /// The cells of a row up to its last that is no space, each with its offset in `text`.
    fn symbols(&self, text: &'a str) -> impl Iterator<Item = (usize, char)> + Clone {
        text.char_indices().skip(self.indent).step_by(self.pitch)
    }

    fn cells(&self) -> impl Iterator<Item = char> {
        self.rows().flat_map(|(_, text)| self.symbols(text)).map(|(_, symbol)| symbol)
    }

    fn is_written_floor(&self, symbol: char) -> bool {
        symbol.is_ascii_digit() && self.options.content != Content::Walls
            || !is_space(symbol) && matches!(value(symbol, self.options), Ok(Value::Free))
    }

    pub fn has_only_spaces_for_floor(&self) -> bool {
        let has_spaces = |(_, text): Row| text.is_empty() || text.contains(is_space);
        !self.cells().any(|symbol| self.is_written_floor(symbol))
            && (self.rows().any(has_spaces) || self.check_blank_lines().is_err())
    }

    pub fn has_inner_row_of_spaces(&self) -> bool {
        let from_first = self.rows().skip_while(is_spaces);
        from_first.skip_while(|row| !is_spaces(row)).any(|row| !is_spaces(&row))
    }

    /// Whether spaces are floor beside other floor, such as Pacman's dots. They are none among
    /// digits, nor where they only group the cells and so leave a column empty.
    pub fn may_mix_floors(&self) -> bool {
        let is_digit_or_end = |symbol| is_space(symbol) || "0123456789SGE".contains(symbol);
        let mut is_filled = vec![false; self.cols];
        for (col, (_, symbol)) in self.rows().flat_map(|(_, text)| self.symbols(text).enumerate()) {
            is_filled[col] |= !is_space(symbol);
        }
        self.options.content == Content::Walls
            && !self.cells().all(is_digit_or_end)
            && !is_filled.contains(&false)
            && self.has_deliberate_spaces()
    }

    /// A space that was typed by mistake makes its row longer than the others, and so may a title.
    /// So rows of unequal length must each have a wall, and have more spaces than other floor.
    fn has_deliberate_spaces(&self) -> bool {
        let mut texts = self.rows().map(|(_, text)| text).filter(|text| !text.is_empty());
        let rows_of_spaces = self.rows().filter(is_spaces).count();
        let spaces = self.cells().filter(|&it| is_space(it)).count() + rows_of_spaces * self.cols;
        if texts.clone().all(|text| self.symbols(text).count() == self.cols) {
            return spaces > 0;
        }
        let is_wall =
            |symbol| !is_space(symbol) && matches!(value(symbol, self.options), Ok(Value::Wall));
        texts.all(|text| text.chars().any(is_wall))
            && spaces > self.cells().filter(|&symbol| self.is_written_floor(symbol)).count()
    }

    pub fn read(&self) -> Result<MapFile> {
        let has_tab =
            |(_, text): &Row| self.pitch == 1 && self.symbols(text).any(|it| it.1 == '\t');
        if let Some((line, text)) = self.rows().find(has_tab) {
            return Err(line.error(text, "a tab could be any number of cells: use spaces"));
        }
        self.check_blank_lines()?;
        let mut cells = Cells::new(self.options);
        for row @ (_, text) in self.rows() {
            // Editors trim final spaces.
            let padded = self.symbols(text).chain(std::iter::repeat((text.len(), ' ')));
            push_row(row, padded.take(self.cols), self.options, &mut cells)?;
        }
        cells.finish()
    }

    /// An editor that trims final spaces makes a blank line of a row of floor.
    fn check_blank_lines(&self) -> Result<()> {
        let mut numbers = self.rows().map(|(line, _)| line.at.line);
        let (Some(first), Some(last)) = (numbers.next(), numbers.next_back()) else {
            return Ok(());
        };
        let lines = self.lines.iter().map(|row| row.0);
        let lines: Vec<_> = lines.filter(|line| (first..=last).contains(&line.at.line)).collect();
        let mut steps = lines.windows(2).map(|pair| (pair[1].at.line - pair[0].at.line, pair[1]));
        // A blank line after every row is only the file's spacing.
        let usual = steps.clone().map(|(step, _)| step).min().filter(|_| lines.len() > 2);
        let cause = "the blank line above could be a row of floor: remove it, or use . for floor";
        match steps.find(|&(step, _)| step > usual.unwrap_or(1)) {
            Some((_, line)) => Err(line.error(&line.text, cause)),
            None => Ok(()),
        }
    }
}

/// The rows of a list of strings. Quotes show where each begins and ends, so none is indented or
/// trimmed.
pub fn read_strings(rows: &[Row], options: &Options) -> Result<MapFile> {
    let is_spaced =
        rows.iter().all(|(_, text)| is_spread(text, 0) && text.chars().count() % 2 == 1);
    let mut cells = Cells::new(options);
    for &(line, text) in rows {
        if let Some(at) = text.find('\\') {
            return Err(line
                .error(&text[at..], "a backslash escape is not read: write the character itself"));
        }
        let is_numbers = text.chars().all(|symbol| symbol.is_ascii_digit() || is_space(symbol));
        let is_amounts = options.content != Content::Walls;
        if let Some(at) = text.find(is_space).filter(|_| !is_spaced)
            && (is_amounts || is_numbers && text.contains('0'))
        {
            return Err(
                line.error(&text[at..], "each cell is one digit here, so a space cannot be a cell")
            );
        }
        let symbols = text.char_indices().step_by(if is_spaced { 2 } else { 1 });
        push_row((line, text), symbols, options, &mut cells)?;
    }
    cells.finish()
}

fn push_row(
    (line, text): Row,
    symbols: impl Iterator<Item = (usize, char)>,
    options: &Options,
    cells: &mut Cells,
) -> Result<()> {
    for (at, symbol) in symbols {
        let value = if is_space(symbol) { Ok(Value::Free) } else { value(symbol, options) };
        value.and_then(|it| cells.push(it)).map_err(|cause| line.error(&text[at..], cause))?;
    }
    cells.end_row().map_err(|cause| line.error(&text[text.len()..], cause))
}

fn is_spaces((line, _): &Row) -> bool {
    line.trimmed().is_empty()
}

/// Whether every second character after the indent is a space.
fn is_spread(text: &str, indent: usize) -> bool {
    text.chars().skip(indent + 1).step_by(2).all(is_space)
}
