//! Dijkstra's search from bucket queues (Dial, 1969), for any rules with small costs and no states. It
//! serves ground where moves may be free, one-way moves, and rules that give no lower bound.
//!
//! Nodes are closed in *levels*: by g, and then by [zero-cost depth](super::open_list), so that a route
//! does not wander where moving is free. One queue holds the nodes of depth 0 by their g. The other holds
//! the depth in hand and the next, which so have room however many dearer nodes are waiting.
//!
//! **It stores** the same records as [A*](super::astar), and leaves a query to that if h is of any use.
//!
//! **Invariant.** No node leads to another of its own level, and of equal ways in, the first move in the
//! table wins. The search stops only between levels. So the order within one never shows.

use core::mem;

use super::astar::{self, AStar};
use super::dimensions::Dimensions;
use super::engine::{Engine, Status};
use super::mode::Mode;
use super::moves::Moves;
use super::query::{Ends, Incumbent, Query};
use super::route::StoredRoute;
use crate::rules::{Rules, cost_across, for_each_move};
use crate::storage::bucket_queue::{BucketQueue, BucketQueueState, MAX_BUCKETS, Refill};
use crate::storage::dirty_blocks::SPILLED;
use crate::storage::records::{AnyWidth, Record, Records};
use crate::storage::{Memory, spend};
use crate::{Cell, Error};

/// The note of a block in which the queue by depth has spilled a node.
const SPILLED_DEEPER: u8 = SPILLED >> 1;

pub struct BucketDijkstra;

pub fn fits(dimensions: Dimensions) -> bool {
    dimensions.states == 1 && !dimensions.is_packed && dimensions.max_cost < MAX_BUCKETS
}

pub enum State {
    Expanding { by_g: BucketQueueState, by_depth: BucketQueueState, level: Level },
    AStar(astar::State),
}

#[derive(Clone, Copy, Default)]
pub struct Level {
    g: u32,
    depth: u32,
    /// Whether a free move has opened a node of the next depth.
    has_deeper: bool,
    /// Whether `g` had reached [`Query::f_limit`] when the level began.
    is_past_limit: bool,
}

/// The words of the queue by depth and of the queue by g, and the buckets of the latter.
fn split(queue: &mut [u32], dimensions: Dimensions) -> (&mut [u32], &mut [u32], u32) {
    let (by_depth, by_g) = queue.split_at_mut_checked(queue.len() / 4).unwrap_or_default();
    (by_depth, by_g, (dimensions.max_cost % MAX_BUCKETS + 1).next_power_of_two().max(2))
}

impl Engine for BucketDijkstra {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        if M::HAS_GOAL && query.f_start > 0 {
            return AStar::<Moves>::begin(rules, mode, memory, query, ends).map(State::AStar);
        }
        let dimensions = query.dimensions;
        let (depth_words, g_words, count) = split(memory.queue, dimensions);
        let by_depth = BucketQueueState::new(depth_words, 2);
        let mut by_g = BucketQueueState::new(g_words, count);
        query.mark_starts::<M>(rules, memory, dimensions.layout(), ends.starts, |memory, start| {
            let mut records = Records::<AnyWidth>::new(&mut memory.blocks, dimensions.layout());
            let block = records.block_of(dimensions.index(start));
            let mut queue = BucketQueue::new(split(memory.queue, dimensions).1, count, &mut by_g);
            queue.push(start.cell.pack(), 0, &mut records.flags, block);
        });
        query.mark_goals(rules, memory, dimensions.layout(), ends.goals);
        let level = Level { is_past_limit: query.f_limit == 0, ..Level::default() };
        Ok(State::Expanding { by_g, by_depth, level })
    }

    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        let (by_g, by_depth, level) = match state {
            State::Expanding { by_g, by_depth, level } => (by_g, by_depth, level),
            State::AStar(astar) if M::HAS_GOAL => {
                return AStar::<Moves>::step(astar, rules, mode, memory, query, work);
            }
            State::AStar(_) => return Err(Error::BrokenRules),
        };
        let (depth_words, g_words, count) = split(memory.queue, query.dimensions);
        let mut slice = Slice {
            records: Records::new(&mut memory.blocks, query.dimensions.layout()),
            query,
            by_g: BucketQueue::new(g_words, count, by_g),
            by_depth: BucketQueue::new(depth_words, 2, by_depth).with_note(SPILLED_DEEPER),
            level: *level,
        };
        let status = slice.run(rules, mode, work);
        *level = slice.level;
        status
    }

    fn backtrace(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        if let State::Expanding { .. } = state {
            *state = State::AStar(astar::State::Backtracing { parent: query.incumbent.parent });
        }
        let State::AStar(astar) = state else { return Ok(false) };
        AStar::<Moves>::backtrace(astar, rules, memory, query, route, work)
    }
}

/// One time slice of the search. At depth 0, `by_depth` already stands at the next level. Deeper than
/// that, `by_g` already stands at the next g.
struct Slice<'a> {
    query: &'a mut Query,
    records: Records<'a, AnyWidth>,
    by_g: BucketQueue<'a>,
    by_depth: BucketQueue<'a>,
    level: Level,
}

