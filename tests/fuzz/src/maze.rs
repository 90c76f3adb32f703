//! Micromouse mazes: drawn, numbered and binary. The two cells beside a wall agree about it.

use gridhop::map::{MapFile, cells};
use gridhop::read::maps::{Content, Format, Options};
use gridhop_core::Cell;
use gridhop_core::rules::Rules;

use super::readers::check_map;

pub fn check(bytes: &[u8]) -> bool {
    let Some(MapFile { map, marks, .. }) =
        check_map(bytes, Some(Format::Maze), &Options::new(Content::Walls))
    else {
        return false;
    };
    assert!(marks.why_no_default.is_some() || !marks.starts.is_empty() && !marks.goals.is_empty());
    let walls = map.maze_walls.unwrap();
    let is_shut = |from, to| walls.rules().cost(from, to).is_none();
    for cell @ Cell { row, col } in cells(map.grid.size()) {
        assert!(row == 0 || walls.is_above(row, col) == is_shut(Cell::new(row - 1, col), cell));
        assert!(col == 0 || walls.is_left_of(row, col) == is_shut(Cell::new(row, col - 1), cell));
    }
    true
}
