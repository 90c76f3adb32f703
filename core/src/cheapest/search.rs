//! Leads one query through its engine, in time slices: clear the last search away, expand nodes, and
//! backtrace.

use core::mem;

use super::dimensions::{Dimensions, Node, split_parent};
use super::engine::{Chosen, Engine, Saved, SavedState, Status};
use super::far_ends::{self, Way};
use super::mode::{Kind, Mode};
use super::parents;
use super::query::{Ends, Query, f_overflow};
use super::route::{Route, StoredRoute};
use crate::rules::{MAX_MOVES, Offset, Rules, across};
use crate::storage::Memory;
use crate::storage::records::Layout;
use crate::{Cell, Error, Outcome, arch};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Expanding,
    Backtracing,
    Found,
    OverLimit,
    /// No goal can be reached, or a range or a field is complete.
    Exhausted,
    /// There was an error, or a panic in the caller's code.
    Failed,
}

pub struct Search {
    kind: Kind,
    /// Whether it was begun by a call such as `start`, so that the caller may advance it.
    pub is_sliced: bool,
    /// Whether a time slice has ended before the search did, and the route is not checked yet.
    has_paused: bool,
    phase: Phase,
    query: Query,
    state: SavedState,
    /// As far as the backtrace has come.
    route: StoredRoute,
    layout: Layout,
    /// A copy, so that a route can be read with no rules at hand.
    moves: [Offset; MAX_MOVES],
}

