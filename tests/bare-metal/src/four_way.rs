//! The least that a user of `cheapest` links: four-way moves past walls, and the route.

use core::hint::black_box;

use gridhop_core::map::BitMap;
use gridhop_core::rules::Four;
use gridhop_core::{Cell, Error, Queue, Size, cheapest};

/// Firmware sizes its storage at compile time, so the size is all that the compiler may see.
const SIZE: Size = Size::new(50, 70);

pub fn run() -> Result<(), Error> {
    let size = if cfg!(feature = "any-size") { black_box(SIZE) } else { SIZE };
    let walls = BitMap::new(size, black_box(&[]))?;
    let mut queue = Queue::<64>::new();
    let mut solver = cheapest::Solver::new(size, 1, black_box(&mut []), black_box(&mut queue))?;
    let [from, to] = black_box([Cell::new(0, 0); 2]);
    black_box(solver.search(&Four(&walls), from, to, None)?.found().map(|found| found.cost));
    if let Some(route) = solver.route() {
        for cell in route {
            black_box(cell);
        }
    }
    Ok(())
}
