//! Routes with no table of parents.
//!
//! `steps` finds a route that has no jumps, and `direct` one that is nearly straight. Either may
//! give up. Then floods `halve` the route, and each half is found alike.
//!
//! Every target makes the same choice among equally good routes, with every queue. Only floods use
//! the queue or differ between targets, and all that is taken from them is true distances.

mod astar;
mod halve;
mod ida_star;

use core::fmt;
use core::ops::Range;

use heapless::Vec;

use self::halve::halve;
use super::depth_first::Choice;
use super::flood::Flood;
use super::heuristic::Segment;
use super::records::{NO_JUMPS_LEFT, Records};
use crate::miss::NeverMisses;
use crate::{Cell, Move, MoveKind, Progress, Query};

/// A shortest route enters no cell twice, so it has under 2²⁶ moves, and each halving leaves one
/// segment pending.
const MAX_PENDING: usize = 26;

/// The moves of a route, from [`Solver::route`](super::Solver::route).
///
/// It borrows the solver for `'s` and the scratch bytes for `'b`. `'a` is the solver's own lifetime.
pub struct Route<'s, 'a, 'b> {
    flood: &'s mut Flood<'a>,
    scratch: &'b mut [u8],
    /// The bytes of `scratch` that hold a [`Choice`] for each of the next moves.
    ready: Range<usize>,
    /// The route, if none of it has been worked out yet.
    whole: Option<Segment>,
    /// The end, the moves and the jumps of each second half to come, the next one last.
    pending: Vec<(Cell, u32, u8), MAX_PENDING>,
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
        let (ready, whole) = match attempt(&mut flood.records, scratch, lower_bound) {
            Progress::Searching => (0, Some(measure(flood, lower_bound)?)),
            result => (result.moves()?, None),
        };
        Some(Self {
            flood,
            scratch,
            ready: 0..ready as usize,
            whole,
            pending: Vec::new(),
            at: from,
            moves_left: whole.map_or(ready, |whole| whole.moves),
            budget_left: budget,
        })
    }

    /// Makes the moves of the next segment ready, or of as short a part of it as it takes.
    #[inline(never)]
    fn work_out(&mut self) -> Option<()> {
        let next = self.pending.pop().map(|(to, moves, jumps)| Segment {
            from: self.at,
            to,
            moves,
            jumps,
        });
        let mut segment = next.or(self.whole.take())?;
        loop {
            let lower_bound = Segment::shortest(segment.from, segment.to, segment.jumps);
            if (segment.jumps == 0 || segment.moves <= lower_bound.moves + ida_star::MAX_DETOUR)
                && let Progress::Found(moves) =
                    attempt(&mut self.flood.records, self.scratch, lower_bound)
            {
                self.ready = 0..moves as usize;
                return Some(());
            }
            let [first, second] = halve(self.flood, self.scratch, segment).never_misses()?;
            self.pending.push((second.to, second.moves, second.jumps)).ok().never_misses()?;
            segment = first;
        }
    }
}

/// Tries to put the best route at the front of `scratch`, with no flood. `Searching` if it gives up.
#[inline(never)]
fn attempt(records: &mut Records<'_>, scratch: &mut [u8], lower_bound: Segment) -> Progress {
    if lower_bound.jumps == 0 {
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
        jumps: lower_bound.jumps + NO_JUMPS_LEFT - flood.records.value(lower_bound.to),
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
