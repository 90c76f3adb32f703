//! The thin walls of a maze.

use std::io::{self, Write};

use gridhop_core::Size;

use super::palette::BLOCKED;
use crate::map::MazeWalls;

/// One stroke for each straight stretch of wall.
pub fn write(
    out: &mut dyn Write,
    maze_walls: &MazeWalls,
    size: Size,
    width: f64,
) -> io::Result<()> {
    let pen = format!(r#"stroke="{BLOCKED}" stroke-width="{width:.3}" stroke-linecap="square""#);
    write!(out, r#"<path id="walls" transform="translate(-.5 -.5)" {pen} d=""#)?;
    for row in 0..=size.rows {
        for (col, len) in stretches(size.cols, |col| maze_walls.is_above(row, col)) {
            write!(out, "M{col} {row}h{len}")?;
        }
    }
    for col in 0..=size.cols {
        for (row, len) in stretches(size.rows, |row| maze_walls.is_left_of(row, col)) {
            write!(out, "M{col} {row}v{len}")?;
        }
    }
    writeln!(out, r#""/>"#)
}

/// The start and the length of each unbroken stretch of wall.
fn stretches(len: u16, is_wall: impl Fn(u16) -> bool) -> Vec<(u16, usize)> {
    let walls: Vec<_> = (0..len).filter(|&at| is_wall(at)).collect();
    walls.chunk_by(|at, next| at + 1 == *next).map(|run| (run[0], run.len())).collect()
}
