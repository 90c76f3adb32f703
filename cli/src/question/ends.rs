//! Starts and goals: which count, and those that are off the map or cannot be entered.

use anyhow::{Error, Result, anyhow, bail, ensure};
use gridhop_core::Cell;

use super::radius::keep_clear;
use super::rules::Rules;
use super::sides::{cross_over, is_on_other_side};
use crate::case::{Grid, Map, Obstacle, Point, Units, cells};

/// What the command line says about the place of a route.
#[derive(Default)]
pub struct Asked {
    pub from: Vec<Point>,
    pub to: Vec<Point>,
    pub radius: Option<f64>,
}

/// Makes `map` ready for one question, and gives the starts and the goals. An end that is shut is
/// an error, as moving it unasked would answer another question.
pub fn settle(map: &mut Map, rules: Rules, asked: &Asked) -> Result<[Vec<Cell>; 2]> {
    let starts = Ends::find(map, "--from", &asked.from, &map.starts, Cell::new(0, 0));
    let goals = Ends::find(map, "--to", &asked.to, &map.goals, map.grid.size().last_cell());
    let [starts, goals] = both(starts, goals)?;
    if is_on_other_side(map, &starts.cells, &goals.cells) {
        cross_over(map);
    }
    if let Some(radius) = asked.radius {
        keep_clear(map, radius);
    }
    ensure!(
        starts.cells.iter().all(|&start| map.obstacle(start) != Some(Obstacle::Land)),
        "some starts are on land and some on water, and no move joins the two: ask for each apart"
    );
    both(starts.checked(map, rules), goals.checked(map, rules))
}

/// Checks the one cell of `--from` or `--to`.
pub fn given_end(map: &Map, rules: Rules, flag: &'static str, point: Point) -> Result<Cell> {
    Ok(Ends::find(map, flag, &[point], &[], Cell::default())?.checked(map, rules)?[0])
}

fn both<T>(first: Result<T>, second: Result<T>) -> Result<[T; 2]> {
    match (first, second) {
        (Err(first), Err(second)) if first.to_string() != second.to_string() => {
            bail!("{first}; {second}")
        }
        (first, second) => Ok([first?, second?]),
    }
}

/// The starts, or the goals.
struct Ends<'a> {
    flag: &'static str,
    /// What the flag gave for each cell, if it did.
    given: &'a [Point],
    is_marked: bool,
    cells: Vec<Cell>,
}

impl<'a> Ends<'a> {
    /// The `given` ones, or else the `marked` ones, or else the `corner`.
    fn find(
        map: &Map,
        flag: &'static str,
        given: &'a [Point],
        marked: &[Cell],
        corner: Cell,
    ) -> Result<Self> {
        let locate = |&point| {
            map.units.cell(point, map.grid.size()).ok_or_else(|| off_map(map, flag, point))
        };
        let cells = match (given, marked, &map.needs_ends) {
            ([], [], Some(cause)) => bail!("{cause}: give the ends with --from and --to"),
            ([], [], None) => vec![corner],
            ([], _, _) => marked.into(),
            _ => given.iter().map(locate).collect::<Result<_>>()?,
        };
        Ok(Self { flag, given, is_marked: given.is_empty() && !marked.is_empty(), cells })
    }

    fn checked(mut self, map: &Map, rules: Rules) -> Result<Vec<Cell>> {
        let is_shut = |&cell: &Cell| rules.refuses(map, cell);
        if self.is_marked && map.has_wide_ends && !self.cells.iter().all(is_shut) {
            self.cells.retain(|cell| !is_shut(cell));
        }
        let Some(nth) = self.cells.iter().position(is_shut) else { return Ok(self.cells) };
        let (flag, cell) = (self.flag, self.cells[nth]);
        let obstacle = match map.obstacle(cell) {
            Some(Obstacle::NearWall) => "is free, but within --radius of a wall",
            Some(Obstacle::Unknown) => "is in unknown space",
            Some(Obstacle::NearlyOccupied) => "is 99% occupied",
            _ if matches!(map.grid, Grid::Heights(_)) => "has no height",
            _ => "is on a wall",
        };
        let has_radius = map.has(|obstacle| obstacle == Obstacle::NearWall);
        let free = nearest_free(map, cell, has_radius).map(|free| map.units.show(free));
        Err(match (self.given.get(nth), free) {
            (_, None) if has_radius => anyhow!("--radius leaves no cell free"),
            (_, None) => anyhow!("no cell is free for {flag}"),
            (Some(point), Some(free)) if map.obstacle(cell) == Some(Obstacle::NearWall) => {
                anyhow!("{flag} {point} {obstacle}: the nearest free cell is {free}")
            }
            (Some(point), Some(free)) => {
                let hint = order(map.units);
                anyhow!("{flag} {point} {obstacle}: {hint} (the nearest free cell is {free})")
            }
            (None, Some(free)) => {
                let what = if self.is_marked { "mark" } else { "corner" };
                let place = map.units.show(cell);
                anyhow!("the {what} {place} {obstacle}: try {flag} {free}, the nearest free cell")
            }
        })
    }
}

fn off_map(map: &Map, flag: &str, point: Point) -> Error {
    let (size, hint) = (map.grid.size(), order(map.units));
    let corners = [Cell::new(size.rows - 1, 0), Cell::new(0, size.cols - 1)];
    let [low, high] = corners.map(|corner| map.units.show(corner));
    match map.units {
        Units::Metres(_) => {
            anyhow!("{flag} {point} is off the map, which goes from {low} to {high}: {hint}")
        }
        Units::Cells if point.0.fract() != 0.0 || point.1.fract() != 0.0 => {
            anyhow!("{flag} {point} is no row and column: for metres on a ROS map, add --world")
        }
        Units::Cells => anyhow!("{flag} {point} is off the map of {size}: {hint}"),
    }
}

fn order(units: Units) -> &'static str {
    match units {
        Units::Cells => "the row comes first, and both count from 0",
        Units::Metres(_) => "x comes first, and both are in metres",
    }
}

fn nearest_free(map: &Map, to: Cell, has_radius: bool) -> Option<Cell> {
    cells(map.grid.size()).filter(|&cell| !map.grid.is_blocked(cell)).min_by_key(|cell| {
        let [rows, cols] = [cell.row.abs_diff(to.row), cell.col.abs_diff(to.col)].map(u32::from);
        // A radius is a straight line, so what it shuts is left by one too.
        if has_radius { rows * rows + cols * cols } else { rows + cols }
    })
}
