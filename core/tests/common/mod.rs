//! What both test programs need.

use fastrand::Rng;
use gridhop_core::{Cell, Size};

/// Every cell of a grid, row by row.
pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.area()).map(move |nth| {
        let cols = usize::from(size.cols);
        Cell::new((nth / cols) as u16, (nth % cols) as u16)
    })
}

/// The walls, row by row, of a maze of long corridors. Its rooms have an even row and column.
pub fn maze(rng: &mut Rng, size: Size) -> Vec<bool> {
    let mut walls = vec![true; size.area()];
    let mut doors = vec![(Cell::new(0, 0), Cell::new(0, 0))];
    while let Some((door, room)) = doors.pop() {
        if !size.contains(room) || !walls[size.index(room)] {
            continue;
        }
        walls[size.index(door)] = false;
        walls[size.index(room)] = false;
        let mut ways = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        rng.shuffle(&mut ways);
        let moved = |down, right| {
            Cell::new(room.row.wrapping_add_signed(down), room.col.wrapping_add_signed(right))
        };
        doors.extend(ways.map(|(down, right)| (moved(down, right), moved(2 * down, 2 * right))));
    }
    walls
}
