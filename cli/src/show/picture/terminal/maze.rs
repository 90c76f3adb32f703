//! A maze in characters, with its walls as lines between the cells.

use std::io::{self, Write};

use gridhop_core::{Cell, Size};

use super::glyph::{Glyph, WALL};
use crate::map::MazeWalls;

/// A post, by the walls that meet there: 1 up, 2 right, 4 down and 8 left.
const POSTS: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// The columns that a maze needs, with `room` for characters between two posts.
pub fn width(size: Size, room: usize) -> usize {
    usize::from(size.cols) * (room + 1) + 1
}

/// The characters between two posts with which a maze fits `columns`, if it does.
pub fn room(size: Size, columns: u16) -> Option<usize> {
    [3, 1].into_iter().find(|&room| width(size, room) <= columns.into())
}

pub fn draw(
    out: &mut dyn Write,
    maze_walls: &MazeWalls,
    Size { rows, cols }: Size,
    room: usize,
    glyph: impl Fn(Cell) -> Glyph,
) -> io::Result<()> {
    let is_across = |row, col| col < cols && maze_walls.is_above(row, col);
    let is_upright = |row, col| row < rows && maze_walls.is_left_of(row, col);
    let padding = " ".repeat(room / 2);
    for row in 0..=rows {
        let mut line = String::new();
        for col in 0..=cols {
            let up = row > 0 && is_upright(row - 1, col);
            let left = col > 0 && is_across(row, col - 1);
            let arms = [left, is_upright(row, col), is_across(row, col), up];
            line.push(POSTS[arms.iter().fold(0, |bits, &arm| bits << 1 | usize::from(arm))]);
            line += &if is_across(row, col) { "─" } else { " " }.repeat(room);
        }
        writeln!(out, "{WALL}{}{WALL:#}", line.trim_end())?;
        if row == rows {
            break;
        }
        for col in 0..=cols {
            write!(out, "{WALL}{}{WALL:#}", if is_upright(row, col) { '│' } else { ' ' })?;
            if col < cols {
                let Glyph(style, chars) = glyph(Cell::new(row, col));
                let text: String = chars.iter().take(room).collect();
                write!(out, "{style}{padding}{text}{style:#}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
