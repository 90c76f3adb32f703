//! `.csv`, as a spreadsheet saves it.

mod dialect;
mod layout;

use std::ops::Range;

use anyhow::{Context, Error, Result, bail};

use self::dialect::Dialect;
pub use self::dialect::has_prose;
use self::layout::{Row, Sheet};
use super::cells::{Cells, NO_GRID};
use super::fields::Fields;
use super::options::{Content, Options};
use super::value::Value;
use crate::map::MapFile;
use crate::read::input::{Line, error_at};
use crate::system::wording::{counted, quoted};

/// How many lines, at most, tell the separator and the decimal mark.
const PREVIEW_LINES: usize = 1000;

pub fn read(lines: &[Line], options: &Options) -> Result<MapFile> {
    refuse_judge_text(lines)?;
    let preview = &lines[..lines.len().min(PREVIEW_LINES)];
    let mut dialect = Dialect::of(preview);
    // Where commas or spaces separate fields, a point does not group thousands.
    let fields = Fields::new(options, matches!(dialect.separator, None | Some(',' | ' ')));
    dialect.has_named_tiles = fields.has_named_tiles;
    preview.iter().flat_map(|it| dialect.split(it)).for_each(|it| fields.numbers.learn_from(it));
    let sheet = Sheet { dialect, fields };
    sheet.refuse_pyamaze(lines)?;
    let is_row = |line: &&Line| sheet.dialect.separator == Some('\t') || !line.trimmed().is_empty();
    let lines = lines.iter().skip(sheet.dialect.is_declared.into()).filter(is_row);
    let rows: Vec<_> = lines.map(|line| sheet.row(line)).collect();
    if !rows.iter().any(Row::has_cells) {
        let text = rows.iter().rfind(|row| row.is_text).context(NO_GRID)?;
        bail!(
            "the sheet has only words, such as {}, and no numbers. If the words are tiles, list \
             them with --free or --walls, in `gridhop jump` or in `gridhop path` without --costs",
            quoted(text.line.trimmed())
        );
    }
    let (body, cols) = sheet.find_cells(&rows)?;
    let mut file = sheet.read_cells(body, cols.clone())?;
    if body.len() < rows.len() || cols.len() < sheet.dialect.split(body[0].line).len() {
        let (size, field, line) = (file.map.grid.size(), cols.start + 1, body[0].line.at.line);
        file.notes.push(format!(
            "skipped titles, labels or margins: the grid has {size}, and its cell 0,0 is field \
             {field} of line {line}"
        ));
    }
    Ok(file)
}

impl Sheet<'_> {
    fn refuse_pyamaze(&self, lines: &[Line]) -> Result<()> {
        let is_header = |line: &&Line| {
            let titles = self.dialect.split(line).into_iter().filter(|title| !title.is_empty());
            titles.map(str::to_ascii_lowercase).eq(["cell", "e", "w", "n", "s"])
        };
        let cause = "this is a maze of pyamaze, which lists the openings of each cell and is \
                     not a grid: draw it in text, or convert it to the .num of the mms simulator";
        let header = lines.iter().take(PREVIEW_LINES).find(is_header);
        header.map_or(Ok(()), |line| Err(line.error(&line.text, cause)))
    }

    /// `short` has fewer than `cols` fields. The error is at the row that is unlike most.
    fn ragged(&self, rows: &[Row], short: &Line, cols: usize) -> Error {
        if short.text.matches('"').count() % 2 == 1 {
            let cause = "a quote is not closed in this line: a cell cannot hold a line break";
            return short.error(&short.text[short.text.rfind('"').unwrap_or(0)..], cause);
        }
        let len = |line| self.dialect.split(line).len();
        let long: Vec<_> = rows.iter().map(|row| row.line).filter(|it| len(it) >= cols).collect();
        let first_long = long.first().copied().unwrap_or(short);
        let (odd, usual) =
            if 2 * long.len() < rows.len() { (first_long, short) } else { (short, first_long) };
        let (found, wanted) = (counted(len(odd), "field"), len(usual));
        odd.error(
            &odd.text,
            format!("this row has {found}, but line {} has {wanted}", usual.at.line),
        )
    }

    fn read_cells(&self, rows: &[Row], cols: Range<usize>) -> Result<MapFile> {
        let has_walls = self.fields.options.content == Content::Walls;
        let is_empty_free = self.is_empty_free(rows, cols.start);
        let is_digits = cols.len() == 1 && self.are_rows_of_digits(rows, cols.start)?;
        let mut cells = Cells::new(self.fields.options);
        for Row { line, filled, .. } in rows {
            let all = self.dialect.split(line);
            let Some(mut fields) = all.get(cols.clone()).map(Vec::from) else {
                return Err(self.ragged(rows, line, cols.end));
            };
            if !has_walls && filled.as_ref().is_none_or(|filled| filled.end <= cols.start) {
                let cause =
                    "an empty row could be a gap or a barrier: remove it, or fill it with NA";
                return Err(error_at(line.at, None, cause));
            }
            if is_digits {
                fields = fields[0].split_inclusive(|_| true).collect();
            }
            for field in fields {
                let pushed = self.fields.read(field).and_then(|value| match value {
                    Some(value) => cells.push(value),
                    None if is_empty_free => cells.push(Value::Free),
                    None if has_walls => bail!(
                        "an empty cell could be free or a wall, since the other free cells are not \
                         empty: fill it with 0 or 1"
                    ),
                    None => cells.push(Value::Wall),
                });
                pushed.map_err(|cause| line.error(field, cause))?;
            }
            cells.end_row().map_err(|cause| line.error("", cause))?;
        }
        cells.finish()
    }

    /// Whether the one column of a sheet has a cell for each digit.
    fn are_rows_of_digits(&self, rows: &[Row], col: usize) -> Result<bool> {
        let column = self.column(rows, col);
        let longest = column.iter().map(|field| field.len()).max().unwrap_or(0);
        let shortest = column.iter().map(|field| field.len()).min().unwrap_or(0);
        let only = |digits: &str| column.iter().all(|it| it.chars().all(|c| digits.contains(c)));
        let most_digits = match self.fields.options.content {
            Content::Walls if self.fields.options.key.is_empty() => 0,
            Content::Walls | Content::Costs => 5,
            Content::Heights => 10,
        };
        if longest < 2 || !only("0123456789") || self.dialect.is_declared && most_digits > 0 {
            return Ok(false);
        }
        let is_padded = column.iter().any(|field| field.len() > 1 && field.starts_with('0'));
        if shortest > most_digits || is_padded || shortest == longest && only("01") {
            return Ok(true);
        }
        let cause = format!(
            "{} could be one cell, or a row with a cell for each digit: add a first line `sep=,` \
             for one cell, or --format grid for a row",
            quoted(column[0])
        );
        if shortest == longest { Err(rows[0].line.error(column[0], cause)) } else { Ok(false) }
    }
}

/// One whole number, and then a line of several: K and the size, or T and a case's numbers.
fn refuse_judge_text(lines: &[Line]) -> Result<()> {
    let numbers = |nth: usize| {
        let line = lines.get(nth).filter(|line| !line.text.contains('\t'))?;
        line.words().all(|word| word.parse::<u32>().is_ok()).then(|| line.words().count())
    };
    if matches!((numbers(0), numbers(1)), (Some(1), Some(2 | 8))) {
        let cause = "this is the start of judge text, not of a map: read it with `gridhop jump \
                     --format judge` or `gridhop climb --format judge`";
        return Err(lines[0].error(&lines[0].text, cause));
    }
    Ok(())
}
