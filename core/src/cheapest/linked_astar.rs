//! [A*](super::astar) to a goal under rules with [links](crate::rules::Linked), and with a
//! [heuristic](super::link_heuristic) that allows for them.
//!
//! **It stores** what A* does, and the [far ends](super::far_ends) of the links that it takes.
//!
//! **Invariant.** As for A*.

use super::astar::{self, AStar};
use super::engine::{Engine, Status};
use super::heuristic::Heuristic;
use super::link_heuristic::LinkHeuristic;
use super::mode::Mode;
use super::moves::Moves;
use super::query::{Ends, Query};
use super::route::StoredRoute;
use crate::rules::{BackingAway, Links, Offset, Rules, forward};
use crate::storage::Memory;
use crate::{Cell, Error, Size};

type Inner = AStar<Moves>;

/// The rules with the corrected heuristic. They are behind `dyn`, so all types share one copy of A*.
struct Guided<'a> {
    rules: &'a dyn Rules,
    heuristic: &'a LinkHeuristic,
}

impl Rules for Guided<'_> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        max_cost() -> u32;
        is_blocked(cell: Cell) -> bool;
        links() -> Option<&Links<'_>>;
        states() -> u16;
        step(from: Cell, to: Cell, state: u8) -> Option<(u32, u8)>;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
        backing_away() -> Option<&dyn BackingAway>;
        step_backing_away(from: Cell, to: Cell, state: u8) -> Option<(u32, u8)>;
    }

    /// To the nearest goal of the query, whichever is asked for.
    #[inline]
    fn lower_bound(&self, from: Cell, _: Cell) -> u32 {
        self.heuristic.at(self.rules, from)
    }
}

pub struct LinkedAStar;

pub struct State {
    heuristic: LinkHeuristic,
    astar: astar::State,
}

impl Engine for LinkedAStar {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let heuristic = LinkHeuristic::new(rules, query, ends);
        let guided = Guided { rules: &rules, heuristic: &heuristic };
        query.heuristic = Heuristic::new(&guided, ends.starts, ends.goals.get(..1).unwrap_or(&[]));
        query.f_start = query.heuristic.at(&guided, query.start);
        let astar = Inner::begin(&guided, mode, memory, query, ends)?;
        Ok(State { heuristic, astar })
    }

    fn step<M: Mode>(
        State { heuristic, astar }: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        Inner::step(astar, &Guided { rules: &rules, heuristic }, mode, memory, query, work)
    }

    fn backtrace(
        State { heuristic, astar }: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        Inner::backtrace(astar, &Guided { rules: &rules, heuristic }, memory, query, route, work)
    }
}
