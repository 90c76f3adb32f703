//! Starts and goals: which count, and those that are off the map or cannot be entered.

use anyhow::{Error, Result, anyhow, bail, ensure};
use gridhop_core::Cell;

use super::footprint::RobotFootprint;
use super::options::{End, RouteOptions};
use super::route_query::RouteQuery;
use super::sides::{cross_over, is_on_other_side};
use crate::map::{Grid, Map, MapFile, MarkedEnds, Obstacle, Point, Units, cells};

/// The options that place a route on a map: its ends, and the room that it needs.
#[derive(Default)]
pub struct Placement {
    pub from: Vec<Point>,
    pub to: Vec<Point>,
    pub robot: Option<RobotFootprint>,
    /// Whether the query has no goal unless one is given or marked, as for `--field` alone.
    pub needs_no_goal: bool,
}

/// The starts and the goals of a query.
pub struct Ends {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    patches: [bool; 2],
}

impl Ends {
    pub fn query<'a>(&'a self, map: &'a Map, options: RouteOptions) -> RouteQuery<'a> {
        let Self { starts, goals, patches } = self;
        RouteQuery { map, options, starts, goals, patches: *patches }
    }
}

/// Makes the map ready for one query, and returns its ends. An end that cannot be entered is an
/// error, because moving it would answer a query that the user did not make.
pub fn prepare(file: &mut MapFile, options: RouteOptions, placement: &Placement) -> Result<Ends> {
    let MapFile { map, marks, notes, .. } = file;
    ensure!(
        options.heading.is_none_or(|heading| map.units.heading_on_grid(heading).is_some()),
        "--heading cannot be used with this map under --world: its yaw is not a multiple of a \
         quarter turn, so no move goes due north, east, south or west"
    );
    let starts = EndList::find(map, End::Start, &placement.from, marks, Some(Cell::new(0, 0)));
    let corner = (!placement.needs_no_goal).then(|| map.grid.size().last_cell());
    let goals = EndList::find(map, End::Goal, &placement.to, marks, corner);
    let [starts, goals] = both(starts, goals)?;
    if is_on_other_side(map, &starts.cells, &goals.cells) {
        cross_over(map);
    }
    placement.robot.map_or(Ok(()), |robot| robot.inflate_walls(map, notes))?;
    ensure!(
        starts.cells.iter().all(|&start| map.obstacle(start) != Some(Obstacle::Land)),
        "some starts are on land and some on water, and no move joins the two: use a separate query for each kind"
    );
    let patches = [starts.is_patch, goals.is_patch];
    let [starts, goals] = both(starts.checked(map, options), goals.checked(map, options))?;
    if let Some(robot) = placement.robot {
        notes.extend(robot.finish(map, options, starts.iter().copied()));
    }
    Ok(Ends { starts, goals, patches })
}

/// Checks the one cell of `--from` or `--to`.
pub fn given_end(map: &Map, options: RouteOptions, end: End, point: Point) -> Result<Cell> {
    Ok(EndList::find(map, end, &[point], &MarkedEnds::default(), None)?.checked(map, options)?[0])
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
struct EndList<'a> {
    end: End,
    /// What the flag gave for each cell, if it did.
    given: &'a [Point],
    is_marked: bool,
    is_patch: bool,
    cells: Vec<Cell>,
}

impl<'a> EndList<'a> {
    /// The `given` ones, or else the marked ones, or else the `corner`.
    fn find(
        map: &Map,
        end: End,
        given: &'a [Point],
        marks: &MarkedEnds,
        corner: Option<Cell>,
    ) -> Result<Self> {
        let marked = &if end == End::Start { &marks.starts } else { &marks.goals }[..];
        let locate = |&point| {
            map.units.cell(point, map.grid.size()).ok_or_else(|| off_map(map, flag(end), point))
        };
        let cells = match (given, marked, &marks.why_no_default) {
            ([], [], Some(cause)) if corner.is_some() => {
                bail!("{cause}: give the ends with --from and --to")
            }
            ([], [], _) => corner.into_iter().collect(),
            ([], _, _) => marked.into(),
            _ => given.iter().map(locate).collect::<Result<_>>()?,
        };
        let is_marked = given.is_empty() && !marked.is_empty();
        Ok(Self { end, given, is_marked, is_patch: is_marked && marks.are_patches, cells })
    }

    fn checked(mut self, map: &Map, options: RouteOptions) -> Result<Vec<Cell>> {
        let is_free = |cell: &Cell| !options.shuts(map, End::Goal, *cell);
        if self.is_patch && self.cells.iter().any(is_free) {
            self.cells.retain(is_free);
        }
        let is_refused = |&cell: &Cell| options.refuses(map, self.end, cell);
        let Some(nth) = self.cells.iter().position(is_refused) else { return Ok(self.cells) };
        let (flag, cell) = (flag(self.end), self.cells[nth]);
        let obstacle = match map.obstacle(cell) {
            Some(Obstacle::NearWall) if self.end == End::Start => {
                "is within --radius of a wall, with no room to back away"
            }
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

fn flag(end: End) -> &'static str {
    if end == End::Start { "--from" } else { "--to" }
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
            anyhow!(
                "{flag} {point} is not a row and a column: for metres on a ROS map, add --world"
            )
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
        // A radius blocks cells by Euclidean distance, so the way out is measured by that distance
        // too.
        if has_radius { rows * rows + cols * cols } else { rows + cols }
    })
}
