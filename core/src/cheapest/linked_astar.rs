//! [A*](super::astar) to a goal under rules with [links](crate::rules::Linked).
//!
//! The rules' heuristic knows only their moves, so a link may break its consistency: h at the link's
//! entrance is above the link's cost plus h at its exit. This engine lowers h until no link does that.
//!
//! **It stores** what A* does, and the [far ends](super::far_ends) of the links that it takes.
//!
//! **Invariant.** As for A*. The least of several heuristics that are consistent along the moves is so
//! too, and [`LinkHeuristic::new`] ends with a pass that has checked each link.

use super::astar::{self, AStar};
use super::engine::{Engine, Status};
use super::heuristic::Heuristic;
use super::mode::Mode;
use super::moves::Moves;
use super::query::{Ends, Query};
use super::route::StoredRoute;
use crate::rules::{BackingAway, Links, Offset, Rules, forward};
use crate::storage::Memory;
use crate::{Cell, Error, Size};

/// Each takes a pass over the links to find, and a lower bound at each node.
const MAX_ENTRANCES: usize = 4;

type Inner = AStar<Moves>;

/// The least of the way to a goal by moves alone, the way through each of a few links, and a cap.
struct LinkHeuristic {
    by_moves: Heuristic,
    /// The entrances of the links that lead nearest to a goal, each with its h.
    entrances: heapless::Vec<(Cell, u32), MAX_ENTRANCES>,
    /// No way through any other short cut costs less.
    cap: u32,
}

impl LinkHeuristic {
    /// Lowers h at the entrances in the order of their new h, as Dijkstra's search from the goals would.
    fn new(rules: &(impl Rules + ?Sized), query: &Query, ends: Ends<'_>) -> Self {
        let by_moves = Heuristic::new(rules, ends.starts, ends.goals);
        // A link must not raise h by more than a move may cost.
        let cap = query.dimensions.max_cost;
        let mut heuristic = Self { by_moves, entrances: heapless::Vec::new(), cap };
        while let Some((entrance, h)) = heuristic.best_short_cut(rules, query.dimensions.size) {
            // A cap that is no lower than the start's h loses little, and saves the other passes.
            if h >= heuristic.at(rules, query.start)
                || heuristic.entrances.push((entrance, h)).is_err()
            {
                heuristic.cap = h;
                break;
            }
        }
        heuristic
    }

    /// Of the links that break consistency, the entrance that must get the lowest h, and that h.
    fn best_short_cut(&self, rules: &(impl Rules + ?Sized), size: Size) -> Option<(Cell, u32)> {
        let (mut entrance, mut least) = (None, self.cap);
        for hop in rules.links().into_iter().flat_map(Links::hops) {
            if hop.cost < least && size.contains(hop.from) && size.contains(hop.to) {
                let h = hop.cost.saturating_add(self.at(rules, hop.to));
                if h < least && h < self.at(rules, hop.from) {
                    (entrance, least) = (Some(hop.from), h);
                }
            }
        }
        Some((entrance?, least))
    }

    #[inline]
    fn at(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        let direct = self.by_moves.at(rules, cell).min(self.cap);
        self.entrances.iter().fold(direct, |least, &(entrance, h)| match h < least {
            true => least.min(rules.lower_bound(cell, entrance).saturating_add(h)),
            false => least,
        })
    }
}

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
