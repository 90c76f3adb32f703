//! Mazes that list the walls of each cell: mms's `.num`, and the binary `.maz`.
//!
//! Both count x from the left and y from the bottom, and give north, east, south and west in the
//! order of the core's own bits.

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

use crate::map::{Layer, MAX_MAZE_SIDE, MazeWalls, cells};
use crate::read::input::{Text, is_space};

/// x, y, and the bits of the walls.
type Entry = (u16, u16, u8);

/// A byte for each cell of 16×16 or 32×32, many of which no text has.
pub fn is_binary(file: &[u8]) -> bool {
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    matches!(file.len(), 256 | 1024) && file.iter().filter(is_control).count() > 16
}

pub fn binary(file: &[u8]) -> Result<MazeWalls> {
    let side = file.len().isqrt() as u16;
    let entries = (0..).zip(file).map(|(nth, byte)| (nth / side, nth % side, byte & 0x0f));
    let layout = "a binary maze must be stored by columns, with north 1, east 2, south 4, west 8";
    let maze_walls = maze_walls(&entries.collect::<Vec<_>>()).context(layout)?;
    ensure!(maze_walls.gaps() == 0, "{layout}: the outer wall is open");
    Ok(maze_walls)
}

/// A line `X Y N E S W`.
pub fn entry(line: &str) -> Option<Entry> {
    let words = line.split(is_space).filter(|word| !word.is_empty());
    let numbers: Vec<u16> = words.take(7).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, north @ ..2, east @ ..2, south @ ..2, west @ ..2] = numbers[..] else { return None };
    Some((x, y, (north | east << 1 | south << 2 | west << 3) as u8))
}

/// Whether the first lines of a text are those of a `.num`, and not merely rows of six walls.
pub fn is_numbered(lines: &[&str]) -> bool {
    let entries: Option<Vec<_>> = lines.iter().map(|line| entry(line)).collect();
    entries.is_some_and(|entries| {
        entries.iter().any(|&(x, y, _)| x.max(y) > 1)
            || maze_walls(&entries)
                .is_ok_and(|maze_walls| entries.len() > 1 && maze_walls.gaps() == 0)
    })
}

pub fn numbered(mut text: Text) -> Result<MazeWalls> {
    let mut entries = Vec::new();
    while let Some(line) = text.line()? {
        let cause = "expected `X Y N E S W`: a cell, and 1 or 0 for a wall on each side";
        let entry @ (x, y, _) = entry(&line.text).ok_or_else(|| line.error(&line.text, cause))?;
        if x.max(y) >= MAX_MAZE_SIDE || entries.len() == usize::from(MAX_MAZE_SIDE).pow(2) {
            let cause = format!("the limit for a maze is {MAX_MAZE_SIDE} rows and columns");
            return Err(line.error(&line.text, cause));
        }
        entries.push(entry);
    }
    maze_walls(&entries)
}

fn maze_walls(entries: &[Entry]) -> Result<MazeWalls> {
    let (cols, rows) =
        entries.iter().fold((1, 1), |(cols, rows), &(x, y, _)| (cols.max(x + 1), rows.max(y + 1)));
    let size = Size { rows, cols };
    let name = |cell: Cell| format!("x {}, y {}", cell.col, rows - 1 - cell.row);
    let mut listed = Layer::filled(size, None);
    for &(x, y, sides) in entries {
        let cell = Cell::new(rows - 1 - y, x);
        ensure!(listed[cell].replace(sides).is_none(), "the cell {} is given twice", name(cell));
    }
    if let Some(cell) = cells(size).find(|&cell| listed[cell].is_none()) {
        bail!("the cell {} is missing: is the maze cut short?", name(cell));
    }
    let sides = Layer::from_fn(size, |cell| listed[cell].unwrap_or_default());
    for cell @ Cell { row, col } in cells(size) {
        let right = (Cell::new(row, col + 1), Maze::EAST, Maze::WEST);
        for (other, out, back) in [right, (Cell::new(row + 1, col), Maze::SOUTH, Maze::NORTH)] {
            ensure!(
                !size.contains(other) || (sides[cell] & out == 0) == (sides[other] & back == 0),
                "the cells {} and {} disagree on the wall between them",
                name(cell),
                name(other)
            );
        }
    }
    Ok(MazeWalls(sides))
}
