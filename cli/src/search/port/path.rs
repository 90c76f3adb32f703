//! A query of `path`, in the words of the serial protocol.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use gridhop_core::rules::{Ground, MAX_COST, Movement, STRAIGHT};
use gridhop_core::{Cell, Size};

use super::Info;
use crate::map::{Map, MazeWalls};
use crate::query::{RouteQuery, Task};
use crate::route::Route;
use crate::search::Found;

pub struct Request<'a> {
    query: RouteQuery<'a>,
    /// What follows `path` on its line.
    pub words: String,
}

impl<'a> Request<'a> {
    /// Refuses what the board of `info` cannot take, at any size.
    pub fn new(query: RouteQuery<'a>, info: &Info) -> Result<Self> {
        let (RouteQuery { map, options, starts, goals, .. }, board) = (query, info.board());
        let most_ends = info.number("path-ends")?;
        for (ends, flag, noun) in [(starts, "--from", "starts"), (goals, "--to", "goals")] {
            ensure!(
                ends.len() <= most_ends,
                "the map has {} {noun}, but the limit of {board} is {most_ends}: choose with {flag}",
                ends.len()
            );
        }
        ensure!(
            map.clearance_for_moves().is_none(),
            "--radius cannot be used with --port where a route cuts corners or backs away from a wall: \
             a board knows only which cells are shut"
        );
        let mut words = String::from(match options.task {
            _ if map.maze_walls.is_some() => "maze",
            Task::Path(Movement::Eight) => "eight",
            Task::Path(Movement::CutCorners) => "cut-corners",
            Task::Path(Movement::King) => "king",
            Task::Path(Movement::Knight) => "knight",
            _ => "four",
        });
        if let Some(costs) = &map.costs {
            let limit = info.number("path-cost")?;
            let range = costs.ground().map(|ground| ground.entry_costs().into_inner());
            let (least, most) = range.filter(|it| usize::from(it.1) <= limit).with_context(|| {
                format!(
                    "these --costs cannot be used with --port: {board} takes whole numbers up to \
                     {limit}, or decimals with no more digits than that"
                )
            })?;
            write!(words, " costs {least}..{most}")?;
        }
        if options.quarter_turn(map) > 0.0 {
            let (quarter_turn, step) = turn_as_fraction(query).context(
                "this --turn-cost cannot be used with --port: a board takes a small multiple or a \
                 simple fraction of a step",
            )?;
            write!(words, " turn {quarter_turn}/{step}")?;
            query.heading().iter().try_for_each(|heading| write!(words, " heading {heading}"))?;
        }
        Ok(Self { query, words })
    }

    /// `limits` is the reply to `info path` with these words.
    pub fn check_size(&self, board: &str, limits: &Info) -> Result<()> {
        let (side, most) = (limits.number("path-side")?, limits.number("path-cells")?);
        ensure!(
            most > 0,
            "this --turn-cost cannot be used with --port: with the map's costs, it is too great or \
             too fine for {board}"
        );
        let size = self.size();
        ensure!(
            usize::from(size.rows.max(size.cols)) <= side && size.area() <= most,
            "the map of {size} is too large for {board}: \
             its limit for such moves and costs is {most} cells and {side} a side"
        );
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.query.map.grid.size()
    }

    /// The ends, the map and the empty line.
    pub fn text(&self) -> String {
        let RouteQuery { map, starts, goals, .. } = self.query;
        let starts = starts.iter().map(|cell| format!("from {cell}\n"));
        let ends: String = starts.chain(goals.iter().map(|cell| format!("to {cell}\n"))).collect();
        ends + &map.maze_walls.as_ref().map_or_else(|| grid(map), maze) + "\n"
    }

    /// The route through `cells` with its true cost, or `None` if they are not a route on this map.
    pub fn priced(&self, cells: &[Cell]) -> Option<Found> {
        let RouteQuery { map, starts, goals, .. } = self.query;
        let (start, rest) = cells.split_first()?;
        let is_route = starts.contains(start)
            && goals.contains(cells.last()?)
            && rest.iter().all(|&cell| self.size().contains(cell) && !map.grid.is_blocked(cell))
            && cells.array_windows().all(|&[from, to]| Route::is_in_reach(from, to));
        is_route.then(|| Found::priced(self.query, *start, Some(rest.iter().copied())))
    }
}

/// What a quarter turn and a step cost, in the least whole numbers that a board's rules can have.
fn turn_as_fraction(RouteQuery { map, options, .. }: RouteQuery) -> Option<(u32, u32)> {
    let step = if options.has_long_diagonals() { STRAIGHT } else { 1 };
    // With diagonals, an eighth of a circle must be whole too.
    let parts = if options.task == Task::Path(Movement::Four) { 1 } else { 2 };
    (1..=10_000).map(|times| times * step).find_map(|step| {
        let part = options.quarter_turn(map) * f64::from(step) / f64::from(parts);
        // 0.15 / 0.05 is 2.999...
        let is_whole = (part - part.round()).abs() < part * 1e-12;
        let quarter_turn = (part.round() as u32).saturating_mul(parts);
        (is_whole && quarter_turn <= MAX_COST).then_some((quarter_turn, step))
    })
}

fn grid(map: &Map) -> String {
    let Size { rows, cols } = map.grid.size();
    let gap = if map.costs.as_ref().is_some_and(|costs| costs.most > 9.0) { " " } else { "" };
    let symbol = |cell| match &map.costs {
        _ if map.grid.is_blocked(cell) => "#".into(),
        Some(costs) => costs.of(cell).to_string(),
        None => ".".into(),
    };
    let row = |row| (0..cols).map(|col| symbol(Cell::new(row, col))).collect::<Vec<_>>().join(gap);
    (0..rows).map(|nth| row(nth) + "\n").collect()
}

/// Its outer wall is closed, which changes no route.
fn maze(maze_walls: &MazeWalls) -> String {
    let (Size { rows, cols }, mut text) = (maze_walls.0.size, String::new());
    for row in 0..=rows {
        let is_above = |col| row % rows == 0 || maze_walls.is_above(row, col);
        text.extend((0..cols).map(|col| if is_above(col) { "o-" } else { "o " }));
        text += "o\n";
        if row < rows {
            let is_left_of = |col| col == 0 || maze_walls.is_left_of(row, col);
            text.extend((0..cols).map(|col| if is_left_of(col) { "| " } else { "  " }));
            text += "|\n";
        }
    }
    text
}
