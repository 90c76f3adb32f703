//! [A*](super::astar) under turn costs, beside a flood from the goals that can prove them walled off.
//!
//! A* alone would have to close every heading of every cell that it can reach. Turning never forbids a
//! move, so whether there is a route is a question about cells. The flood goes against the moves, depth
//! first and towards the start, and takes turns with A*. It ends for good when it meets a cell that A*
//! has reached. If it runs out of cells before that, there is no route.
//!
//! **It stores** one [`Record::FLOODED`] in each cell that it enters, which A* takes for unseen. A cell
//! has a record for each heading, and so for each move: the one that is marked tells the way back.

use core::marker::PhantomData;
use core::ops::Range;

use super::astar::{self, AStar};
use super::dimensions::{Dimensions, Node};
use super::engine::{Engine, Status};
use super::mode::Mode;
use super::moves::Moves;
use super::query::{Ends, Query};
use super::route::StoredRoute;
use crate::rules::{Rules, across};
use crate::storage::dirty_blocks::{PLAIN, SPILLED};
use crate::storage::records::{AnyWidth, Record, Records, Width};
use crate::storage::{Memory, spend};
use crate::{Cell, Error};

/// In its turn, A* closes so many nodes, and the flood takes so many steps. A step takes a small part of
/// the time of a node. Neither count depends on the queue, so nor does the outcome.
const NODES_PER_TURN: u32 = 512;
const STEPS_PER_TURN: u32 = 512;
/// A search that closes no more nodes than this pays nothing for the flood.
const NODES_BEFORE_FLOOD: u32 = 8192;

pub struct GoalFlood<W>(PhantomData<W>);

pub struct State {
    astar: astar::State,
    /// `None` once it has shown that there is a route.
    flood: Option<Flood>,
}

struct Flood {
    /// `None` between one goal and the next.
    at: Option<Cell>,
    /// The goals that it has not started from are among the cells with these indices.
    goals: Range<usize>,
    /// Its turn comes when A* has closed so many nodes.
    due_at: u32,
    steps_left: u32,
}

enum Step {
    Taken,
    MetAStar,
    RanOut,
}

impl<W: Width> Engine for GoalFlood<W> {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let goals = ends.goals.iter().map(|&goal| query.dimensions.size.index(goal));
        let goals = goals.clone().min().unwrap_or(0)..goals.max().map_or(0, |last| last + 1);
        let flood =
            Flood { at: None, goals, due_at: NODES_BEFORE_FLOOD, steps_left: STEPS_PER_TURN };
        let astar = AStar::<Moves<W>>::begin(rules, mode, memory, query, ends)?;
        Ok(State { astar, flood: Some(flood) })
    }

    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        while *work > 0 {
            let astar::State::Expanding(open) = &state.astar else {
                return Err(Error::BrokenRules);
            };
            let flood = state.flood.as_mut().filter(|_| !query.has_incumbent());
            let nodes_left =
                flood.as_ref().map_or(u32::MAX, |it| it.due_at.wrapping_sub(open.closed()));
            if let (Some(flood), 0) = (flood, nodes_left) {
                match flood.take_turn(rules, memory, query, work) {
                    Step::Taken => {}
                    Step::MetAStar => state.flood = None,
                    Step::RanOut => return Ok(Status::Exhausted),
                }
                continue;
            }
            let mut turn = nodes_left.min(*work);
            *work -= turn;
            let status =
                AStar::<Moves<W>>::step(&mut state.astar, rules, mode, memory, query, &mut turn)?;
            *work += turn;
            if status != Status::Paused {
                return Ok(status);
            }
        }
        Ok(Status::Paused)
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
}

impl Flood {
    fn take_turn(
        &mut self,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        work: &mut u32,
    ) -> Step {
        let dimensions = &query.dimensions;
        let mut records = Records::new(&mut memory.blocks, dimensions.layout());
        while spend(work) {
            let step = match self.at {
                Some(cell) => self.step_from(cell, rules, &mut records, query),
                None => self.look_for_goal(&records, dimensions),
            };
            if !matches!(step, Step::Taken) {
                return step;
            }
            self.steps_left -= 1;
            if self.steps_left == 0 {
                self.steps_left = STEPS_PER_TURN;
                self.due_at = self.due_at.wrapping_add(NODES_PER_TURN);
                break;
            }
        }
        Step::Taken
    }

    fn look_for_goal(&mut self, records: &Records<'_, AnyWidth>, dimensions: &Dimensions) -> Step {
        let Some(index) = self.goals.next() else { return Step::RanOut };
        let cell = dimensions.size.cell(index);
        let node = dimensions.index(cell.into());
        if records.get(node) == Record::GOAL {
            self.at = Some(cell);
        } else {
            // A goal's block has been written, so the clean ones are passed over.
            let mut blocks = records.block_of(node)..records.flags.written().end;
            let block =
                records.flags.next_noted(&mut blocks, PLAIN | SPILLED).unwrap_or(blocks.start);
            let first = records.nodes_in(block).start / usize::from(dimensions.states.max(1));
            self.goals.start = self.goals.start.max(first);
        }
        Step::Taken
    }

    /// Goes on to the new cell that is nearest to the start, or else back.
    #[inline]
    fn step_from(
        &mut self,
        cell: Cell,
        rules: &(impl Rules + ?Sized),
        records: &mut Records<'_, AnyWidth>,
        Query { dimensions, start, .. }: &Query,
    ) -> Step {
        let moves = (0..dimensions.states).map(|nth| nth as u8).zip(rules.moves());
        let (mut nearest, mut back) = (None, None);
        for (nth, &offset) in moves {
            match records.get(dimensions.index(Node { cell, state: nth })) {
                Record::FLOODED => back = Some(across(cell, offset, false)),
                record if record.is_reached() => return Step::MetAStar,
                _ => {}
            }
            let other = across(cell, offset, true);
            if !dimensions.size.contains(other) {
                continue;
            }
            let first = dimensions.index(other.into());
            let all = records.union(first..first + usize::from(dimensions.states));
            if (all == Record::UNSEEN || all.is_reached()) && rules.step(other, cell, 0).is_some() {
                if all.is_reached() {
                    return Step::MetAStar;
                }
                let rank = (other.steps_to(*start), nth, other);
                nearest = Some(rank.min(nearest.unwrap_or(rank)));
            }
        }
        self.at = back.filter(|&back| dimensions.size.contains(back));
        if let Some((_, state, cell)) = nearest {
            records.set(dimensions.index(Node { cell, state }), Record::FLOODED);
            self.at = Some(cell);
        }
        Step::Taken
    }
}
