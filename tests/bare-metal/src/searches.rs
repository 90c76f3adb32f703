//! The least that a user of both searches links.

use core::hint::black_box;

use gridhop_core::map::{BitMap, SliceMap};
use gridhop_core::{Cell, Error, Query, Queue, Size, climb, jump};

pub fn size() -> Size {
    black_box(Size { rows: 1, cols: 1 })
}

pub fn query() -> Query {
    black_box(Query { from: Cell::new(0, 0), to: Cell::new(0, 0), budget: 0 })
}

pub fn any_slice<T>() -> &'static mut [T] {
    black_box(&mut [])
}

pub fn run() -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    let walls = BitMap::new(size(), any_slice())?;
    black_box(
        jump::Solver::from_map(&walls, any_slice(), black_box(&mut queue))?.distance(query())?,
    );
    let heights = SliceMap::<i32>::new(size(), any_slice())?;
    black_box(
        climb::Solver::from_map(heights, any_slice(), black_box(&mut queue))?.distance(query())?,
    );
    Ok(())
}
