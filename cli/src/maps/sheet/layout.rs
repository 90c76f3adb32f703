//! Telling a sheet's titles and labels from its cells.

use anyhow::{Error, anyhow};
use gridhop_core::{MAX_SIDE, Size};

use super::fields::Fields;
use super::records::Record;
use super::table::{Place, Row, Table};
use crate::maps::number::is_number;
use crate::maps::options::Options;
use crate::wording::quoted;

const MAX_TEXT_ROWS: usize = 1000;

/// An error comes with the index of its field.
type Result<T> = std::result::Result<T, (usize, Error)>;

/// Whether the first column holds labels.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    No,
    /// As long as each looks like one.
    Presumed,
    Certain,
}

pub struct Layout<'a> {
    fields: Fields<'a>,
    options: Options<'a>,
    /// The latest row of text above the grid.
    titles: Vec<String>,
    /// Whether those are a title for each column.
    has_header: bool,
    labels: Labels,
    /// Whether any row has a filled cell.
    begun: bool,
    text_rows: usize,
    /// The line of the first text below the grid.
    footer: Option<u32>,
    first_row_counts: bool,
    /// Whether each field of the first column so far could be a label.
    first_column_counts: bool,
}

impl<'a> Layout<'a> {
    pub fn new(fields: Fields<'a>, options: Options<'a>) -> Self {
        Self {
            fields,
            options,
            titles: Vec::new(),
            has_header: false,
            labels: if options.row_labels { Labels::Certain } else { Labels::No },
            begun: false,
            text_rows: 0,
            footer: None,
            first_row_counts: false,
            first_column_counts: true,
        }
    }

    pub fn has_labels(&self) -> bool {
        self.labels != Labels::No
    }

    /// Skips the next record, or adds it to `table`.
    pub fn add(&mut self, record: &Record, table: &mut Table) -> Result<()> {
        let fields = &record.fields[..];
        if self.is_text(fields) {
            let has_corner = has_corner(fields);
            return self.add_text(
                record,
                table,
                if has_corner { Labels::Presumed } else { Labels::No },
            );
        }
        if !self.begun && !self.has_header && fields.iter().any(|field| !field.is_empty()) {
            let titles = self.titles.iter().filter(|title| !title.is_empty()).count();
            let is_from_r = self.is_from_r(record);
            let is_titled =
                is_from_r || self.titles.len() == fields.len() && titles >= fields.len().min(2);
            if let Some(labels) = self.as_header(fields, is_titled) {
                self.has_header = true;
                return self.add_text(record, table, labels);
            }
            self.has_header = is_titled;
            if is_from_r {
                self.labels = Labels::Certain;
            }
        }
        self.add_cells(record, table)
    }

    /// A row with no number, whose filled fields are mostly words that are no cell.
    fn is_text(&self, fields: &[String]) -> bool {
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let is_prose =
            |field: &&String| self.fields.is_foreign(field) && field.contains(char::is_alphabetic);
        !filled().any(|field| is_number(field))
            && 2 * filled().filter(is_prose).count() > filled().count()
    }

    /// If a first row that is not text still holds titles: what it says about the first column.
    fn as_header(&mut self, fields: &[String], is_titled: bool) -> Option<Labels> {
        let (corner, rest) = fields.split_first()?;
        let is_numbered = !rest.is_empty() && counts_up(rest);
        let is_unreadable = fields.iter().any(|field| self.fields.read(field).is_err());
        let is_named_index = is_numbered && rest[0] == "0" && !is_number(corner);
        let is_header = is_numbered && has_corner(fields) && self.labels != Labels::Presumed
            || !is_titled && self.options.header
            || !is_titled && is_unreadable && (counts_up(fields) || is_named_index);
        let is_titled_index = !is_number(corner) && rest.first().is_some_and(|it| is_number(it));
        is_header.then_some(match (corner.is_empty(), is_titled_index) {
            // With only 0 and 1 after it, a word may be a slip in a row of walls.
            (false, true) if self.options.header || rest.len() > 2 => Labels::Certain,
            (false, false) => Labels::No,
            _ => Labels::Presumed,
        })
    }

