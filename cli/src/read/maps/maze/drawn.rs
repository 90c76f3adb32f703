//! A maze drawn in text. The core parses the drawing, and this finds it among titles and captions.

use anyhow::{Context, Result, ensure};
use gridhop_core::judge::Position;
use gridhop_core::rules::Maze;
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

pub fn read(all: &[Line]) -> Result<MapFile> {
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
    let mut file = parse(lines)?;
    if let skipped @ 1.. = all.len() - lines.len() {
        let skipped = counted(skipped, "line");
        file.notes
            .push(format!("skipped {skipped} of text: the maze has {}", file.map.grid.size()));
    }
    Ok(file)
}

fn parse(lines: &[Line]) -> Result<MapFile> {
    let (mut parser, mut sides) = (Parser::new(), Vec::new());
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
                    Event::Side { cell, side, is_wall } => {
                        ensure!(
                            cell.col < MAX_MAZE_SIDE,
                            "the limit for a maze is {MAX_MAZE_SIDE} columns"
                        );
                        let index = parser.index(cell);
                        sides.resize(sides.len().max(index + 1), 0);
                        sides[index] |= if is_wall { side } else { 0 };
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
    let mut file = MapFile::from(MazeWalls(on_both_sides(size, &sides)));
    (file.marks.starts, file.marks.goals) = (starts, goals);
    Ok(file)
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
