//! jump's part of each query.

use core::fmt;

use super::bound::lower_bound;
use super::flood::Flood;
use super::plane::Plane;
use super::probe;
use crate::chessboard::WALL;
use crate::limits::MAX_JUMPS;
use crate::searcher::{Engine, LevelSearch};
use crate::{Cell, Error, Progress, Query, Size};

pub struct Jump<'a> {
    pub(super) plane: Plane<'a>,
    pub(super) flood: Flood<'a>,
}

impl Engine for Jump<'_> {}

impl LevelSearch for Jump<'_> {
    fn size(&self) -> Size {
        self.plane.layout.size
    }

    fn can_enter(&self, cell: Cell) -> bool {
        self.plane.value(cell) != WALL
    }

    fn check_budget(budget: u32) -> Result<(), Error> {
        if budget > MAX_JUMPS { Err(Error::TooManyJumps) } else { Ok(()) }
    }

    fn distance(&mut self, query: Query) -> Option<u32> {
        let (Query { from, to, .. }, jumps) = (query, query.budget as u8);
        let bound = lower_bound(from, to, jumps);
        // Moves are reversible, so two short cuts leave from the goal, where a seal stops them.
        if probe::finds_route(&mut self.plane, self.flood.queue, to, from, jumps, bound, 4) {
            return Some(bound);
        }
        self.flood.start(&mut self.plane, to, jumps);
        let near_goal = self.flood.run(&mut self.plane, Some(from), bound / 16 + 1);
        if near_goal != Progress::Searching {
            return near_goal.moves();
        }
        // A flood costs more with each jump, and so is worth more tries to avoid.
        let tries = jumps.into();
        if probe::finds_route(&mut self.plane, self.flood.queue, from, to, jumps, bound, tries) {
            return Some(bound);
        }
        self.flood.start(&mut self.plane, from, jumps);
        self.flood.run(&mut self.plane, Some(to), u32::MAX).moves()
    }

    fn begin(&mut self, from: Cell, budget: u32) {
        self.flood.start(&mut self.plane, from, budget as u8);
    }

    fn next_level(&mut self, goal: Cell) -> Progress {
        let moves = self.plane.moves + 1;
        self.flood.run(&mut self.plane, Some(goal), moves)
    }

    fn run_out(&mut self, mut visit: impl FnMut(Cell, u32)) {
        let layout = self.plane.layout;
        self.flood.run_with(&mut self.plane, None, u32::MAX, |index, moves| {
            visit(layout.cell(index), moves)
        });
    }
}

impl fmt::Debug for Jump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size()).finish_non_exhaustive()
    }
}
