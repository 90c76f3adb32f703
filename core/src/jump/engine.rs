//! jump's part of each query. A distance is tried three ways, the cheapest first: a depth-first probe for
//! a route of h moves, a few levels from the goal in case that is sealed off, and the flood.

use core::fmt;

use super::depth_first::walk;
use super::flood::Flood;
use super::heuristic::Segment;
use super::records::WALL;
use crate::arch::short_cut;
use crate::breadth_first::{Engine, Queries};
use crate::limits::MAX_JUMPS;
use crate::{Cell, Error, Progress, Query, Size};

impl Engine for Flood<'_> {}

impl Queries for Flood<'_> {
    fn size(&self) -> Size {
        self.records.layout.size
    }

    fn can_enter(&self, cell: Cell) -> bool {
        self.records.value(cell) != WALL
    }

    fn check_budget(budget: u32) -> Result<(), Error> {
        if budget > MAX_JUMPS { Err(Error::TooManyJumps) } else { Ok(()) }
    }

    fn distance(&mut self, query: Query) -> Option<u32> {
        let lower_bound = Segment::shortest(query.from, query.to, query.budget as u8);
        // Moves can be made both ways. From the goal, the probe stops at once if that is sealed off.
        if self.probe(lower_bound.reversed(), 3) {
            return Some(lower_bound.moves);
        }
        match self.look_from_goal(lower_bound) {
            Progress::Searching => {}
            result => return result.moves(),
        }
        // A flood costs more with each jump, and so is worth more tries to avoid.
        if self.probe(lower_bound, query.budget / 2) {
            return Some(lower_bound.moves);
        }
        self.flood_across(lower_bound)
    }

    fn begin(&mut self, from: Cell, budget: u32) {
        self.start(from, budget as u8);
    }

    fn run(&mut self, goal: Cell, levels: u32) -> Progress {
        self.run_to(goal, levels)
    }

    fn run_out(&mut self, mut visit: impl FnMut(Cell, u32)) {
        let layout = self.records.layout;
        self.run_with(usize::MAX, u32::MAX, |index, moves| visit(layout.cell(index), moves));
    }
}

impl Flood<'_> {
    /// A few levels of a flood from the goal. One from the start would be the last to find that the
    /// goal is sealed off.
    pub(super) fn look_from_goal(&mut self, lower_bound: Segment) -> Progress {
        self.start(lower_bound.to, lower_bound.budget);
        self.run_to(lower_bound.from, lower_bound.moves / 16 + 1)
    }

    /// The distance. The goal's record then holds the most jumps left on a shortest route.
    pub(super) fn flood_across(&mut self, lower_bound: Segment) -> Option<u32> {
        // Most long routes make a small detour, and a sweep along that covers far less ground.
        let likely = Segment { moves: lower_bound.moves + lower_bound.moves / 4, ..lower_bound };
        let Size { rows, cols } = self.size();
        let is_across_all =
            lower_bound.from.steps_to(lower_bound.to) > u32::from(rows + cols) * 7 / 8;
        let pays = lower_bound.budget > 0 && lower_bound.moves > 32 && !is_across_all;
        short_cut(|| pays.then(|| self.run_along(likely, likely.moves).moves())?).or_else(|| {
            self.start(lower_bound.from, lower_bound.budget);
            self.run_to(lower_bound.to, u32::MAX).moves()
        })
    }

    /// Whether a short depth-first search found a route of h moves. It enters a cell again only with more
    /// jumps left, which is quick but may miss a route. So after `false` the flood must still run.
    fn probe(&mut self, lower_bound: Segment, tries_per_move: u32) -> bool {
        let records = &mut self.records;
        records.restart(lower_bound.from);
        records.radius = lower_bound.moves + lower_bound.moves.min(lower_bound.budget.into());
        let enter = |rest: Segment| records.arrive(rest.from, rest.budget);
        walk(lower_bound, &mut [0; 256], &mut (tries_per_move * lower_bound.moves), enter)
            == Some(true)
    }
}

impl fmt::Debug for Flood<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size()).finish_non_exhaustive()
    }
}
