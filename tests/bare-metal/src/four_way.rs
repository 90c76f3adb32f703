//! The least that a user of `cheapest` links: four-way moves past walls, and the route.

use core::hint::black_box;

use gridhop_core::map::BitMap;
use gridhop_core::rules::Four;
use gridhop_core::{Cell, Error, Queue, Size, cheapest};

pub fn run() -> Result<(), Error> {
    let (size, from, to) = black_box((Size::new(1, 1), Cell::new(0, 0), Cell::new(0, 0)));
    let walls = BitMap::new(size, black_box(&[]))?;
    let mut queue = Queue::<64>::new();
    let mut solver = cheapest::Solver::new(size, 1, black_box(&mut []), black_box(&mut queue))?;
    black_box(solver.search(&Four(&walls), from, to, None)?);
    for cell in solver.route().into_iter().flatten() {
        black_box(cell);
    }
    Ok(())
}
