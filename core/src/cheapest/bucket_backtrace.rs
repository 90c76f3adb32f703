//! Backtrace by g, for [bucket A*](super::bucket_astar).
//!
//! A neighbour is a *predecessor* of a cell if its g, plus the cost of the move, is the cell's g. Of a
//! cell's predecessors the backtrace takes the one that keeps the route straight, or else the first in
//! the rules' table. That choice depends on the map alone, so the route is the same with every queue.
//!
//! There is one catch. The search stops as soon as the goal's cost is proven, which leaves the goal's
//! own bucket unfinished, at a point that depends on the queue. A neighbour whose f would lie in that
//! bucket may be a predecessor without having its g yet. The backtrace then guesses that it is one. A
//! wrong guess runs into a dead end, which is marked and backed out of, as in a depth-first search.

use super::query::Query;
use super::route::StoredRoute;
use crate::rules::{Rules, across, cost_across};
use crate::storage::records::{Record, Records, Width};
use crate::storage::spend;
use crate::{Cell, Error};

/// Of the first cell of the route so far.
pub struct Backtrace {
    g: u32,
    is_in_unfinished_bucket: bool,
    /// Each cell is entered once and left once, so only broken rules use these up.
    steps_left: u32,
}

struct Predecessor {
    cell: Cell,
    /// The move that leads on from it.
    nth_move: u8,
    g: u32,
    is_in_unfinished_bucket: bool,
}

impl Backtrace {
    #[inline]
    pub fn new(query: &Query, is_bucket_unfinished: bool) -> Self {
        Self {
            g: query.incumbent.cost,
            is_in_unfinished_bucket: is_bucket_unfinished,
            steps_left: 2 * query.dimensions.size.area() as u32,
        }
    }

    /// Makes at most `work` moves, back or out of a dead end, and says whether the route is whole.
    #[inline]
    pub fn run<W: Width>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut records: Records<'_, W>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        while self.g > 0 && spend(work) {
            let moved = match self.first_predecessor(rules, &records, query, route) {
                _ if !spend(&mut self.steps_left) => None,
                Some(predecessor) => self.go_back(&mut records, query, route, predecessor),
                None => self.leave_dead_end(rules, &mut records, query, route),
            };
            moved.ok_or(Error::BrokenRules)?;
        }
        Ok(self.g == 0)
    }

    /// Tries straight on, and then the rules' table in its order.
    #[inline]
    fn first_predecessor<W: Width>(
        &self,
        rules: &(impl Rules + ?Sized),
        records: &Records<'_, W>,
        query: &Query,
        route: &StoredRoute,
    ) -> Option<Predecessor> {
        let mut nth_move = route.first_move as u8;
        for next_try in 0..=rules.moves().len().min(8) as u8 {
            let predecessor = self.predecessor(rules, records, query, route.found.from, nth_move);
            if predecessor.is_some() {
                return predecessor;
            }
            nth_move = next_try;
        }
        None
    }

    /// The cell from which a move leads `here`, if that is a predecessor or is worth a guess.
    #[inline]
    fn predecessor<W: Width>(
        &self,
        rules: &(impl Rules + ?Sized),
        records: &Records<'_, W>,
        query: &Query,
        here: Cell,
        nth_move: u8,
    ) -> Option<Predecessor> {
        let (size, layout) = (query.dimensions.size, records.layout());
        let cell = across(here, *rules.moves().get(usize::from(nth_move))?, true);
        let record = records.get(size.contains(cell).then_some(size.index(cell))?);
        if !record.is_reached() && !self.is_in_unfinished_bucket {
            return None;
        }
        let g = self.g.checked_sub(cost_across(rules, here, cell, true)?)?;
        let is_in_unfinished_bucket = self.is_in_unfinished_bucket
            && g.wrapping_add(query.heuristic.at(rules, cell)) == query.incumbent.cost;
        let has_that_g = record.is_reached() && layout.excess(layout.value(record), g) == 0;
        if !has_that_g {
            let may_have_it = is_in_unfinished_bucket && record != Record::DEAD_END && g > 0;
            if !may_have_it || query.has_one_start && rules.lower_bound(query.start, cell) > g {
                return None;
            }
        }
        Some(Predecessor { cell, nth_move, g, is_in_unfinished_bucket })
    }

    /// Leaves the move to the cell in hand in its predecessor, and goes there.
    #[inline]
    fn go_back<W: Width>(
        &mut self,
        records: &mut Records<'_, W>,
        query: &Query,
        route: &mut StoredRoute,
        Predecessor { cell, nth_move, g, is_in_unfinished_bucket }: Predecessor,
    ) -> Option<()> {
        let (index, next_move) = (query.dimensions.size.index(cell), u16::from(nth_move % 8));
        if g == 0 && !records.get(index).is_start() {
            return None;
        }
        records.set(index, records.layout().closed(g, next_move));
        route.prepend(cell.into(), next_move, 1);
        (self.g, self.is_in_unfinished_bucket) = (g, is_in_unfinished_bucket);
        Some(())
    }

    /// Undoes the last guess. `None` if the cell in hand was no guess.
    #[inline]
    fn leave_dead_end<W: Width>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        records: &mut Records<'_, W>,
        query: &Query,
        route: &mut StoredRoute,
    ) -> Option<()> {
        let size = query.dimensions.size;
        let moves = route.found.moves.checked_sub(1).filter(|_| self.is_in_unfinished_bucket)?;
        let offset = *rules.moves().get(usize::from(route.first_move))?;
        let next = Some(across(route.found.from, offset, false)).filter(|&it| size.contains(it))?;
        records.rewrite(size.index(route.found.from), Record::DEAD_END);
        // The goal has no next move.
        let next_move =
            if moves == 0 { 0 } else { records.layout().parent(records.get(size.index(next))) };
        (route.found.from, route.found.moves, route.first_move) = (next, moves, next_move);
        self.g = query.incumbent.cost.wrapping_sub(query.heuristic.at(rules, next));
        Some(())
    }
}
