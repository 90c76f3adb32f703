//! Finding the grid among a sheet's titles, labels and margins.

use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail, ensure};
use gridhop_core::judge::{Position, Problem};
use gridhop_core::{Cell, MAX_SIDE, Size};

use super::{Value, word};
use crate::case::{Grid, HeightGrid, WallGrid, cells};
use crate::maps::number::is_number;
use crate::maps::text::Text;
use crate::maps::{Ends, Map};
use crate::wording::{counted, quoted};

const MAX_TEXT_ROWS: usize = 1000;

struct Row {
    line: u32,
    values: Vec<Value>,
}

impl Row {
    /// From the first filled cell to the last.
    fn filled(&self) -> Option<Range<usize>> {
        let is_filled = |value: &Value| *value != Value::Empty;
        Some(self.values.iter().position(is_filled)?..self.values.iter().rposition(is_filled)? + 1)
    }
}

pub struct Table {
    problem: Problem,
    rows: Vec<Row>,
    /// Whether any row has a filled cell.
    begun: bool,
    text_rows: usize,
    /// The line of the first text below the grid.
    footer: Option<u32>,
    /// Whether the first column holds labels.
    labelled: bool,
    /// Whether the first row, or the first column so far, could be numbering.
    counts: [bool; 2],
}

impl Table {
    pub fn new(problem: Problem) -> Self {
        let (rows, counts) = (Vec::new(), [false; 2]);
        Self { problem, rows, begun: false, text_rows: 0, footer: None, labelled: false, counts }
    }

    /// Takes the next record. An error comes with the index of its field.
    pub fn add(
        &mut self,
        fields: &[String],
        line: u32,
        mut read: impl FnMut(&str) -> Result<Value>,
    ) -> Result<(), (usize, Error)> {
        let has_corner =
            matches!(fields, [a, b, c, ..] if a.is_empty() && !b.is_empty() && !c.is_empty());
        let is_numbering = !self.begun && has_corner && counts_up(fields[1..].iter());
        if is_numbering && !self.labelled || self.is_text(fields) {
            return self.add_text(line, has_corner).map_err(|cause| (0, cause));
        }
        let first = usize::from(self.labelled);
        let fail = |nth, cause: String| Err((nth, anyhow!(cause)));
        if self.rows.len() == usize::from(MAX_SIDE) {
            return fail(0, format!("the limit is {MAX_SIDE} rows"));
        }
        if fields.len() > first + usize::from(MAX_SIDE) {
            return fail(first + usize::from(MAX_SIDE), format!("the limit is {MAX_SIDE} columns"));
        }
        let values = fields.iter().enumerate().skip(first);
        let values = values.map(|(nth, field)| read(field).map_err(|cause| (nth, cause)));
        let row = Row { line, values: values.collect::<Result<_, _>>()? };
        if row.filled().is_some() {
            if let Some(footer) = self.footer {
                return fail(0, format!("the grid goes on after the text in line {footer}"));
            }
            if self.labelled && !self.is_label(&fields[0]) {
                let cause = "could be a label or a cell, as its column has no title: \
                             remove the labels, or give the column a title";
                return fail(0, format!("{} {cause}", quoted(&fields[0])));
            }
            self.note_counting(fields);
            self.begun = true;
        }
        self.rows.push(row);
        Ok(())
    }

    /// A row with no number, whose filled fields are mostly words that are no cell.
    fn is_text(&self, fields: &[String]) -> bool {
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let is_prose = |field: &&String| {
            word(self.problem, field).is_none() && field.contains(char::is_alphabetic)
        };
        !filled().any(|field| is_number(field))
            && 2 * filled().filter(is_prose).count() > filled().count()
    }

    fn add_text(&mut self, line: u32, has_corner: bool) -> Result<()> {
        self.text_rows += 1;
        ensure!(self.text_rows <= MAX_TEXT_ROWS, "over {MAX_TEXT_ROWS} rows of text");
        if self.begun {
            self.footer.get_or_insert(line);
        } else {
            self.rows.clear();
            self.labelled = has_corner;
        }
        Ok(())
    }

    /// Nothing, a word, or the row's number from 0 or 1.
    fn is_label(&self, field: &str) -> bool {
        let nth = self.rows.len();
        field.is_empty()
            || word(self.problem, field).is_none() && !is_number(field)
            || field.parse().is_ok_and(|number| (nth..=nth + 1).contains(&number))
    }

