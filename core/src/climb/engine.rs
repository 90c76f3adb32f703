//! climb's part of each query.

use core::fmt;

use super::flood::Flood;
use super::plane::HeightSource;
use super::{probe, seal};
use crate::arch::short_cut;
use crate::searcher::{Engine, LevelSearch};
use crate::{Cell, Error, Progress, Query, Size};

impl<M: HeightSource> Engine for Flood<'_, M> {}

impl<M: HeightSource> LevelSearch for Flood<'_, M> {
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
        let bound = query.from.steps_to(query.to);
        if bound > query.budget {
            return None;
        }
        let settled = short_cut(|| {
            if probe::finds_direct_route(self, query, bound) {
                return Some(Some(bound));
            }
            seal::shuts_goal_off(self, query, bound).then_some(None)
        });
        if let Some(moves) = settled {
            return moves;
        }
        self.start(query.from, query.budget);
        self.run(query.to, u32::MAX).moves()
    }

    fn begin(&mut self, from: Cell, budget: u32) {
        self.start(from, budget);
    }

    fn next_level(&mut self, goal: Cell) -> Progress {
        self.run(goal, self.moves + 1)
    }

    fn run_out(&mut self, mut visit: impl FnMut(Cell, u32)) {
        self.run_with(None, u32::MAX, |_, cell, moves| visit(cell, moves));
    }
}

impl<M> fmt::Debug for Flood<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size).finish_non_exhaustive()
    }
}