    /// R gives its row names no title. It quotes them, unlike numbers, and calls columns V1, V2.
    fn is_from_r(&self, record: &Record) -> bool {
        let line = record.line.text.trim();
        let is_name = self.fields.is_foreign(&record.fields[0]) && self.titles.len() > 1;
        let is_quoted = line.starts_with('"') && !line.ends_with('"');
        self.titles.len() + 1 == record.fields.len()
            && self.titles.first().is_some_and(|first| first == "V1" || is_quoted || is_name)
    }

    fn add_text(&mut self, record: &Record, table: &mut Table, labels: Labels) -> Result<()> {
        self.text_rows += 1;
        if self.text_rows > MAX_TEXT_ROWS {
            return Err((0, anyhow!("over {MAX_TEXT_ROWS} rows of text")));
        }
        if self.begun {
            self.footer.get_or_insert(record.line.at.line);
            return Ok(());
        }
        table.rows.clear();
        self.titles.clone_from(&record.fields);
        if !self.options.row_labels {
            self.labels = labels;
        }
        Ok(())
    }

    fn add_cells(&mut self, record: &Record, table: &mut Table) -> Result<()> {
        let fields = &record.fields[..];
        let fail = |nth, cause: String| Err((nth, anyhow!(cause)));
        let is_label = self.is_label(&fields[0], table.rows.len());
        // Under a title, a first column that began as cells may prove to be an index.
        let may_be_index = self.has_header && self.first_column_counts && is_label;
        if !self.has_labels() && may_be_index && self.fields.read(&fields[0]).is_err() {
            self.labels = Labels::Presumed;
            table.drop_first_column();
        }
        let first = usize::from(self.has_labels());
        if table.rows.len() == usize::from(MAX_SIDE) {
            return fail(0, format!("the limit is {MAX_SIDE} rows"));
        }
        if fields.len() > first + usize::from(MAX_SIDE) {
            return fail(first + usize::from(MAX_SIDE), format!("the limit is {MAX_SIDE} columns"));
        }
        let mut row = Row { line: record.line.at.line, values: Vec::with_capacity(fields.len()) };
        for (nth, field) in fields.iter().enumerate().skip(first) {
            row.values.push(self.fields.read(field).map_err(|cause| (nth, cause))?);
        }
        if row.filled().is_some() {
            if let Some(footer) = self.footer {
                return fail(0, format!("the grid goes on after the text in line {footer}"));
            }
            if self.labels == Labels::Presumed && !is_label {
                let cause = "could be a label or a cell: add --row-labels if it is a label, or \
                             else give its column a title";
                return fail(0, format!("{} {cause}", quoted(&fields[0])));
            }
            if !self.begun {
                let numbers = &fields[usize::from(fields[0].is_empty())..];
                self.first_row_counts = counts_up(numbers) && numbers != ["1"];
            }
            self.first_column_counts &= is_label && is_number(&fields[0]);
            self.begun = true;
        }
        table.push(row).map_err(|cause| (0, cause))
    }

    /// Nothing, a word, or the number of the `nth` row, from 0 or 1.
    fn is_label(&self, field: &str, nth: usize) -> bool {
        field.is_empty()
            || self.fields.is_foreign(field)
            || field.parse().is_ok_and(|number| (nth..=nth + 1).contains(&number))
    }

    /// What was skipped, and what was not but might have been.
    pub fn notes(&self, size: Size, place: Place) -> Vec<String> {
        let Place { line, field, has_margin } = place;
        let mut notes = Vec::new();
        if self.text_rows > 0 || has_margin {
            notes.push(format!(
                "skipped titles, labels or margins: the grid has {size}, and its cell 0,0 is \
                 field {field} of line {line}"
            ));
        }
        let doubt = |side, what, flag| {
            format!(
                "the first {side} counts up, but is read as cells: if it holds {what}, add {flag}"
            )
        };
        if self.first_row_counts && !self.has_header && size.rows > 1 {
            notes.push(doubt("row", "titles", "--header"));
        }
        let least_rows = if self.has_header { 2 } else { 3 };
        if self.first_column_counts && !self.has_labels() && size.rows >= least_rows {
            notes.push(doubt("column", "labels", "--row-labels"));
        }
        notes
    }
}

/// An empty field, and then titles.
fn has_corner(fields: &[String]) -> bool {
    matches!(fields, [a, b, c, ..] if a.is_empty() && !b.is_empty() && !c.is_empty())
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn counts_up(fields: &[String]) -> bool {
    (0..=1).any(|first| fields.iter().zip(first..).all(|(field, nth)| field.parse() == Ok(nth)))
}
