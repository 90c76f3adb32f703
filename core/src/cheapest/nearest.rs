//! The route to the reachable cell that is nearest to a goal.
//!
//! Rings of cells around the goal are read, outwards, until one has a *candidate*: a free cell that the
//! regions do not rule out. No nearer cell can be reached, so a route to that ring is the answer. Only if
//! there is none must all that the starts reach be flooded.

use super::Solver;
use super::mode::{AnyOrder, Callback, Range};
use super::query::Ends;
use crate::rules::{self, Rules};
use crate::{Cell, Error, Found, Outcome, Size};

/// With more candidates than this, one flood is quicker than a search for each.
const MAX_SEARCHES: usize = 32;

/// Orders cells: a route may pass blocked cells as it backs away from a wall, but should not end on one.
/// Then come the distance to the goal, the cost and the cell.
type Rank = (bool, u32, u32, Cell);

impl Solver<'_> {
    /// As [`search`](Self::search), but if the goal is cut off, over the limit or a wall, it finds
    /// the route to the reachable cell nearest to it.
    ///
    /// Nearness is rows plus columns apart. Ties go to the cheaper cell, then to the first row by
    /// row. It is `None` only if there is no start. A robot that begins too near a wall gets an open cell if
    /// it can reach one, even where a shut one is nearer.
    ///
    /// If a free cell nearest to the goal can be reached, this costs a search for each such cell. Otherwise
    /// it explores all that can be reached, unless the rules know their [regions](Rules::region).
    pub fn nearest(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        to: Cell,
        limit: Option<u32>,
    ) -> Result<Option<Found>, Error> {
        let (from, size) = (from.as_ref(), rules.size());
        match self.search(rules, from, to, limit) {
            Ok(Outcome::Found(found)) => return Ok(Some(found)),
            // A blocked start is refused again below.
            Ok(_) | Err(Error::Blocked { .. }) => {}
            Err(error) => return Err(error),
        }
        let mut may_reach = rules::may_reach(rules, from);
        let mut is_candidate = |&cell: &Cell| !rules.is_blocked(cell) && may_reach(cell);
        let mut flood_limit = limit;
        // If the goal itself is a candidate, its search has just failed.
        if !is_candidate(&to) {
            // The starts may be shut in a small room far from the goal. So a flood goes along slowly, and
            // the rings are given up if it ends first.
            let visitor: AnyOrder = Callback(&mut |_, _| {});
            let flood = &mut Range(visitor);
            self.begin_sliced(rules, flood, Ends::without_goals(from), limit)?;
            for distance in 1..size.rows.saturating_add(size.cols) {
                if ring(size, to, distance).any(|cell| is_candidate(&cell)) {
                    let candidates = ring(size, to, distance).filter(is_candidate);
                    match self.cheapest_of(rules, from, candidates, limit)? {
                        Ok(found) => return Ok(Some(found)),
                        Err(bound) => flood_limit = bound,
                    }
                    break;
                } else if self.run_slice(rules, flood, u32::from(distance / 16))? {
                    break;
                }
            }
        }
        self.nearest_by_flood(rules, from, to, flood_limit)
    }

    /// The route to the first of the cheapest `candidates`. If a few searches do not settle that, it gives
    /// a limit within which the answer lies.
    fn cheapest_of(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: &[Cell],
        candidates: impl Iterator<Item = Cell>,
        limit: Option<u32>,
    ) -> Result<Result<Found, Option<u32>>, Error> {
        let (mut best, mut holds_best) = (None::<Found>, false);
        for (nth, cell) in candidates.enumerate() {
            let bound = best.map(|best| best.cost).or(limit);
            if nth == MAX_SEARCHES {
                return Ok(Err(bound));
            }
            match (self.search(rules, from, cell, bound)?.found(), best) {
                // That search has flooded already, and each other one might do so again.
                (None, None) => return Ok(Err(limit)),
                (Some(found), _) if best.is_none_or(|best| found.cost < best.cost) => {
                    (best, holds_best) = (Some(found), true);
                }
                _ => holds_best = false,
            }
        }
        if let Some(Found { to, cost, .. }) = best.filter(|_| !holds_best) {
            best = self.search(rules, from, to, Some(cost))?.found();
        }
        Ok(best.ok_or(limit))
    }

    fn nearest_by_flood(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: &[Cell],
        to: Cell,
        limit: Option<u32>,
    ) -> Result<Option<Found>, Error> {
        let mut best: Option<Rank> = None;
        let visitor: AnyOrder = Callback(&mut |cell, cost| {
            let rank = (rules.is_blocked(cell), cell.steps_to(to), cost, cell);
            best = Some(rank.min(best.unwrap_or(rank)));
        });
        self.run_whole(rules, &mut Range(visitor), Ends::without_goals(from), limit)?;
        let Some((.., cost, cell)) = best else { return Ok(None) };
        let (search, memory) = self.parts()?;
        search.pick_route(memory, cell, cost)?;
        Ok(search.outcome().found())
    }
}

/// The cells of the map that are `distance` rows plus columns from `centre`, row by row.
fn ring(size: Size, centre: Cell, distance: u16) -> impl Iterator<Item = Cell> {
    let end = centre.row.saturating_add(distance).saturating_add(1).min(size.rows);
    (centre.row.saturating_sub(distance)..end).flat_map(move |row| {
        let cols = distance.wrapping_sub(row.abs_diff(centre.row));
        let sides = [centre.col.wrapping_sub(cols), centre.col.wrapping_add(cols)];
        let cols = sides.into_iter().take(if cols == 0 { 1 } else { 2 });
        cols.filter(move |&col| col < size.cols).map(move |col| Cell::new(row, col))
    })
}
