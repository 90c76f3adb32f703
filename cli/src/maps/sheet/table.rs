//! The rows of a sheet's cells, and the grid within their margins.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use gridhop_core::judge::Position;
use gridhop_core::{Cell, Size};

use crate::case::{Grid, HeightGrid, WallGrid, cells};
use crate::maps::map::{MAX_ENDS, Map, Marks, Value};
use crate::maps::options::{Content, Options};
use crate::maps::text::Text;
use crate::wording::counted;

pub struct Row {
    pub line: u32,
    /// `None` for an empty field.
    pub values: Vec<Option<Value>>,
}

impl Row {
    /// From the first filled cell to the last.
    pub fn filled(&self) -> Option<Range<usize>> {
        let first = self.values.iter().position(Option::is_some)?;
        Some(first..self.values.iter().rposition(Option::is_some)? + 1)
    }

    fn at(&self) -> Position {
        Position { line: self.line, column: 1 }
    }
}

/// Where in the file cell 0,0 is.
pub struct Place {
    pub line: u32,
    pub field: usize,
    pub has_margin: bool,
}

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    ends: usize,
}

impl Table {
    /// [`Marks`] has the exact limit. This one spares reading the rest of a sheet far past it.
    pub fn push(&mut self, row: Row) -> Result<()> {
        let is_end = |value: &&_| matches!(value, Some(Value::Start | Value::Goal));
        self.ends += row.values.iter().filter(is_end).count();
        ensure!(self.ends <= 2 * MAX_ENDS, "the limit is {MAX_ENDS} starts, and as many goals");
        self.rows.push(row);
        Ok(())
    }

    pub fn drop_first_column(&mut self) {
        for row in &mut self.rows {
            row.values.remove(0);
        }
    }

    /// `labels` is the number of fields that each line had before its cells.
    pub fn into_map(
        mut self,
        options: Options,
        labels: usize,
        text: &Text,
    ) -> Result<(Map, Place)> {
        if self.rows.iter().all(|row| row.filled().is_none()) {
            return Err(text.error("the file holds no grid"));
        }
        let has_walls = options.content == Content::Walls;
        let empty_is_free =
            has_walls && !self.rows.iter().any(|row| row.values.contains(&Some(Value::Free)));
        let width = self.rows.iter().map(|row| row.values.len()).max().unwrap_or_default();
        let (cols, has_margin) = if empty_is_free { (0..width, false) } else { self.trim(width) };
        let check = |row: &Row| {
            let Some(values) = row.values.get(cols.clone()) else {
                let found = counted(row.values.len() + labels, "field");
                bail!("this row has {found}, but another has {}", cols.end + labels);
            };
            ensure!(
                !has_walls || empty_is_free || !values.contains(&None),
                "an empty cell could be free or a wall, as free cells are written out elsewhere: \
                 fill it with 0 or 1"
            );
            ensure!(
                has_walls || row.filled().is_some(),
                "an empty row could be a gap or a barrier: remove it, or fill it with NA"
            );
            Ok(())
        };
        for row in &self.rows {
            check(row).map_err(|cause| text.error_at(row.at(), cause))?;
        }
        let place = Place { line: self.rows[0].line, field: labels + cols.start + 1, has_margin };
        Ok((self.convert(cols, options, text)?, place))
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

    fn convert(&self, cols: Range<usize>, options: Options, text: &Text) -> Result<Map> {
        let size = Size { rows: self.rows.len() as u16, cols: cols.len() as u16 };
        let row = |cell: Cell| &self.rows[usize::from(cell.row)];
        let value = |cell: Cell| row(cell).values[cols.start + usize::from(cell.col)];
        let fail = |cell, cause| text.error_at(row(cell).at(), cause);
        let mut marks = Marks::new(options.several_ends);
        for (value, cell) in cells(size).filter_map(|cell| Some((value(cell)?, cell))) {
            marks.add(value, cell).map_err(|cause| fail(cell, cause))?;
        }
        if options.content == Content::Walls {
            let is_wall = |cell| value(cell) == Some(Value::Wall);
            return Ok(marks.on(Grid::Walls(WallGrid::from_fn(size, is_wall))));
        }
        let mut amounts = HeightGrid::flat(size);
        for cell in cells(size) {
            let amount = options.amount(value(cell).unwrap_or(Value::Wall));
            amounts.set(cell, amount.map_err(|cause| fail(cell, cause))?);
        }
        Ok(marks.on(Grid::Heights(amounts)))
    }
}
