//! Routes. One that A* found is backtraced. Any other is
//! [halved](crate::breadth_first::halving) until A* has room for each segment.

use core::fmt;
use core::ops::Range;

use super::astar::{AStar, Solution, Stop};
use super::flood::{Flood, Target, ignore};
use super::heuristic::Heuristic;
use crate::breadth_first::BLOCK_CELLS;
use crate::breadth_first::halving::{self, Halve, Pending, Segment};
use crate::rules::{Rules, across, check};
use crate::storage::dirty_blocks::BLOCK;
use crate::{Cell, Found, Size};

pub const fn scratch_len(size: Size) -> usize {
    halving::scratch_len(size.area().div_ceil(BLOCK_CELLS))
}

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// If the search had no room in the queue for its parents, the cells are worked out as they are taken.
/// Stopping early then saves time, and the first can take longer than the search did. The length holds
/// as long as the rules keep their contract.
pub struct Route<'s, 'a, R: ?Sized> {
    search: SegmentSearch<'s, 'a, R>,
    scratch: &'s mut [u8],
    pending: Pending,
    at: Cell,
    /// The bytes of `scratch` that hold the next moves, each as its place among the rules' moves.
    ready: Range<usize>,
    moves_left: u32,
}

impl<'s, 'a, R: Rules + ?Sized> Route<'s, 'a, R> {
    /// `None` if the map has changed, so that `found` no longer holds. From here on the route borrows
    /// the rules, so every part of it can be found.
    pub(super) fn new(
        flood: &'s mut Flood<'a>,
        rules: &'s R,
        scratch: &'s mut [u8],
        Found { from, to, cost, moves }: Found,
        solution: Option<Solution>,
    ) -> Option<Self> {
        check(rules, flood.size, &[from], &[to]).ok()?;
        let mut search = SegmentSearch { flood, rules };
        let mut pending = Pending::default();
        let ready = if let Some(solution) = solution {
            solution.backtrace(rules, search.flood.memory(), scratch)?;
            0..moves as usize
        } else {
            let whole = Segment { from, to, moves, budget: cost as u8 };
            pending.push(search.is_optimal(whole).then_some(whole)?)?;
            0..0
        };
        Some(Self { search, scratch, pending, at: from, ready, moves_left: moves })
    }

    #[inline]
    fn next_cell(&mut self) -> Option<Cell> {
        if self.ready.is_empty() {
            let solved = self.pending.solve_next(self.at, &mut self.search, self.scratch)?;
            self.ready = 0..solved.moves as usize;
        }
        let by = *self.scratch.get(self.ready.next()?)?;
        let next = across(self.at, *self.search.rules.moves().get(usize::from(by))?, false);
        self.search.flood.size.contains(next).then_some(next)
    }
}

struct SegmentSearch<'s, 'a, R: ?Sized> {
    flood: &'s mut Flood<'a>,
    rules: &'s R,
}

impl<R: Rules + ?Sized> SegmentSearch<'_, '_, R> {
    fn target(&self, Segment { to, moves, .. }: Segment) -> Option<Target> {
        Some(Target { cell: to, moves, heuristic: Heuristic::of(self.rules.moves()) })
    }

    /// Whether the best route between the ends takes just these moves, and all of the budget.
    fn is_optimal(&mut self, segment: Segment) -> bool {
        let Segment { from, to, moves, budget } = segment;
        self.flood.restart_between(from, to, budget, self.target(segment));
        while !self.flood.run::<false>(self.rules, moves, &mut { u32::MAX }, ignore) {}
        self.flood.best_goal.is_some_and(|best| best.left == 0) && self.flood.moves == moves
    }

    /// Puts the moves of `segment` at the front of `scratch`, if there is room to find them directly.
    fn write_moves(&mut self, segment: Segment, scratch: &mut [u8]) -> Option<()> {
        let Self { flood, rules } = self;
        // The queue may be too small for even one move.
        if segment.moves == 1 {
            let leads_there = |&offset: &_| across(segment.from, offset, false) == segment.to;
            *scratch.first_mut()? = rules.moves().iter().position(leads_there)? as u8;
            return Some(());
        }
        let mut astar = AStar::new(segment, *rules, flood.memory());
        loop {
            match astar.run(*rules, flood.memory(), &mut { u32::MAX }) {
                Stop::Paused => {}
                Stop::Found(solution) if solution.moves == segment.moves => {
                    return solution.backtrace(*rules, flood.memory(), scratch);
                }
                _ => return None,
            }
        }
    }
}

impl<R: Rules + ?Sized> Halve for SegmentSearch<'_, '_, R> {
    fn solve(&mut self, segment: Segment, scratch: &mut [u8]) -> bool {
        self.write_moves(segment, scratch).is_some()
    }

    fn flood(&mut self, segment: Segment, backward: bool, levels: u32) -> Range<usize> {
        let segment = if backward { segment.reversed() } else { segment };
        self.flood.restart(self.target(segment));
        self.flood.add_start(segment.from, segment.budget);
        let run = if backward { Flood::run::<true> } else { Flood::run::<false> };
        while !run(self.flood, self.rules, levels, &mut { u32::MAX }, ignore) {}
        self.flood.blocks.written()
    }

    fn records(&self, block: usize) -> Option<[u8; BLOCK_CELLS]> {
        let bytes = self.flood.blocks.bytes.as_chunks::<BLOCK>().0.get(block)?;
        let mut committed = [0; BLOCK_CELLS];
        committed.iter_mut().zip(bytes.as_chunks().0).for_each(|(to, &[from, _])| *to = from);
        Some(committed)
    }

    fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        self.flood.blocks.next_written(blocks)
    }

    fn cell(&self, index: usize) -> Cell {
        self.flood.size.cell(index)
    }
}

impl<R: Rules + ?Sized> Iterator for Route<'_, '_, R> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let fewer = self.moves_left.checked_sub(1)?;
        self.moves_left = 0;
        (self.at, self.moves_left) = (self.next_cell()?, fewer);
        Some(self.at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl<R: Rules + ?Sized> ExactSizeIterator for Route<'_, '_, R> {}

impl<R: ?Sized> fmt::Debug for Route<'_, '_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("moves_left", &self.moves_left).finish_non_exhaustive()
    }
}
