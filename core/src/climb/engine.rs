//! climb's part of each query.

use core::fmt;

use super::flood::Flood;
use super::probes;
use super::records::HeightSource;
use crate::arch::short_cut;
use crate::breadth_first::{Engine, Queries};
use crate::{Cell, Error, Progress, Query, Size};

impl<M: HeightSource> Engine for Flood<'_, M> {}

impl<M: HeightSource> Queries for Flood<'_, M> {
    fn size(&self) -> Size {
        self.size
    }

    fn can_enter(&self, cell: Cell) -> bool {
        self.height(cell).is_some()
    }

    fn check_map(&self) -> Result<(), Error> {
        let size = self.size;
        if self.map.has_size(size) { Ok(()) } else { Err(Error::MapResized { size }) }
    }

    fn distance(&mut self, query: Query) -> Option<u32> {
        if query.from.steps_to(query.to) > query.budget {
            return None;
        }
        short_cut(|| probes::distance(self, query)).unwrap_or_else(|| {
            self.start(query.from, query.budget);
            self.run(query.to, u32::MAX).moves()
        })
    }

    fn begin(&mut self, from: Cell, budget: u32) {
        self.start(from, budget);
    }

    fn run(&mut self, goal: Cell, levels: u32) -> Progress {
        self.run_with(self.size.index(goal), levels, |_, _, _| {})
    }

    fn run_out(&mut self, mut visit: impl FnMut(Cell, u32)) {
        self.run_with(usize::MAX, u32::MAX, |_, cell, moves| visit(cell, moves));
    }
}

impl<M> fmt::Debug for Flood<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size).finish_non_exhaustive()
    }
}
