//! From the values of cells, row by row, to a map. Most formats end here.

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::{Cell, MAX_SIDE, Size};

use super::options::{Content, Options};
use super::value::Value;
use crate::map::{CostList, Grid, HeightGrid, Layer, MAX_ENDS, MapFile};
use crate::system::wording::{counted, quoted};

pub const NO_GRID: &str = "the file holds no grid";

/// A number of rows or columns from a header.
pub fn side(what: &str, text: &str) -> Result<u16> {
    text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side)).with_context(|| {
        format!("{what} is {}, but must be a whole number from 1 to {MAX_SIDE}", quoted(text))
    })
}

pub struct Cells<'a> {
    options: &'a Options,
    /// Whether a cost of 0 is known to be no wall.
    pub zero_is_free: bool,
    next: Cell,
    /// The number of columns, once the first row has ended.
    cols: Option<u16>,
    walls: Vec<bool>,
    heights: Vec<i32>,
    costs: CostList,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl<'a> Cells<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (next, walls, heights, costs, starts, goals) = Default::default();
        let zero_is_free = !options.key.walls.is_empty();
        Self { options, zero_is_free, next, cols: None, walls, heights, costs, starts, goals }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) -> Result<()> {
        ensure!(self.next.row < MAX_SIDE, "the limit is {MAX_SIDE} rows");
        ensure!(self.next.col < MAX_SIDE, "the limit is {MAX_SIDE} columns");
        let amount = match value {
            Value::Wall => None,
            Value::Amount(amount) => Some(amount),
            Value::Free => Some(1.0),
            Value::Start | Value::Goal => self.mark(value).map(|()| Some(1.0))?,
        };
        match self.options.content {
            Content::Walls => self.walls.push(amount.is_none()),
            Content::Heights => {
                self.heights.push(amount.map_or(HeightGrid::NO_HEIGHT, |height| height as i32));
            }
            Content::Costs => {
                ensure!(
                    self.zero_is_free || amount != Some(0.0),
                    "a cost of 0 could be a wall or free of charge: add --walls 0, or --walls none"
                );
                self.walls.push(amount.is_none());
                self.costs.push(amount);
            }
        }
        self.next.col += 1;
        Ok(())
    }

    fn mark(&mut self, value: Value) -> Result<()> {
        let (ends, name) = match value {
            Value::Start => (&mut self.starts, "start"),
            _ => (&mut self.goals, "goal"),
        };
        if let Some(first) = ends.first().filter(|_| !self.options.several_ends) {
            bail!("a second {name}: the first is at {first}");
        }
        ensure!(ends.len() < MAX_ENDS, "the limit is {MAX_ENDS} {name}s");
        ends.push(self.next);
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<()> {
        let Cell { row, col } = self.next;
        let (first, found) = (*self.cols.get_or_insert(col), counted(col.into(), "cell"));
        ensure!(col > 0, "this row has no cells");
        ensure!(col == first, "this row has {found}, but the first has {first}");
        self.next = Cell::new(row + 1, 0);
        Ok(())
    }

    pub fn finish(self) -> Result<MapFile> {
        let size = Size { rows: self.next.row, cols: self.cols.context(NO_GRID)? };
        if self.options.content == Content::Heights {
            return Ok(Grid::Heights(HeightGrid(Layer { size, cells: self.heights })).into());
        }
        let walls = Layer { size, cells: self.walls };
        let costs = (self.options.content == Content::Costs)
            .then(|| self.costs.finish(&walls, self.options.scale.unwrap_or(1.0)));
        let mut file = MapFile::from(Grid::Walls(walls));
        (file.map.costs, file.marks.starts, file.marks.goals) = (costs, self.starts, self.goals);
        Ok(file)
    }
}
