//! A maze drawn in text. The core parses the drawing, and this finds it among titles and captions.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use gridhop_core::judge::Position;
use gridhop_core::rules::{Maze, Unseen};
use gridhop_core::typed::maze::{Event, Parser, is_post};
use gridhop_core::{Cell, Size};

use crate::map::{Layer, MAX_ENDS, MAX_MAZE_SIDE, MapFile, MazeWalls};
use crate::read::input::{Line, error_at, is_space};
use crate::system::wording::counted;

pub fn is_posts(line: &str) -> bool {
    let text = line.trim_matches(is_space);
    text.starts_with(is_post)
        && text.contains('-')
        && text.chars().filter(|&c| is_post(c)).count() > 1
        && !text.contains(|c: char| c.is_alphanumeric() && !is_post(c) || c == ',')
}

fn is_drawing(line: &Line) -> bool {
    is_posts(&line.text)
        || line.trimmed().starts_with('|')
        || line.text.chars().all(|c| is_space(c) || "|.+oOSsGgEe".contains(c))
}

pub fn read(all: &[Line], unseen: Unseen) -> Result<MapFile> {
    let no_maze = "the file holds no maze, which begins with a line such as `o---o---o`";
    let top = all.iter().position(|line| is_posts(&line.text)).context(no_maze)?;
    if let Some(line) = all[..top].iter().find(|line| line.trimmed().starts_with('|')) {
        return Err(line.error(line.trimmed(), "these cells have no line of posts above them"));
    }
    let lines = &all[top..=all.iter().rposition(is_drawing).unwrap_or(top)];
    ensure!(
        lines.len() / 2 <= MAX_MAZE_SIDE.into(),
        "the limit for a maze is {MAX_MAZE_SIDE} rows"
    );
    let mut file = parse(lines, unseen)?;
    if let skipped @ 1.. = all.len() - lines.len() {
        let skipped = counted(skipped, "line");
        file.notes
            .push(format!("skipped {skipped} of text: the maze has {}", file.map.grid.size()));
    }
    Ok(file)
}

fn parse(lines: &[Line], unseen: Unseen) -> Result<MapFile> {
    let (mut parser, mut sides, mut unseen_sides) = (Parser::new(), Vec::new(), BTreeSet::new());
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for line in lines {
        if !is_drawing(line) && !line.text.contains(['|', '-']) {
            return Err(line.error(&line.text, "the maze goes on after a line of text"));
        }
        for mut unread in [line.text.as_bytes(), b"\n"] {
            while let Some(event) = parser.push(&mut unread).map_err(|error| {
                let at = Position { column: error.at.column, ..line.at };
                error_at(at, Some(&line.text), error.cause)
            })? {
                match event {
                    Event::Side { cell, side, .. } | Event::UnseenSide { cell, side } => {
                        ensure!(
                            cell.col < MAX_MAZE_SIDE,
                            "the limit for a maze is {MAX_MAZE_SIDE} columns"
                        );
                        let index = parser.index(cell);
                        sides.resize(sides.len().max(index + 1), 0);
                        match event {
                            Event::Side { is_wall, .. } => {
                                sides[index] |= if is_wall { side } else { 0 }
                            }
                            _ => _ = unseen_sides.insert((cell, side)),
                        }
                    }
                    Event::Start(cell) => starts.push(cell),
                    Event::Goal(cell) => goals.push(cell),
                    Event::BlankLine => {}
                }
            }
        }
    }
    let size = parser.finish().map_err(anyhow::Error::msg)?;
    ensure!(starts.len().max(goals.len()) <= MAX_ENDS, "the limit is {MAX_ENDS} starts or goals");
    let inner_sides = fill_unseen(size, &mut sides, &unseen_sides, unseen);
    let mut file = MapFile::from(MazeWalls(on_both_sides(size, &sides)));
    if inner_sides > 0 {
        let walls = counted(inner_sides, "unknown wall");
        file.notes.push(match unseen {
            Unseen::Shut => format!(
                "took {walls} as shut, so the route is safe; --unseen open gives the best route \
                 that may exist"
            ),
            Unseen::Open => format!("took {walls} as open, so the route may run into a wall"),
        });
    }
    (file.marks.starts, file.marks.goals) = (starts, goals);
    Ok(file)
}

/// Builds the walls that `unseen` calls for, and counts the unseen sides between cells. One on the maze's
/// edge is always a wall.
fn fill_unseen(
    size: Size,
    sides: &mut [u8],
    places: &BTreeSet<(Cell, u8)>,
    unseen: Unseen,
) -> usize {
    let (last, mut inner_sides) = (size.last_cell(), 0);
    for &(cell, side) in places {
        let is_inner =
            side == Maze::SOUTH && cell.row < last.row || side == Maze::EAST && cell.col < last.col;
        inner_sides += usize::from(is_inner);
        if !is_inner || unseen == Unseen::Shut {
            sides[size.index(cell)] |= side;
        }
    }
    inner_sides
}

/// The parser gives an inner wall only to the cell north or west of it. This adds it to the other.
fn on_both_sides(size: Size, sides: &[u8]) -> Layer<u8> {
    let has = |row, col, side| sides[size.index(Cell::new(row, col))] & side != 0;
    Layer::from_fn(size, |cell @ Cell { row, col }| {
        let north = if row > 0 && has(row - 1, col, Maze::SOUTH) { Maze::NORTH } else { 0 };
        let west = if col > 0 && has(row, col - 1, Maze::EAST) { Maze::WEST } else { 0 };
        sides[size.index(cell)] | north | west
    })
}
