//! A mouse explores a maze that it does not know, and plans again whenever a wall is in its way.
//!
//! It takes every wall that it has not seen to be absent. So once a run from the start needs no
//! second plan, that run is the shortest there is.

use gridhop_core::rules::{Maze, Rules};
use gridhop_core::{Cell, Error, Queue, Size, cheapest};

const SIZE: Size = Size::new(6, 8);
const START: Cell = Cell::new(5, 0);
const CENTRE: [Cell; 4] = [Cell::new(2, 3), Cell::new(2, 4), Cell::new(3, 3), Cell::new(3, 4)];
const WORLD: [&str; 13] = [
    "+---+---+---+---+---+---+---+---+",
    "|               |               |",
    "+   +---+---+   +   +---+---+   +",
    "|   |       |           |       |",
    "+   +   +   +---+---+---+   +---+",
    "|       |   |       |       |   |",
    "+   +---+   +   +   +   +---+   +",
    "|   |       |       |           |",
    "+   +   +---+---+   +---+---+   +",
    "|       |       |           |   |",
    "+   +---+   +   +---+---+   +   +",
    "|   |       |                   |",
    "+---+---+---+---+---+---+---+---+",
];

/// The line and the column of a cell's middle in the drawing.
fn place(cell: Cell) -> (usize, usize) {
    (2 * usize::from(cell.row) + 1, 4 * usize::from(cell.col) + 2)
}

/// The walls around a cell. A real mouse reads its sensors here.
fn sense(cell: Cell) -> u8 {
    let (y, x) = place(cell);
    let wall = |y: usize, x: usize, side| if WORLD[y].as_bytes()[x] == b' ' { 0 } else { side };
    wall(y - 1, x, Maze::NORTH)
        | wall(y, x + 2, Maze::EAST)
        | wall(y + 1, x, Maze::SOUTH)
        | wall(y, x - 2, Maze::WEST)
}

fn main() -> Result<(), Error> {
    let mut known = [0; SIZE.area()];
    let mut storage = [0; cheapest::storage_len(SIZE, 1)];
    let mut queue = Queue::<56>::new();
    let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
    known[SIZE.index(START)] = sense(START);

    for run in 1.. {
        let mut drawing = WORLD.map(String::from);
        let (mut at, mut moves, mut plans) = (START, 0, 0);
        while !CENTRE.contains(&at) {
            solver.search(&Maze::new(SIZE, &known)?, at, CENTRE, None)?;
            plans += 1;
            // The route borrows only the solver, so the map can change on the way.
            for next in solver.route().expect("the centre can be reached") {
                if Maze::new(SIZE, &known)?.cost(at, next).is_none() {
                    break;
                }
                (at, moves) = (next, moves + 1);
                known[SIZE.index(at)] = sense(at);
                let (y, x) = place(at);
                drawing[y].replace_range(x..=x, "*");
            }
        }
        println!("Run {run}: moves {moves}, plans {plans}");
        if plans == 1 {
            let (y, x) = place(START);
            drawing[y].replace_range(x..=x, "S");
            println!("\nNo wall was in the way, so this route is the shortest:\n");
            println!("{}", drawing.join("\n"));
            break;
        }
    }
    Ok(())
}
