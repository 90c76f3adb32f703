//! Routes with no table of parents.
//!
//! `astar` finds a route that has no jumps, and `ida_star` one that is nearly straight. Either may
//! give up. Then floods [halve](crate::breadth_first::halving) the route, and each half is tried again.
//!
//! Every target makes the same choice among equally good routes, with every queue. Only floods use
//! the queue or differ between targets, and all that is taken from them is true distances.

mod astar;
mod ida_star;

use core::fmt;
use core::ops::Range;

use super::depth_first::Choice;
use super::flood::Flood;
use super::heuristic::Segment;
use super::records::{NOTHING_LEFT, Records};
use crate::breadth_first::BLOCK_CELLS;
use crate::breadth_first::halving::{Halve, Pending};
use crate::miss::NeverMisses;
use crate::{Cell, Move, MoveKind, Progress, Query};

/// The moves of a route, from [`Solver::route`](super::Solver::route).
///
/// It borrows the solver for `'s` and the scratch bytes for `'b`. `'a` is the solver's own lifetime.
pub struct Route<'s, 'a, 'b> {
    flood: &'s mut Flood<'a>,
    scratch: &'b mut [u8],
    /// The bytes of `scratch` that hold a [`Choice`] for each of the next moves.
    ready: Range<usize>,
    pending: Pending,
    at: Cell,
    moves_left: u32,
    budget_left: u32,
}

impl<'s, 'a, 'b> Route<'s, 'a, 'b> {
    pub(super) fn find(
        flood: &'s mut Flood<'a>,
        scratch: &'b mut [u8],
        Query { from, to, budget }: Query,
    ) -> Option<Self> {
        let lower_bound = Segment::shortest(from, to, budget as u8);
        let mut pending = Pending::default();
        let (ready, moves) = match attempt(&mut flood.records, scratch, lower_bound) {
            Progress::Found(moves) => (moves, moves),
            Progress::Unreachable => return None,
            Progress::Searching => {
                let whole = measure(flood, lower_bound)?;
                pending.push(whole)?;
                (0, whole.moves)
            }
        };
        Some(Self {
            flood,
            scratch,
            ready: 0..ready as usize,
            pending,
            at: from,
            moves_left: moves,
            budget_left: budget,
        })
    }

    /// Puts the moves of the next segment at the front of `scratch`.
    #[inline(never)]
    fn work_out(&mut self) -> Option<()> {
        let segment = self.pending.solve_next(self.at, self.flood, self.scratch)?;
        self.ready = 0..segment.moves as usize;
        Some(())
    }
}

impl Halve for Flood<'_> {
    fn solve(&mut self, segment: Segment, scratch: &mut [u8]) -> bool {
        let lower_bound = Segment::shortest(segment.from, segment.to, segment.budget);
        (segment.budget == 0 || segment.moves <= lower_bound.moves + ida_star::MAX_DETOUR)
            && matches!(attempt(&mut self.records, scratch, lower_bound), Progress::Found(_))
    }

    fn flood(&mut self, segment: Segment, backward: bool, levels: u32) -> Range<usize> {
        // Every move can be made both ways.
        self.run_along(if backward { segment.reversed() } else { segment }, levels);
        self.records.blocks_in_radius(self.records.colour_after(levels))
    }

    fn records(&self, block: usize) -> Option<[u8; BLOCK_CELLS]> {
        self.records.cells.as_chunks().0.get(block).never_misses().copied()
    }

    fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        self.records.next_written(blocks)
    }

    fn cell(&self, index: usize) -> Cell {
        self.records.layout.cell(index)
    }
}

/// Tries to put the best route at the front of `scratch`, with no flood. `Searching` if it gives up.
#[inline(never)]
fn attempt(records: &mut Records<'_>, scratch: &mut [u8], lower_bound: Segment) -> Progress {
    if lower_bound.budget == 0 {
        astar::search(records, scratch, lower_bound.from, lower_bound.to)
    } else {
        ida_star::search(records, scratch, lower_bound).map_or(Progress::Searching, Progress::Found)
    }
}

/// Floods for the moves and the jumps of the best route.
fn measure(flood: &mut Flood<'_>, lower_bound: Segment) -> Option<Segment> {
    if flood.look_from_goal(lower_bound) == Progress::Unreachable {
        return None;
    }
    let moves = flood.flood_across(lower_bound)?;
    Some(Segment {
        moves,
        budget: lower_bound.budget + NOTHING_LEFT - flood.records.value(lower_bound.to),
        ..lower_bound
    })
}

impl Iterator for Route<'_, '_, '_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.ready.is_empty() {
            self.work_out()?;
        }
        let (offset, jumps) =
            Choice(*self.scratch.get(self.ready.next()?).never_misses()?).offset();
        self.at = self.at.moved(offset);
        self.moves_left -= 1;
        self.budget_left -= u32::from(jumps);
        let kind = if jumps == 0 { MoveKind::Step } else { MoveKind::Jump };
        Some(Move { to: self.at, kind, budget_left: self.budget_left })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl ExactSizeIterator for Route<'_, '_, '_> {}

impl fmt::Debug for Route<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut route = f.debug_struct("Route");
        route.field("at", &self.at).field("moves_left", &self.moves_left).finish_non_exhaustive()
    }
}
