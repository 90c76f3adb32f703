//! Starts and goals: which count, and those that are off the map or cannot be entered.

use anyhow::{Result, anyhow, bail};
use gridhop_core::Cell;
use gridhop_core::judge::WalledEnd;
use gridhop_core::map::Walls;

use crate::case::{Case, Grid, WallGrid, cells};
use crate::maps::{Content, Map};
use crate::report;
use crate::units::{Point, Units};

/// A map, as a place for ends.
pub struct Site<'a> {
    grid: &'a Grid,
    margin: Option<&'a WallGrid>,
    units: Units,
    content: Content,
    breaks_walls: bool,
}

impl<'a> Site<'a> {
    pub fn of_case(grid: &'a Grid) -> Self {
        let content = grid.problem().into();
        Self { grid, margin: None, units: Units::Cells, content, breaks_walls: false }
    }

    pub fn of_map(map: &'a Map, content: Content, breaks_walls: bool) -> Self {
        Self {
            grid: &map.grid,
            margin: map.margin.as_ref(),
            units: map.units,
            content,
            breaks_walls,
        }
    }

    pub fn is_shut(&self, cell: Cell) -> bool {
        !self.breaks_walls && self.grid.is_blocked(cell)
    }

    /// The cells given with `flag`, or else the `marked` ones, or else the `corner`. One that is
    /// shut is an error, as moving it unasked would answer another question.
    pub fn choose(
        &self,
        flag: &str,
        given: &[Point],
        marked: &[Cell],
        corner: Cell,
    ) -> Result<Vec<Cell>> {
        if !given.is_empty() {
            return given.iter().map(|&point| self.given(flag, point)).collect();
        }
        let (what, ends) =
            if marked.is_empty() { ("corner", &[corner][..]) } else { ("mark", marked) };
        let Some(&shut) = ends.iter().find(|&&cell| self.is_shut(cell)) else {
            return Ok(ends.into());
        };
        let (place, obstacle) = (self.units.show(shut), self.obstacle(shut));
        match self.nearest_free(shut) {
            Some(free) => {
                bail!("the {what} {place} {obstacle}: try {flag} {free}, the nearest free cell")
            }
            None if self.margin.is_some() => bail!("--radius leaves no cell free"),
            None => bail!("no cell is free for {flag}"),
        }
    }

    /// Checks a cell of `--from` or `--to`.
    pub fn given(&self, flag: &str, point: Point) -> Result<Cell> {
        let cell =
            self.units.cell(point, self.grid.size()).ok_or_else(|| self.off_map(flag, point))?;
        if !self.is_shut(cell) {
            return Ok(cell);
        }
        let obstacle = self.obstacle(cell);
        let nearest = match self.nearest_free(cell) {
            Some(free) => format!("the nearest free cell is {free}"),
            None => "no cell is free".into(),
        };
        if self.is_margin(cell) {
            bail!("{flag} {point} {obstacle}: {nearest}");
        }
        bail!("{flag} {point} {obstacle}: {} ({nearest})", self.hint())
    }

    fn off_map(&self, flag: &str, point: Point) -> anyhow::Error {
        let (size, hint) = (self.grid.size(), self.hint());
        let corners = [Cell::new(size.rows - 1, 0), Cell::new(0, size.cols - 1)];
        let [low, high] = corners.map(|corner| self.units.show(corner));
        match self.units {
            Units::Metres(_) => {
                anyhow!("{flag} {point} is off the map, which goes from {low} to {high}: {hint}")
            }
            Units::Cells if point.0.fract() != 0.0 || point.1.fract() != 0.0 => {
                anyhow!("{flag} {point} is no row and column: for metres on a ROS map, add --world")
            }
            Units::Cells => anyhow!("{flag} {point} is off the map of {size}: {hint}"),
        }
    }

    fn hint(&self) -> &'static str {
        match self.units {
            Units::Cells => "the row comes first, and both count from 0",
            Units::Metres(_) => "x comes first, and both are in metres",
        }
    }

    fn is_margin(&self, cell: Cell) -> bool {
        self.margin.is_some_and(|margin| margin.is_wall(cell))
    }

    fn obstacle(&self, cell: Cell) -> &'static str {
        match self.content {
            _ if self.is_margin(cell) => "is free, but within --radius of a wall",
            Content::Heights => "has no height",
            Content::Walls | Content::Costs => "is on a wall",
        }
    }

    fn nearest_free(&self, to: Cell) -> Option<String> {
        let free = cells(self.grid.size()).filter(|&cell| !self.grid.is_blocked(cell));
        let nearest = free.min_by_key(|cell| {
            let [rows, cols] =
                [cell.row.abs_diff(to.row), cell.col.abs_diff(to.col)].map(u32::from);
            // A radius is a straight line, so what it shuts is left by one too.
            if self.margin.is_some() { rows * rows + cols * cols } else { rows + cols }
        });
        nearest.map(|cell| self.units.show(cell).to_string())
    }
}

/// Does with a judge case what the accepted solutions do, and says so.
pub fn excuse_walled(Case { grid, query }: &mut Case, place: &str) {
    let Grid::Walls(walls) = grid else { return };
    for end in WalledEnd::of(*query, &|cell| walls.is_wall(cell)) {
        if end == WalledEnd::Start {
            walls.set(query.from, false);
        }
        report::note(format_args!("{place}: {end}"));
    }
}
