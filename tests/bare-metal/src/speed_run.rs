//! What a micromouse links to plan a run with turn costs, and take its cells.

use core::hint::black_box;

use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{SeenMaze, Turning, Unseen};
use gridhop_core::{Cell, Error, Heading, Queue, Size};

const SIZE: Size = Size::new(16, 16);
const CENTRE: [Cell; 4] = [Cell::new(7, 7), Cell::new(7, 8), Cell::new(8, 7), Cell::new(8, 8)];

pub fn run() -> Result<(), Error> {
    let mut queue = Queue::<128>::new();
    let mut solver = Solver::with_states(SIZE, 7, 4, black_box(&mut []), black_box(&mut queue))?;
    let (cells, unseen, from, heading) =
        black_box((&[][..], Unseen::Shut, CENTRE[0], Heading::North));
    let rules = Turning::new(SeenMaze::new(SIZE, cells, unseen)?, 3)?.facing(heading)?;
    black_box(solver.search(&rules, from, CENTRE, None)?.found().map(|found| found.cost));
    if let Some(cells) = solver.route() {
        for cell in cells {
            black_box(cell);
        }
    }
    Ok(())
}
