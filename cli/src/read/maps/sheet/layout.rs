//! Telling a sheet's titles, labels and margins from its cells. What could be either is refused.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::dialect::Dialect;
use crate::read::input::Line;
use crate::read::maps::fields::{Fields, is_formula_error};
use crate::read::maps::number::{is_number, number};
use crate::read::maps::options::Content;
use crate::read::maps::value::Value;
use crate::system::wording::quoted;

/// What stands above the first column.
#[derive(Clone, Copy, PartialEq)]
enum Above {
    Nothing,
    Title,
    /// The empty field before the titles of the other columns.
    Corner,
    /// What only pandas or R writes above an index.
    Index,
}

/// What the titles say about the rest.
struct Top {
    /// Whether the first row that is not text holds titles all the same.
    is_first_row: bool,
    /// The first column past the margin, and what is above it.
    col: usize,
    above: Above,
}

/// A line, and the little that the layout needs of its fields.
pub struct Row<'a> {
    pub line: &'a Line,
    /// From the first filled field to the last.
    pub filled: Option<Range<usize>>,
    /// Whether it is a title or a footnote.
    pub is_text: bool,
}

impl Row<'_> {
    pub fn has_cells(&self) -> bool {
        self.filled.is_some() && !self.is_text
    }
}

pub struct Sheet<'a> {
    pub dialect: Dialect,
    pub fields: Fields<'a>,
}

