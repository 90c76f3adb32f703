//! A* (Hart, Nilsson and Raphael, 1968) from a binary heap. With h = 0 it is Dijkstra's search.
//!
//! This is the engine for any rules, and the one to read first. A [`Successors`] type gives it each
//! node's successors: either the rules' own [moves](super::moves), or [jump points](super::fast::jps).
//!
//! **It stores** a record for each node, with its status, its parent and the low bits of its f.
//!
//! **Invariant.** The heuristic is consistent, so nodes are closed in order of f = g + h, and a closed
//! node's g is final. No open node's f is more than [`Successors::max_delta_f`] above the least.
//!
//! To follow this file, take the [`OpenList`] as a priority queue that breaks ties in a fixed way. Its
//! own file is all about fitting that into a few bytes.

use core::marker::PhantomData;

use super::backing_away;
use super::dimensions::{Dimensions, Node};
use super::engine::{Engine, Status};
use super::mode::Mode;
use super::open_list::{OpenList, OpenListState, Popped};
use super::parents::CHEAPEST_STATE;
use super::query::{Ends, Incumbent, Query};
use super::route::StoredRoute;
use crate::rules::Rules;
use crate::storage::records::{Layout, Record, Width};
use crate::storage::{Memory, spend};
use crate::{Cell, Error};

/// A way to generate the successors of a node.
pub trait Successors {
    type Width: Width;
    /// Whether a successor is one move away. Jumps need none of the work on states, free moves and
    /// keeping straight, and the compiler then leaves it out.
    const ARE_MOVES: bool = false;

    fn layout(dimensions: &Dimensions) -> Layout;

    /// The same once the backtrace has put the next moves in place of the parents.
    #[inline]
    fn route_layout(dimensions: &Dimensions) -> Layout {
        Self::layout(dimensions)
    }

    /// The most that a successor's f can be above its parent's.
    fn max_delta_f(dimensions: &Dimensions) -> u32;

    /// Calls [`Expansion::relax`] for each successor of [`Expansion::node`].
    fn expand<R: Rules + ?Sized, M: Mode>(expansion: &mut Expansion<'_, '_, R, Self, M>)
    where
        Self: Sized;

    /// As [`Engine::backtrace`]. `parent` is that of the first node of `route`, and is kept so.
    fn backtrace(
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        parent: &mut u16,
        work: &mut u32,
    ) -> Result<bool, Error>;
}

pub struct Successor {
    pub node: Node,
    /// Of the move or the jump that leads to it.
    pub cost: u32,
    /// What its record is to hold, if this is the cheapest way there.
    pub parent: u16,
}

pub struct AStar<S>(PhantomData<S>);

pub enum State {
    Expanding(OpenListState),
    /// With the parent of the node that the backtrace has come to.
    Backtracing {
        parent: u16,
    },
}

impl<S: Successors> Engine for AStar<S> {
    type State = State;

