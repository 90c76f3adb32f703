//! The least that a user of `cheapest` links: one search, and its route. The feature picks the rules.

use core::hint::black_box;

use gridhop_core::map::{BitMap, SliceMap};
use gridhop_core::rules::{Costs, Eight, Four, Rules};
use gridhop_core::{Cell, Error, Queue, Size, cheapest};

/// Firmware sizes its storage at compile time, so the size is all that the compiler may see.
const SIZE: Size = Size::new(50, 70);

pub fn run() -> Result<(), Error> {
    let size = if cfg!(feature = "any-size") { black_box(SIZE) } else { SIZE };
    if cfg!(feature = "four-way-costs") {
        route(&Four(Costs::new(SliceMap::<u8>::new(size, black_box(&[]))?, 1..=9)))
    } else if cfg!(feature = "eight-way") {
        route(&Eight(BitMap::new(size, black_box(&[]))?))
    } else {
        route(&Four(BitMap::new(size, black_box(&[]))?))
    }
}

/// As if it were written out in `run`, where a user would have it.
#[inline(always)]
fn route(rules: &impl Rules) -> Result<(), Error> {
    let (size, max_cost) = (rules.size(), rules.max_cost());
    let mut queue = Queue::<64>::new();
    let mut solver =
        cheapest::Solver::new(size, max_cost, black_box(&mut []), black_box(&mut queue))?;
    let [from, to] = black_box([Cell::new(0, 0); 2]);
    black_box(solver.search(rules, from, to, None)?.found().map(|found| found.cost));
    if let Some(route) = solver.route() {
        for cell in route {
            black_box(cell);
        }
    }
    Ok(())
}
