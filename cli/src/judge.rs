//! The cases of an online judge, their answers, and their text.

use std::borrow::Borrow;
use std::io::{self, Write};

use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Move, Query};

use crate::map::{Grid, HeightGrid, WallGrid, cells};

/// A grid and one query on it, as the judge puts them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub grid: Grid,
    pub query: Query,
}

/// The answer to a [`Case`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// `None` if the goal cannot be reached.
    pub moves: Option<u32>,
    /// `None` too if the route was not asked for.
    pub route: Option<Vec<Move>>,
}

/// Writes cases of one problem as the judge does. Climb cases share one T.
///
/// The text has no place for a jump case's ends, nor for negative or missing heights.
pub fn write_cases(
    out: &mut dyn Write,
    cases: impl IntoIterator<Item: Borrow<Case>, IntoIter: ExactSizeIterator>,
) -> io::Result<()> {
    let cases = cases.into_iter();
    let count = cases.len();
    cases.enumerate().try_for_each(|(nth, case)| match case.borrow() {
        Case { grid: Grid::Walls(walls), query } => write_jump(out, walls, *query),
        Case { grid: Grid::Heights(heights), query } => {
            if nth == 0 {
                writeln!(out, "{count}")?;
            }
            write_climb(out, heights, *query)
        }
    })
}

fn write_jump(out: &mut dyn Write, walls: &WallGrid, query: Query) -> io::Result<()> {
    let size = walls.size();
    writeln!(out, "{}\n{} {}", query.budget, size.cols, size.rows)?;
    for row in 0..size.rows {
        let digit = |col| b'0' + u8::from(walls.is_wall(Cell::new(row, col)));
        let after = |col| if col + 1 < size.cols { b' ' } else { b'\n' };
        out.write_all(
            &(0..size.cols).flat_map(|col| [digit(col), after(col)]).collect::<Vec<_>>(),
        )?;
    }
    Ok(())
}

fn write_climb(out: &mut dyn Write, heights: &HeightGrid, query: Query) -> io::Result<()> {
    let size = heights.size();
    let obstacles = || {
        cells(size)
            .filter_map(|cell| Some((cell, heights.height(cell).filter(|&height| height != 0)?)))
    };
    let from_1 = |cell: Cell| format!("{} {}", cell.row + 1, cell.col + 1);
    let (count, from, to) = (obstacles().count(), from_1(query.from), from_1(query.to));
    writeln!(out, "{} {} {count} {} {from} {to}", size.rows, size.cols, query.budget)?;
    obstacles().try_for_each(|(cell, height)| writeln!(out, "{} {height}", from_1(cell)))
}