type Begin<R, M> = fn(
    &mut Option<Search>,
    &R,
    &mut M,
    &mut Memory<'_>,
    (Dimensions, Ends<'_>, Option<u32>),
) -> Result<(), Error>;
type Advance<R, M> = fn(&mut Search, &R, &mut M, &mut Memory<'_>, u32) -> Result<bool, Error>;

/// [`Search::begin`] and [`Search::advance`], compiled for one engine.
pub struct Driver<R: ?Sized, M> {
    pub begin: Begin<R, M>,
    pub advance: Advance<R, M>,
}

impl<R: Rules + ?Sized, M: Mode> Chosen for Driver<R, M> {
    #[inline]
    fn of<E: Engine>() -> Self {
        Self { begin: Search::begin::<E, R, M>, advance: Search::advance::<E, R, M> }
    }
}

impl Search {
    /// Puts a new search into `slot`, for a query that has been checked.
    fn begin<E: Engine, R: Rules + ?Sized, M: Mode>(
        slot: &mut Option<Self>,
        rules: &R,
        mode: &mut M,
        memory: &mut Memory<'_>,
        (dimensions, ends, limit): (Dimensions, Ends<'_>, Option<u32>),
    ) -> Result<(), Error> {
        let query = Query::new(rules, dimensions, ends, limit);
        // It is made in place and then filled in, as a copy would link `memcpy` on a microcontroller.
        let search = slot.insert(Self {
            kind: M::KIND,
            is_sliced: false,
            has_paused: false,
            phase: Phase::Failed,
            route: StoredRoute::new(query.incumbent),
            query,
            state: SavedState::NotBegun,
            layout: E::layout(&dimensions),
            // Any filler will do but zeros, for which a microcontroller would link one more routine.
            moves: [(0, 1); MAX_MOVES],
        });
        search.moves.iter_mut().zip(rules.moves()).for_each(|(copy, &offset)| *copy = offset);
        memory.blocks.restart();
        search.state = E::begin(rules, mode, memory, &mut search.query, ends)?.save();
        search.phase = Phase::Expanding;
        Ok(())
    }

    /// Goes on for at most `work` steps, and says whether the search is over.
    fn advance<E: Engine, R: Rules + ?Sized, M: Mode>(
        &mut self,
        rules: &R,
        mode: &mut M,
        memory: &mut Memory<'_>,
        mut work: u32,
    ) -> Result<bool, Error> {
        let Self { query, route, state, .. } = self;
        // Any early way out of this function leaves the search failed.
        let mut phase = mem::replace(&mut self.phase, Phase::Failed);
        let state = E::State::restore(state).ok_or(Error::BrokenRules)?;
        // Engines that share a type of state differ in their layout.
        if query.dimensions != Dimensions::of(rules) || self.layout != E::layout(&query.dimensions)
        {
            return Err(Error::BrokenRules);
        }
        if phase == Phase::Expanding && memory.blocks.clear_some(&mut work) {
            phase = phase_after(E::step(state, rules, mode, memory, query, &mut work)?, query)?;
            if M::HAS_ROUTE && phase == Phase::Backtracing {
                *route = StoredRoute::new(query.incumbent);
            }
        }
        if M::HAS_ROUTE
            && phase == Phase::Backtracing
            && E::backtrace(state, rules, memory, query, route, &mut work)?
        {
            phase = Phase::Found;
        }
        self.phase = phase;
        self.has_paused |= !self.is_over();
        Ok(self.is_over())
    }

    /// Ends a search that has just begun, because no goal can be reached.
    #[inline]
    pub fn give_up(&mut self) {
        self.phase = Phase::Exhausted;
    }

    #[inline]
    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Found | Phase::OverLimit | Phase::Exhausted)
    }

    /// Comes before each time slice. It says whether the query has one start and one goal, so that the
    /// same engine can be chosen again.
    #[inline]
    pub fn resume(&self, kind: Kind) -> Result<bool, Error> {
        if !self.is_sliced || self.kind != kind || self.phase == Phase::Failed {
            return Err(Error::NoSearch);
        }
        let Query { has_one_start, has_one_goal, has_blocked_start, .. } = self.query;
        Ok(has_one_start && has_one_goal && !(arch::IS_DESKTOP && has_blocked_start))
    }

    /// Comes after the last time slice. The caller may have edited the map since `start`, so the route
    /// is held to the rules as they are now.
    pub fn check_route(
        &mut self,
        rules: &(impl Rules + ?Sized),
        memory: &Memory<'_>,
    ) -> Result<(), Error> {
        let has_paused = mem::take(&mut self.has_paused);
        let is_allowed = match self.route(memory) {
            None => true,
            Some(cells) if has_paused => self.route.is_allowed(cells, rules),
            // Within one slice, only the ends were taken on trust.
            Some(_) => self.route.has_allowed_ends(rules),
        };
        if !is_allowed {
            self.phase = Phase::Failed;
            return Err(Error::BrokenRules);
        }
        Ok(())
    }

    /// For a search that is over.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Found => Outcome::Found(self.route.found),
            Phase::OverLimit => Outcome::OverLimit,
            _ => Outcome::Unreachable,
        }
    }

    #[inline]
    pub fn route<'a>(&'a self, memory: &'a Memory<'_>) -> Option<Route<'a>> {
        let Self { route, query, layout, moves, .. } = self;
        (self.phase == Phase::Found)
            .then(|| Route::new(route, memory.blocks.bytes, &query.dimensions, *layout, moves))
    }

    /// After a range, makes the route to `goal` this search's route, if the range has one. The records
    /// do not hold whole costs, so the caller gives the `cost` for [`outcome`](Self::outcome) to report.
    pub fn pick_route(
        &mut self,
        memory: &mut Memory<'_>,
        goal: Cell,
        cost: u32,
    ) -> Result<(), Error> {
        self.check_complete(Kind::Range, goal)?;
        let (dimensions, layout, moves) = (self.query.dimensions, self.layout, &self.moves);
        let mut tree = parents::Tree { bytes: memory.blocks.bytes, dimensions, layout, moves };
        if mem::replace(&mut self.phase, Phase::Failed) == Phase::Found {
            tree.restore(&self.route);
        }
        (self.phase, self.route) = match tree.route_to(goal, cost)? {
            Some(route) => (Phase::Found, route),
            None => (Phase::Exhausted, self.route),
        };
        Ok(())
    }

    /// After a field, which went against the moves, a cell's parent is where it goes next.
    pub fn next_move(&self, memory: &Memory<'_>, cell: Cell) -> Result<Option<Cell>, Error> {
        self.check_complete(
            if self.kind == Kind::Relax { Kind::Relax } else { Kind::Field },
            cell,
        )?;
        let index = self.query.dimensions.index(Node::from(cell));
        let record = self.layout.read_low(memory.blocks.bytes, index);
        let (dimensions, parent) = (&self.query.dimensions, self.layout.parent(record));
        Ok(record.is_closed_with_parent().then(|| match far_ends::is_link(dimensions, parent) {
            true => far_ends::read(memory.blocks.bytes, dimensions, cell.into(), Way::Back),
            false => across(cell, split_parent(parent, &self.moves).0, false),
        }))
    }

    fn check_complete(&self, kind: Kind, cell: Cell) -> Result<(), Error> {
        if self.kind != kind || !self.is_over() {
            return Err(Error::NoSearch);
        }
        self.query.dimensions.size.check_contains(cell)
    }
}

#[inline]
fn phase_after(status: Status, query: &Query) -> Result<Phase, Error> {
    let (cost, f_overflow) = (query.incumbent.cost, f_overflow(query.dimensions));
    match status {
        Status::Paused => Ok(Phase::Expanding),
        _ if cost <= query.limit && cost < f_overflow => Ok(Phase::Backtracing),
        Status::Exhausted if !query.has_incumbent() => Ok(Phase::Exhausted),
        _ if query.limit < f_overflow => Ok(Phase::OverLimit),
        _ => Err(Error::Overflow),
    }
}
