//! Dijkstra's search from every cell that has a cost in a table, for [`relax`](super::Solver::relax).
//!
//! It reads the table in time slices, puts each start on the open list with its cost as g, and then
//! leaves the rest to [A*](super::astar). The starts' costs may lie far apart, so their records cannot
//! hold them: the open list asks the table instead.

use core::marker::PhantomData;

use super::astar::{self, AStar, Successors};
use super::dimensions::Dimensions;
use super::engine::{Engine, Status};
use super::mode::Mode;
use super::moves::Moves;
use super::open_list::OpenList;
use super::query::{Ends, Query};
use super::route::StoredRoute;
use crate::Error;
use crate::rules::Rules;
use crate::storage::records::{Layout, Width};
use crate::storage::{Memory, spend};

pub struct TableStarts<W>(PhantomData<W>);

pub struct State {
    cells_read: u32,
    astar: astar::State,
}

impl<W: Width> Engine for TableStarts<W> {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        Ok(State {
            cells_read: 0,
            astar: AStar::<Moves<W>>::begin(rules, mode, memory, query, ends)?,
        })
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
        let (dimensions, parent_bits) =
            (query.dimensions, Moves::<W>::parent_bits(&query.dimensions));
        for (_, cell) in dimensions.size.cells(*cells_read as usize..usize::MAX) {
            if !spend(work) {
                return Ok(Status::Paused);
            }
            *cells_read += 1;
            if mode.start_cost(cell).is_none_or(|g| g > query.limit || rules.is_blocked(cell)) {
                mode.drop_start(cell);
                continue;
            }
            query.mark_starts::<W, M>(rules, memory, &[cell], |memory, start| {
                OpenList::<W, M>::new(open, memory, dimensions, parent_bits, mode)
                    .push_start(start);
            });
        }
        AStar::<Moves<W>>::step(astar, rules, mode, memory, query, work)
    }

    fn backtrace(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        AStar::<Moves<W>>::backtrace(&mut state.astar, rules, memory, query, route, work)
    }

    fn layout(dimensions: &Dimensions) -> Layout {
        AStar::<Moves<W>>::layout(dimensions)
    }
}