impl Sheet<'_> {
    pub fn row<'a>(&self, line: &'a Line) -> Row<'a> {
        let fields = self.dialect.split(line);
        let first = fields.iter().position(|field| !field.is_empty());
        let last = fields.iter().rposition(|field| !field.is_empty());
        let filled = first.zip(last).map(|(first, last)| first..last + 1);
        let is_text = !fields.iter().any(|field| is_number(field)) && self.are_titles(&fields);
        Row { line, filled, is_text }
    }

    pub fn column<'a>(&self, rows: &[Row<'a>], col: usize) -> Vec<&'a str> {
        let field = |row: &Row<'a>| self.dialect.split(row.line).get(col).copied();
        rows.iter().map(|row| field(row).unwrap_or_default()).collect()
    }

    /// Whether an empty field is a free cell. It is on a map of walls, unless some other cell is
    /// written out as free.
    pub fn is_empty_free(&self, rows: &[Row], first_col: usize) -> bool {
        let is_free = |field: &&str| matches!(self.fields.read(field), Ok(Some(Value::Free)));
        self.fields.options.content == Content::Walls
            && !rows
                .iter()
                .any(|row| self.dialect.split(row.line).iter().skip(first_col).any(is_free))
    }

    /// The rows and the columns that hold cells. At least one of `rows` has some.
    pub(super) fn find_cells<'r, 'a>(
        &self,
        rows: &'r [Row<'a>],
    ) -> Result<(&'r [Row<'a>], Range<usize>)> {
        let filled = with_cells(rows);
        if let Some(Row { line, .. }) = rows[filled.clone()].iter().find(|row| row.is_text) {
            let cause = format!("the grid goes on after the text in line {}", line.at.line);
            return Err(line.error(line.trimmed(), cause));
        }
        let titles = rows[..filled.start].iter().rposition(|row| row.is_text);
        let top = self.read_top(titles.map(|nth| &rows[nth]), &rows[filled.clone()])?;
        let first = if top.is_first_row { filled.start + 1 } else { titles.map_or(0, |it| it + 1) };
        let whole = rows[first..].split(|row| row.is_text).next().unwrap_or_default();
        let body = &whole[with_cells(whole)];
        let width = |rows: &[Row]| rows.iter().map(|it| self.dialect.split(it.line).len()).max();
        let col = if self.fields.options.row_labels { 0 } else { top.col };
        let has_labels = width(&body[..body.len().min(1)]) > Some(col + 1)
            && self.has_labels(body, col, top.above)?;
        let start = match top.above {
            _ if has_labels => col + 1,
            Above::Nothing => 0,
            _ => col,
        };
        let cols = span(body).unwrap_or_default();
        let is_digits = cols.len() == 1 && self.are_rows_of_digits(body, cols.start)?;
        // Where empty is free, there are no margins.
        let (rows, cols) = match !is_digits && self.is_empty_free(body, start) {
            true => (whole, start..width(whole).unwrap_or(0)),
            false => (body, cols.start.max(start)..cols.end),
        };
        ensure!(!cols.is_empty(), "the sheet has titles or labels, but no cells");
        Ok((rows, cols))
    }

    /// Whether most filled fields are words, and none is what is left of a number.
    pub(super) fn are_titles(&self, fields: &[&str]) -> bool {
        let filled: Vec<_> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let is_word = |it: &&&str| self.fields.is_name(it) && it.contains(char::is_alphabetic);
        // `None,None,None` titles nothing.
        let is_repeated = filled.len() > 1 && filled.iter().all(|&field| field == filled[0]);
        2 * filled.iter().filter(is_word).count() > filled.len()
            && !filled.iter().any(|field| is_formula_error(field))
            && (!is_repeated || self.fields.options.header)
    }

    fn read_top(&self, title_row: Option<&Row>, body: &[Row]) -> Result<Top> {
        let (mut cols, line) = (span(body).unwrap_or_default(), body[0].line);
        let first = self.dialect.split(line);
        let titles = title_row.map(|row| self.dialect.split(row.line)).unwrap_or_default();
        // R gives its row names no title. It quotes them, unlike numbers, and calls columns V1, V2.
        let is_quoted = line.trimmed().starts_with('"') && !line.trimmed().ends_with('"');
        let is_from_r = titles.first().is_some_and(|&title| title == "V1" || is_quoted);
        if titles.len() + 1 == first.len()
            && (is_from_r || titles.len() > 1 && self.is_label(first[0]))
        {
            let above = if is_from_r { Above::Index } else { Above::Corner };
            return Ok(Top { is_first_row: false, col: 0, above });
        }
        let is_as_wide = titles.len() == first.len();
        if let Some(titled) =
            title_row.and_then(|row| row.filled.clone()).filter(|it| is_as_wide && it.len() > 1)
        {
            // A column with a title is no margin, however empty.
            cols = cols.start.min(titled.start)..cols.end.max(titled.end);
        }
        let [first, titles]: [Vec<_>; 2] =
            [first, titles].map(|it| it.into_iter().take(cols.end).skip(cols.start).collect());
        let filled = titles.iter().filter(|title| !title.is_empty()).count();
        let is_titled = is_as_wide && filled >= cols.len().min(2);
        let is_first_row = self.is_header(&first, is_titled, body, cols.start)?;
        let above = match if is_first_row { &first[..] } else { &titles[..] } {
            _ if !is_first_row && !is_titled => Above::Nothing,
            ["", next, ..] if !next.is_empty() => Above::Corner,
            [name, next, ..] if !is_number(name) && is_number(next) => Above::Index,
            _ => Above::Title,
        };
        Ok(Top { is_first_row, col: cols.start, above })
    }

    /// `fields` are those of the first row of `body`, from `col` on.
    fn is_header(
        &self,
        fields: &[&str],
        is_titled: bool,
        body: &[Row],
        col: usize,
    ) -> Result<bool> {
        let (options, [corner, rest @ ..]) = (self.fields.options, fields) else {
            return Ok(false);
        };
        let is_from_pandas = corner.is_empty()
            && (rest.len() > 1 && misfits(rest).is_empty() || rest == ["0"])
            && body.len() > 1;
        if options.no_header || is_from_pandas && !options.no_row_labels {
            return Ok(!options.no_header);
        }
        if is_titled || options.header || body.len() == 1 {
            return Ok(options.header && !is_titled);
        }
        if rest.starts_with(&["0"])
            && misfits(rest).is_empty()
            && !is_number(corner)
            && self.cannot_be_cells(fields)
        {
            // The name of a pandas index, unless it is the first of some labels.
            let is_long = self.is_pattern(rest, true) && !options.row_labels;
            if is_long || misfits(&self.column(&body[1..], col)).is_empty() {
                return Ok(true);
            }
        }
        let numbers = if options.row_labels || corner.is_empty() { rest } else { fields };
        let cause = "the first row counts up, so it could be titles or cells: add --header, or \
                     --no-header";
        match self.is_pattern(numbers, true) {
            true if self.cannot_be_cells(numbers) => Ok(true),
            true => Err(body[0].line.error(numbers[0], cause)),
            false => Ok(false),
        }
    }

    fn has_labels(&self, body: &[Row], col: usize, above: Above) -> Result<bool> {
        let options = self.fields.options;
        if options.row_labels || options.no_row_labels || above == Above::Index {
            return Ok(!options.no_row_labels);
        }
        let column = self.column(body, col);
        let refuse = |nth: usize, doubt: &str| {
            let cause = format!("{doubt}: add --row-labels, or --no-row-labels");
            Err(body[nth].line.error(column[nth], cause))
        };
        let are_names = column.iter().all(|field| field.is_empty() || self.is_label(field));
        // Four numbers that count up are taken for labels, and so are two beside a word.
        let is_slip = |nth| column.len() > if self.fields.is_name(column[nth]) { 2 } else { 4 };
        match (above, &misfits(&column)[..]) {
            (Above::Corner, misfits) if are_names || misfits.is_empty() => Ok(true),
            (Above::Title, _) if are_names => Ok(column.iter().any(|field| !field.is_empty())),
            (Above::Title, []) if self.cannot_be_cells(&column) => Ok(true),
            (_, []) if !self.is_pattern(&column, above == Above::Title) => Ok(false),
            (_, []) if self.cannot_be_cells(&column) => Ok(true),
            (_, []) => refuse(0, "the first column counts up, so it could be labels or cells"),
            (_, &[nth]) if is_slip(nth) => refuse(
                nth,
                &format!(
                    "the first column counts up as labels do, except for {}",
                    quoted(column[nth])
                ),
            ),
            (Above::Corner, &[nth, ..]) => {
                refuse(nth, &format!("{} could be a label or a cell", quoted(column[nth])))
            }
            _ => Ok(false),
        }
    }

    /// Whether this is a name, and not a number with a typing slip in it such as `7q`.
    fn is_label(&self, field: &str) -> bool {
        let is_slip = field.starts_with(|c: char| c.is_ascii_digit()) && field.len() < 3;
        self.fields.is_name(field) && !is_slip
    }

    /// Whether the fields count up for too long to pass unasked. `0,1` is a fine row of walls.
    fn is_pattern(&self, fields: &[&str], two_may_do: bool) -> bool {
        let two_do = two_may_do && self.fields.options.content != Content::Walls;
        let is_from_0 = fields.first().is_some_and(|first| number(first) == Some(0.0));
        misfits(fields).is_empty() && fields.len() >= if two_do && is_from_0 { 2 } else { 3 }
    }

    fn cannot_be_cells(&self, fields: &[&str]) -> bool {
        fields.iter().any(|field| self.fields.read(field).is_err())
    }
}

/// The places of the fields that break a count from 0 or from 1, whichever has fewer.
fn misfits(fields: &[&str]) -> Vec<usize> {
    let from = |first: usize| -> Vec<_> {
        (0..fields.len()).filter(|&nth| number(fields[nth]) != Some((first + nth) as f64)).collect()
    };
    std::cmp::min_by_key(from(0), from(1), Vec::len)
}

/// From the first column that any row fills to the last.
fn span(rows: &[Row]) -> Option<Range<usize>> {
    let spans = rows.iter().filter_map(|row| row.filled.clone());
    spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
}

/// From the first row that has cells to the last.
fn with_cells(rows: &[Row]) -> Range<usize> {
    let first = rows.iter().position(Row::has_cells).unwrap_or(0);
    first..rows.iter().rposition(Row::has_cells).map_or(0, |last| last + 1)
}