    fn note_counting(&mut self, fields: &[String]) {
        if !self.begun {
            self.counts = [fields.len() > 2 && counts_up(fields.iter()), !self.labelled];
        }
        self.counts[1] &= is_number(&fields[0]) && self.is_label(&fields[0]);
    }

    pub fn into_map(mut self, text: &Text) -> Result<Map> {
        if !self.begun {
            return Err(text.error("the file holds no grid"));
        }
        let all = || self.rows.iter().flat_map(|row| &row.values);
        let empty_is_free =
            self.problem == Problem::Jump && !all().any(|&v| v == Value::Symbol('.'));
        let width = self.rows.iter().map(|row| row.values.len()).max().unwrap_or_default();
        let (cols, has_margin) = if empty_is_free { (0..width, false) } else { self.trim(width) };
        for row in &self.rows {
            let at = Position { line: row.line, column: 1 };
            self.check(row, &cols, empty_is_free).map_err(|cause| text.error_at(at, cause))?;
        }
        let size = Size { rows: self.rows.len() as u16, cols: cols.len() as u16 };
        let mut map = self.convert(size, cols.start, text)?;
        if self.text_rows > 0 || has_margin {
            let (line, column) = (self.rows[0].line, cols.start + 1 + usize::from(self.labelled));
            map.notes.push(format!(
                "skipped titles, labels or margins: the grid has {size}, and its cell 0,0 is \
                 field {column} of line {line}"
            ));
        }
        let counting = [self.counts[0], self.counts[1] && size.rows > 2];
        for (side, _) in ["row", "column"].iter().zip(counting).filter(|&(_, counts)| counts) {
            map.notes.push(format!(
                "the first {side} counts up, but is read as cells: if it holds labels, remove it"
            ));
        }
        Ok(map)
    }

    /// Drops the empty rows around the grid. Returns its columns, and whether there was a margin.
    fn trim(&mut self, width: usize) -> (Range<usize>, bool) {
        let height = self.rows.len();
        let filled = self.rows.iter().filter_map(Row::filled);
        let cols = filled.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        while self.rows.pop_if(|row| row.filled().is_none()).is_some() {}
        let above = self.rows.iter().take_while(|row| row.filled().is_none()).count();
        self.rows.drain(..above);
        let has_margin = self.rows.len() < height || cols.len() < width;
        (cols, has_margin)
    }

    fn check(&self, row: &Row, cols: &Range<usize>, empty_is_free: bool) -> Result<()> {
        let Some(values) = row.values.get(cols.clone()) else {
            let (found, labels) = (row.values.len(), usize::from(self.labelled));
            let found = counted(found + labels, "field");
            bail!("this row has {found}, but another has {}", cols.end + labels);
        };
        match self.problem {
            Problem::Jump => ensure!(
                empty_is_free || !values.contains(&Value::Empty),
                "an empty cell could be free or a wall, as free cells are written out elsewhere: \
                 fill it with 0 or 1"
            ),
            Problem::Climb => ensure!(
                row.filled().is_some(),
                "an empty row could be a gap or a barrier: remove it, or fill it with NA"
            ),
        }
        Ok(())
    }

    fn convert(&self, size: Size, first_col: usize, text: &Text) -> Result<Map> {
        let row = |cell: Cell| &self.rows[usize::from(cell.row)];
        let value = |cell: Cell| row(cell).values[first_col + usize::from(cell.col)];
        if self.problem == Problem::Climb {
            let height = |cell| if let Value::Height(h) = value(cell) { Some(h) } else { None };
            return Ok(Grid::Heights(HeightGrid::from_fn(size, height)).into());
        }
        let (mut walls, mut ends) = (WallGrid::open(size), Ends::default());
        for cell in cells(size) {
            let Value::Symbol(symbol) = value(cell) else { continue };
            let at = Position { line: row(cell).line, column: 1 };
            let wall = ends.read(symbol, cell).map_err(|cause| text.error_at(at, cause))?;
            walls.set(cell, wall == Some(true));
        }
        Ok(ends.on(Grid::Walls(walls)))
    }
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn counts_up<'a>(fields: impl Iterator<Item = &'a String> + Clone) -> bool {
    (0..=1).any(|first| fields.clone().zip(first..).all(|(field, nth)| field.parse() == Ok(nth)))
}