    #[inline]
    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let (mut state, layout) = (OpenListState::new(query), S::layout(&query.dimensions));
        query.mark_starts::<M>(rules, memory, layout, ends.starts, |memory, start| {
            OpenList::<S, M>::new(&mut state, memory, query.dimensions, mode).push_start(start);
        });
        query.mark_goals(rules, memory, layout, ends.goals);
        query.has_blocked_start = S::ARE_MOVES
            && !M::IS_BACKWARD
            && backing_away::mark_ways_out(
                rules,
                &mut memory.blocks,
                query.dimensions,
                ends.starts,
            );
        Ok(State::Expanding(state))
    }

    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        let State::Expanding(state) = state else { return Err(Error::BrokenRules) };
        let states = if S::ARE_MOVES { query.dimensions.states } else { 1 };
        let dimensions = Dimensions { states, ..query.dimensions };
        let mut open = OpenList::<S, M>::new(state, memory, dimensions, mode);
        while spend(work) {
            let (node, f, parent) = match open.pop() {
                Popped::Node { node, f, parent } => (node, f, parent),
                Popped::Again => continue,
                Popped::Empty => return Ok(Status::Exhausted),
            };
            if f >= query.f_limit {
                return Ok(Status::ReachedLimit);
            }
            let g = f.wrapping_sub(h::<S, M>(rules, query, node.cell));
            open.close(node);
            open.mode.visit_node(node, g);
            if !M::HAS_GOAL && is_first_on_its_cell(rules, &open, node) {
                open.set_value(node, CHEAPEST_STATE);
                open.mode.visit(node.cell, g);
                // A route may pass blocked cells as it backs away from a wall, but not end on one.
                if open.mode.is_goal(node.cell) && !rules.is_blocked(node.cell) {
                    let (goal, state, parent) = (node.cell, node.state, parent.unwrap_or(0));
                    query.offer_incumbent(Incumbent { cost: g, goal, state, parent });
                    return Ok(Status::ReachedLimit);
                }
            }

            let mut expansion =
                Expansion { rules, query, open: &mut open, node, parent, g, f, is_broken: false };
            S::expand(&mut expansion);
            if expansion.is_broken {
                return Err(Error::BrokenRules);
            }
        }
        Ok(Status::Paused)
    }

    #[inline]
    fn backtrace(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        if let State::Expanding(_) = state {
            *state = State::Backtracing { parent: query.incumbent.parent };
        }
        let State::Backtracing { parent } = state else { return Ok(false) };
        S::backtrace(rules, memory, query, route, parent, work)
    }

    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        S::route_layout(dimensions)
    }
}

/// A node that has just been closed, while its successors are relaxed.
pub struct Expansion<'a, 'm, R: ?Sized, S: Successors, M> {
    pub rules: &'a R,
    pub query: &'a mut Query,
    pub open: &'a mut OpenList<'m, S, M>,
    pub node: Node,
    /// `None` on a start.
    pub parent: Option<u16>,
    g: u32,
    f: u32,
    /// Whether the rules have broken their contract.
    pub is_broken: bool,
}

impl<R: Rules + ?Sized, S: Successors, M: Mode> Expansion<'_, '_, R, S, M> {
    /// Says whether this is the best way to the successor so far.
    #[inline(always)]
    pub fn relax(&mut self, Successor { node, cost, parent }: Successor) -> bool {
        let record = self.open.record(node);
        if S::ARE_MOVES && record.is_closed() {
            return false;
        }
        let g = self.g.wrapping_add(cost);
        let f = g.wrapping_add(h::<S, M>(self.rules, self.query, node.cell));
        if !S::ARE_MOVES && !self.open.would_improve(record, f) {
            false
        } else if f.wrapping_sub(self.f) > S::max_delta_f(&self.query.dimensions) {
            // The heuristic is not consistent.
            self.is_broken = true;
            false
        } else if M::HAS_GOAL && record == Record::GOAL {
            let Node { cell: goal, state } = node;
            self.query.offer_incumbent(Incumbent { cost: f, goal, state, parent })
        } else if !M::HAS_ROUTE && g > self.query.limit {
            false
        } else if !S::ARE_MOVES {
            self.open.push(node, f, parent, false);
            true
        } else {
            let is_free = cost == 0;
            self.open.push_if_better(node, record, f, parent, is_free)
                || self.open.prefer_parent(node, record, f, parent, is_free)
        }
    }
}

/// Jumps have one start and one goal, so the rules' own bound needs no correction.
#[inline]
fn h<S: Successors, M: Mode>(rules: &(impl Rules + ?Sized), query: &Query, cell: Cell) -> u32 {
    if S::ARE_MOVES {
        query.h::<M>(rules, cell)
    } else {
        rules.lower_bound(cell, query.heuristic.goal)
    }
}

/// A range reports each cell once: in the first state that is closed there and may end a route.
#[inline]
fn is_first_on_its_cell<S: Successors, M: Mode>(
    rules: &(impl Rules + ?Sized),
    open: &OpenList<'_, S, M>,
    Node { cell, state }: Node,
) -> bool {
    let was_reported = |state: u16| {
        let record = open.record(Node { cell, state: state as u8 });
        record.is_closed() && open.layout().value(record) == CHEAPEST_STATE
    };
    let states = open.dimensions.states;
    states == 1 || rules.may_end(state) && !(0..states).any(was_reported)
}
