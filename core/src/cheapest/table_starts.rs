//! Dijkstra's search from every cell that has a cost in a table, for [`relax`](super::Solver::relax).
//!
//! It reads the table in time slices, puts each start on the open list with its cost as g, and then
//! leaves the rest to [A*](super::astar). The starts' costs may lie far apart, so their records cannot
//! hold them: the open list asks the table instead.
//!
//! A full table would overflow any queue, so only the starts that matter are opened. The others stay
//! unseen, and keep their cost in the table unless a cheaper way reaches them.

use super::astar::{self, AStar};
use super::engine::{Engine, Status};
use super::mode::Mode;
use super::moves::Moves;
use super::open_list::OpenList;
use super::query::{Ends, Query};
use super::route::StoredRoute;
use crate::rules::{Rules, cost_across, for_each_move};
use crate::storage::{Memory, spend};
use crate::{Cell, Error, Size};

pub struct TableStarts;

pub struct State {
    cells_read: u32,
    astar: astar::State,
}

impl Engine for TableStarts {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        Ok(State { cells_read: 0, astar: AStar::<Moves>::begin(rules, mode, memory, query, ends)? })
    }

    fn step<M: Mode>(
        State { cells_read, astar }: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        let astar::State::Expanding(open) = astar else { return Err(Error::BrokenRules) };
        let (dimensions, layout) = (query.dimensions, query.dimensions.layout());
        for (_, cell) in dimensions.size.cells(*cells_read as usize..usize::MAX) {
            if !spend(work) {
                return Ok(Status::Paused);
            }
            *cells_read += 1;
            let Some(g) = start_cost(rules, mode, cell).filter(|&g| g <= query.limit) else {
                mode.drop_start(cell);
                continue;
            };
            if !needs_opening(rules, mode, dimensions.size, cell, g) {
                continue;
            }
            query.mark_starts::<M>(rules, memory, layout, &[cell], |memory, start| {
                OpenList::<Moves, M>::new(open, memory, dimensions, mode).push_start(start);
            });
        }
        AStar::<Moves>::step(astar, rules, mode, memory, query, work)
    }

    fn backtrace(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        AStar::<Moves>::backtrace(&mut state.astar, rules, memory, query, route, work)
    }
}

#[inline]
fn start_cost(rules: &(impl Rules + ?Sized), mode: &impl Mode, cell: Cell) -> Option<u32> {
    mode.start_cost(cell).filter(|_| !rules.is_blocked(cell))
}

/// Whether a start of cost `g` lowers a neighbour, and no neighbour lowers it. One that is lowered is
/// opened then, with its new cost.
#[inline]
fn needs_opening(
    rules: &(impl Rules + ?Sized),
    mode: &impl Mode,
    size: Size,
    cell: Cell,
    g: u32,
) -> bool {
    // A link may lead here from anywhere, and so lower any cell.
    if rules.links().is_some_and(|links| links.hops_at(cell, true).next().is_some()) {
        return true;
    }
    let lowers = |from: Cell, from_g: u32, to: Cell, to_g: u32| {
        from_g < to_g && cost_across(rules, from, to, true).is_some_and(|cost| cost < to_g - from_g)
    };
    let mut is_lowered = false;
    for_each_move(rules, size, cell, false, |_, cell, other| {
        is_lowered = is_lowered
            || start_cost(rules, mode, other).is_some_and(|it| lowers(other, it, cell, g));
    });
    let mut lowers_another = false;
    if !is_lowered {
        for_each_move(rules, size, cell, true, |_, cell, other| {
            lowers_another = lowers_another
                || match start_cost(rules, mode, other) {
                    Some(other_g) => lowers(cell, g, other, other_g),
                    None => cost_across(rules, cell, other, true).is_some(),
                };
        });
    }
    lowers_another
}
