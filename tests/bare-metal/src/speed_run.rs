//! What a micromouse links to plan a run with turn costs, and take its legs.

use core::hint::black_box;

use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{SeenMaze, Turning, Unseen};
use gridhop_core::{Cell, Error, Heading, Size, route};

const SIZE: Size = Size::new(16, 16);

pub fn run() -> Result<(), Error> {
    let mut queue = [0; 128];
    let mut solver = Solver::with_states(SIZE, 7, 4, black_box(&mut []), black_box(&mut queue))?;
    let maze = SeenMaze::new(SIZE, black_box(&[]), black_box(Unseen::Shut))?;
    let rules = Turning::new(maze, 3)?.facing(black_box(Heading::North))?;
    let (from, centre) = black_box((Cell::new(0, 0), [Cell::new(0, 0); 4]));
    black_box(solver.search(&rules, from, centre, None)?.found().map(|found| found.cost));
    if let Some(cells) = solver.route() {
        for leg in route::legs(from, cells) {
            black_box(leg);
        }
    }
    Ok(())
}
