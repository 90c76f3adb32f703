//! The core's oracles for jump and climb, and their answers to the command's cases.

#[path = "../../core/tests/library/oracle.rs"]
mod tables;

use gridhop::judge::Case;
use gridhop::map::Grid;

pub use self::tables::{climb_table, jump_table, table};

/// The fewest moves to the case's goal.
pub fn moves(case: &Case) -> Option<u32> {
    table(case)[case.grid.size().index(case.query.to)]
}

/// The line that the judge expects, with its line end.
pub fn judge_line(case: &Case) -> String {
    match (&case.grid, moves(case)) {
        (Grid::Walls(_), moves) => format!("{}\n", moves.map_or(-1, i64::from)),
        (Grid::Heights(_), Some(_)) => "잘했어!!\n".into(),
        (Grid::Heights(_), None) => "인성 문제있어??\n".into(),
    }
}
