//! Bit-parallel A* on bitboards, for one four-way route past plain walls. It expands up to 64 cells at
//! a time, and finds the route that [bucket A*](crate::cheapest::bucket_astar) would.
//!
//! **It stores** four bitboards for each 8×8 [tile] of the map, and no g: half a byte a cell. The
//! route's steps are listed after the tiles. The open list is a bucket queue of tiles.
//!
//! **Invariant.** With h as the steps to the goal, a step towards the goal leaves f as it is, and any
//! other adds 2. So the cells of one f are found by a [flood] of goalward steps, and every other step
//! *seeds* the flood of the next f. The goal's own f is finished before the search stops.
//!
//! Before all that, a short [probe](backtrace::Walk::probe) looks for a route with no detour.

mod backtrace;
mod flood;
mod tile;

use self::backtrace::Walk;
use self::flood::FloodState;
use self::tile::Tile;
use crate::cheapest::dimensions::Dimensions;
use crate::cheapest::engine::{Engine, Status};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::{Ends, Incumbent, Query};
use crate::cheapest::route::{Format, StoredRoute};
use crate::miss::NeverMisses;
use crate::rules::Rules;
use crate::storage::Memory;
use crate::storage::dirty_blocks::{DirtyBlocks, Flags};
use crate::{Cell, Error, Size};

/// The steps, forth or back, that the probe may make for each move of its route.
const TRIES_PER_MOVE: u32 = 4;

pub struct Bitboard;

impl Bitboard {
    /// Whether the tiles and the steps fit into a byte a cell. On a thin map they do not.
    #[inline]
    pub fn fits(Dimensions { size, .. }: Dimensions) -> bool {
        step_list_start(size) + size.area() / 4 < size.area()
    }
}

pub enum State {
    Probing { route: StoredRoute, tries_left: u32 },
    Flooding(FloodState),
}

impl Engine for Bitboard {
    type State = State;

    #[inline]
    fn begin<M: Mode>(
        _: &(impl Rules + ?Sized),
        _: &mut M,
        _: &mut Memory<'_>,
        query: &mut Query,
        _: Ends<'_>,
    ) -> Result<State, Error> {
        let goal = query.heuristic.goal;
        let moves = query.start.steps_to(goal);
        let tries_left = if moves < query.f_limit { TRIES_PER_MOVE * moves + 8 } else { 0 };
        Ok(State::Probing { route: StoredRoute::new(Incumbent::new(moves, goal)), tries_left })
    }

    #[inline]
    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        _: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        if let State::Probing { route, tries_left } = state {
            match Walk::new(&mut memory.blocks, query).probe(rules, route, tries_left, work) {
                Some(false) => return Ok(Status::Paused),
                Some(true) => {
                    query.offer_incumbent(Incumbent::new(route.found.cost, route.found.to));
                    return Ok(Status::ReachedLimit);
                }
                None => {
                    // The probe's marks are cleared away as a search's are.
                    memory.blocks.restart();
                    *state = State::Flooding(FloodState::new(memory, query));
                }
            }
        }
        match state {
            State::Flooding(flood) if memory.blocks.clear_some(work) => {
                let (tiles, _, flags) = parts(query.dimensions.size, &mut memory.blocks);
                Ok(flood.run(rules, tiles, flags, memory.queue, query, work))
            }
            _ => Ok(Status::Paused),
        }
    }

    #[inline]
    fn backtrace(
        state: &mut State,
        _: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        if let State::Probing { route: probed, .. } = state {
            *route = *probed;
        }
        let first_byte = step_list_start(query.dimensions.size) as u32;
        route.format = Format::StepList { first_byte };
        Walk::new(&mut memory.blocks, query).backtrace(route, work).ok_or(Error::BrokenRules)?;
        Ok(route.found.moves == route.found.cost)
    }
}

/// The tiles that cover a map.
#[inline]
fn tiling(size: Size) -> Size {
    Size::new(size.rows.div_ceil(8), size.cols.div_ceil(8))
}

#[inline]
fn step_list_start(size: Size) -> usize {
    tiling(size).area() * size_of::<Tile>()
}

/// A cell's tile, and its bit there.
#[inline]
fn locate(cell: Cell) -> (Cell, u64) {
    (Cell::new(cell.row / 8, cell.col / 8), 1 << (cell.row % 8 * 8 + cell.col % 8))
}

/// Values of f go up in twos, and take turns at a tile's two pairs of bitboards.
#[inline]
fn parity(f: u32) -> usize {
    f as usize / 2 % 2
}

/// The tiles, the list of steps and the flags.
#[inline]
fn parts<'a>(
    size: Size,
    blocks: &'a mut DirtyBlocks<'_>,
) -> (&'a mut [Tile], &'a mut [u8], Flags<'a>) {
    let (bytes, flags) = blocks.parts();
    let (tiles, steps) =
        bytes.split_at_mut_checked(step_list_start(size)).never_misses().unwrap_or_default();
    (tiles.as_chunks_mut().0.as_chunks_mut().0, steps, flags)
}
