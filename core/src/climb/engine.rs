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
        self.start(query.from, query.budget);
        short_cut(|| self.try_short_cuts(query, bound))
            .unwrap_or_else(|| self.run(query.to, u32::MAX).moves())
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

impl<M: HeightSource> Flood<'_, M> {
    /// The distance, or `None` with the flood from the start still under way.
    fn try_short_cuts(&mut self, query: Query, bound: u32) -> Option<Option<u32>> {
        if self.keeps_to_corridors(query.to, bound) {
            return None;
        }
        if probe::finds_direct_route(self, query, bound) {
            return Some(Some(bound));
        }
        if seal::shuts_goal_off(self, query, bound) {
            return Some(None);
        }
        self.start(query.from, query.budget);
        None
    }

    /// Whether the flood ends, or covers `bound` moves, without growing wide. It then costs little
    /// more than the short cuts would.
    fn keeps_to_corridors(&mut self, goal: Cell, bound: u32) -> bool {
        const NEAR: u32 = 64;
        while bound >= NEAR && self.is_within(8 + self.moves as usize / 16) {
            if self.moves >= bound
                || self.run(goal, self.moves + self.moves.clamp(4, 32)) != Progress::Searching
            {
                return true;
            }
        }
        false
    }
}

impl<M> fmt::Debug for Flood<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size).finish_non_exhaustive()
    }
}