impl Slice<'_> {
    #[inline]
    fn run<M: Mode>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        work: &mut u32,
    ) -> Result<Status, Error> {
        let Dimensions { size, max_cost, .. } = self.query.dimensions;
        while spend(work) {
            let entry = if self.level.depth == 0 { self.by_g.pop() } else { self.by_depth.pop() };
            let Some(cell) = entry.map(Cell::unpack) else {
                if self.refill() {
                    continue;
                }
                return Ok(Status::Exhausted);
            };
            let record = self.records.get(size.index(cell));
            if !record.is_open() {
                continue;
            } else if self.level.is_past_limit {
                return Ok(Status::ReachedLimit);
            }
            self.by_g.note_progress();
            self.records.rewrite(size.index(cell), record.closed());
            if !M::HAS_GOAL {
                mode.visit(cell, self.level.g);
            }
            let mut is_broken = false;
            for_each_move(
                rules,
                size,
                cell,
                M::IS_BACKWARD,
                #[inline(always)]
                |nth, cell, other| {
                    let record = self.records.get(size.index(other));
                    if !record.is_closed_with_parent()
                        && let Some(cost) = cost_across(rules, cell, other, M::IS_BACKWARD)
                    {
                        is_broken |= cost > max_cost;
                        self.relax::<M>(other, record, cost.min(max_cost), nth.into());
                    }
                },
            );
            if is_broken {
                return Err(Error::BrokenRules);
            }
        }
        Ok(Status::Paused)
    }

    #[inline(always)]
    fn relax<M: Mode>(&mut self, cell: Cell, record: Record, cost: u32, parent: u16) {
        let (layout, index) = (self.records.layout(), self.query.dimensions.size.index(cell));
        let g = self.level.g.wrapping_add(cost);
        let opened = layout.open(g, parent, cost == 0 && self.level.depth.is_multiple_of(2));
        if record != Record::UNSEEN {
            if M::HAS_GOAL && record == Record::GOAL {
                self.query.offer_incumbent(Incumbent { parent, ..Incumbent::new(g, cell) });
                return;
            }
            let held = self.delta_g(record);
            if record.is_start() || cost > held {
                return;
            } else if cost == held {
                if record.is_odd() == opened.is_odd() && parent < layout.parent(record) {
                    self.records.rewrite(index, opened);
                }
                return;
            }
        }
        if M::HAS_GOAL || g <= self.query.limit {
            self.records.set(index, opened);
            self.level.has_deeper |= cost == 0;
            self.push(cell, index, cost);
        }
    }

    /// For a node of a later level than the one in hand.
    #[inline(always)]
    fn push(&mut self, cell: Cell, index: usize, delta_g: u32) {
        let (block, is_deep) = (self.records.block_of(index), u32::from(self.level.depth > 0));
        if delta_g == 0 {
            self.by_depth.push(cell.pack(), is_deep, &mut self.records.flags, block);
        } else {
            self.by_g.push(cell.pack(), delta_g - is_deep, &mut self.records.flags, block);
        }
    }

    /// How far an open node's g is above the level's.
    #[inline]
    fn delta_g(&self, record: Record) -> u32 {
        let layout = self.records.layout();
        layout.excess(layout.value(record), self.level.g)
    }

    /// One step towards the next node, after a pop gave none. False if no node is open.
    #[inline]
    fn refill(&mut self) -> bool {
        let (flags, level) = (&mut self.records.flags, &mut self.level);
        let refill =
            if level.depth == 0 { self.by_g.refill(flags) } else { self.by_depth.refill(flags) };
        match refill {
            Refill::Block(block) => self.push_spilled(block),
            Refill::Again => {}
            Refill::Exhausted if level.depth == 0 => return false,
            Refill::NextBucket | Refill::Exhausted => {
                (level.g, level.depth) = match mem::take(&mut level.has_deeper) {
                    true => (level.g, level.depth + 1),
                    false => (level.g.wrapping_add(1), 0),
                };
                level.is_past_limit = level.g >= self.query.f_limit;
            }
        }
        true
    }

    /// Pushes again those open nodes of a block that belong to the queue in hand.
    #[inline]
    fn push_spilled(&mut self, block: usize) {
        let depth = self.level.depth;
        for (index, cell) in self.query.dimensions.size.cells(self.records.nodes_in(block)) {
            let record = self.records.get(index);
            if !record.is_open() {
                continue;
            }
            let (delta_g, flags) = (self.delta_g(record), &mut self.records.flags);
            let is_deeper = record.is_odd() == depth.is_multiple_of(2);
            if depth == 0 && !is_deeper {
                self.by_g.push(cell.pack(), delta_g, flags, block);
            } else if depth > 0 && delta_g == 0 {
                self.by_depth.push(cell.pack(), is_deeper.into(), flags, block);
            }
        }
    }
}
