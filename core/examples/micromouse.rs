//! A mouse finds the centre of a maze, and explores until no unseen way could be better. It then goes
//! back to the start, and runs with few turns.
//!
//! One view of its map takes unseen sides to be open, and the other shut. The best run lies between
//! the two, so once they agree it is known.

use gridhop_core::cheapest::{self, Solver};
use gridhop_core::rules::{Maze, SeenMaze, Turning, Unseen};
use gridhop_core::{Cell, Error, Heading, Queue, Size, route};

const SIZE: Size = Size::new(6, 8);
const START: Cell = Cell::new(5, 0);
const CENTRE: [Cell; 4] = [Cell::new(2, 3), Cell::new(2, 4), Cell::new(3, 3), Cell::new(3, 4)];
/// A quarter turn takes as long as this many cells, and turning back twice that.
const TURN: u32 = 3;
const MAX_COST: u32 = 1 + 2 * TURN;
const HEADINGS: u16 = 4;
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

/// A cell that has not been visited may have walls too, which were seen from its neighbours.
fn is_visited(known: u8) -> bool {
    known & SeenMaze::ALL_SEEN == SeenMaze::ALL_SEEN
}

struct Mouse {
    at: Cell,
    heading: Heading,
    moves: u32,
    known: [u8; SIZE.area()],
}

impl Mouse {
    fn look(&mut self) {
        SeenMaze::note_walls(SIZE, &mut self.known, self.at, sense(self.at))
            .expect("it is in the maze");
    }

    fn rules(&self, unseen: Unseen, heading: Heading) -> Result<Turning<SeenMaze<'_>>, Error> {
        Turning::new(SeenMaze::new(SIZE, &self.known, unseen)?, TURN)?.facing(heading)
    }

    /// Plans the run from the start in one view, and gives its cost.
    fn plan_run(&self, solver: &mut Solver, unseen: Unseen) -> Result<Option<u32>, Error> {
        let rules = self.rules(unseen, Heading::North)?;
        Ok(solver.search(&rules, START, CENTRE, None)?.found().map(|found| found.cost))
    }

    /// Makes the first move towards the nearest of `targets`, as if unseen sides were open. The sides of
    /// its own cell have been seen, so that move is safe.
    fn step_towards(&mut self, solver: &mut Solver, targets: &[Cell]) -> Result<(), Error> {
        solver.search(&self.rules(Unseen::Open, self.heading)?, self.at, targets, None)?;
        let next = solver.route().and_then(|mut route| route.next()).expect("there is a way");
        self.heading = Heading::between(self.at, next).expect("it is a step");
        self.at = next;
        self.moves += 1;
        self.look();
        Ok(())
    }

    fn walk_to(&mut self, solver: &mut Solver, targets: &[Cell]) -> Result<(), Error> {
        while !targets.contains(&self.at) {
            self.step_towards(solver, targets)?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut storage = [0; cheapest::storage_len_with_states(SIZE, MAX_COST, HEADINGS)];
    let mut queue = Queue::<56>::new();
    let solver = &mut Solver::with_states(SIZE, MAX_COST, HEADINGS, &mut storage, &mut queue)?;
    let mut mouse = Mouse { at: START, heading: Heading::North, moves: 0, known: [0; SIZE.area()] };
    mouse.look();

    mouse.walk_to(solver, &CENTRE)?;
    while mouse.plan_run(solver, Unseen::Shut)? != mouse.plan_run(solver, Unseen::Open)? {
        // The run that it hopes for has cells that it has not seen. Any of them is worth a look.
        let hoped_for = solver.route().into_iter().flatten();
        let unseen =
            Vec::from_iter(hoped_for.filter(|&cell| !is_visited(mouse.known[SIZE.index(cell)])));
        mouse.step_towards(solver, &unseen)?;
    }
    mouse.walk_to(solver, &[START])?;
    let seen = mouse.known.into_iter().filter(|&known| is_visited(known)).count();
    println!(
        "Explored {seen} of {} cells in {} moves, there and back.\n",
        SIZE.area(),
        mouse.moves
    );

    let cost = mouse.plan_run(solver, Unseen::Shut)?;
    let (cost, run) = cost.zip(solver.route()).expect("the centre can be reached");
    println!("The best run costs {cost}:");
    for leg in route::legs(START, run.clone()) {
        println!("  {} {}", leg.heading.map_or("", Heading::name), leg.moves);
    }
    let mut drawing = WORLD.map(String::from);
    for (cell, mark) in run.map(|cell| (cell, "*")).chain([(START, "S")]) {
        let (y, x) = place(cell);
        drawing[y].replace_range(x..=x, mark);
    }
    println!("\n{}", drawing.join("\n"));
    Ok(())
}
