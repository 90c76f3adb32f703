use gridhop_core::map::Walls;
use gridhop_core::{Cell, Size};

use super::Dice;
use crate::map::WallGrid;

/// A depth-first maze whose rooms are the cells with an even row and column.
pub fn carve(size: Size, dice: &mut Dice) -> WallGrid {
    let mut maze = WallGrid::from_fn(size, |cell| cell != Cell::new(0, 0));
    let mut trail = vec![Cell::new(0, 0)];
    let mut closed_rooms = Vec::new();
    while let Some(&Cell { row, col }) = trail.last() {
        let around = [(-2, 0), (0, -2), (0, 2), (2, 0)].map(|(down, right)| {
            Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right))
        });
        closed_rooms.clear();
        closed_rooms
            .extend(around.iter().filter(|&&room| size.contains(room) && maze.is_wall(room)));
        if closed_rooms.is_empty() {
            trail.pop();
            continue;
        }
        let room: Cell = dice.pick(&closed_rooms);
        maze.set(Cell::new(row.midpoint(room.row), col.midpoint(room.col)), false);
        maze.set(room, false);
        trail.push(room);
    }
    // With an even side the goal is no room, so join it to the last one.
    let goal = size.last_cell();
    maze.set(Cell::new(goal.row & !1, goal.col), false);
    maze
}
