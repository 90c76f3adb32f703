//! A* from a bucket queue (Dial, 1969), for two-way rules with small costs. It does not sort, which
//! makes it two to four times as fast as [A* from a heap](super::astar).
//!
//! **It stores** a record for each node, with its status and the low bits of its g. A range or a field
//! also keeps the parent. A route cannot: the order within a bucket depends on the size of the queue,
//! and so would the parents. Its [backtrace](super::bucket_backtrace) goes by g instead.
//!
//! **Invariant.** When a bucket is finished, every node whose f lies in it or below has its final g.
//! Mostly a bucket holds one f, and a node is closed once. With dearer moves, such as 70 and 99, a
//! bucket holds several, and a node may be opened again before its bucket is finished.

use core::hint::cold_path;
use core::marker::PhantomData;

use super::bucket_backtrace::Backtrace;
use super::dimensions::{Dimensions, SHORT_PARENT_BITS};
use super::engine::{Engine, Status};
use super::mode::{Kind, Mode};
use super::query::{Ends, Incumbent, Query};
use super::route::StoredRoute;
use crate::rules::{Rules, Structure, cost_across, for_each_move_unrolled};
use crate::storage::bucket_queue::{BucketQueue, BucketQueueState, MAX_BUCKETS, Refill};
use crate::storage::records::{Layout, Record, Records, Width};
use crate::storage::{Memory, spend};
use crate::{Cell, Error, Size};

/// A node may be expanded once for each f in its bucket, so wider buckets can be slower than a heap.
const MAX_BUCKET_WIDTH: u32 = 64;

/// How values of f fall into buckets.
#[derive(Clone, Copy)]
pub struct Buckets {
    /// Each bucket holds `1 << width_bits` values of f.
    width_bits: u8,
    /// How many can be in use at once, rounded up to a power of two.
    count: u8,
}

impl Buckets {
    /// `None` if the rules do not suit a bucket queue.
    #[inline]
    pub fn of<M: Mode>(structure: Structure<'_>, dimensions: Dimensions) -> Option<Self> {
        let two_way = structure.two_way().filter(|_| dimensions.states == 1)?;
        let (least, most) = (two_way.least_cost, dimensions.max_cost);
        let max_delta_f = most.saturating_add(if M::HAS_GOAL { two_way.max_delta_h } else { 0 });

        // Two values of g are compared by their low bits, so they must be under half the values apart.
        let layout = Layout { parent_bits: SHORT_PARENT_BITS, ..dimensions.layout() };
        let widest = (layout.values() / 2).checked_sub(most.saturating_add(most))?;
        // With h = 0, no node is opened again if a bucket is no wider than a move.
        let widest = widest.min(least).min(MAX_BUCKET_WIDTH);
        let is_narrow = max_delta_f < MAX_BUCKETS || M::NEEDS_ORDER && least < most;
        let width_bits = if is_narrow && widest > 0 { 0 } else { widest.checked_ilog2()? };

        let count = match max_delta_f.div_ceil(1 << width_bits) {
            ..4 => 4,
            4..8 => 8,
            8..16 => 16,
            16..32 => 32,
            32..MAX_BUCKETS => MAX_BUCKETS,
            _ => return None,
        };
        Some(Self { width_bits: width_bits as u8, count: count as u8 })
    }
}

pub struct BucketAStar<W>(PhantomData<W>);

pub enum State {
    Expanding(Frontier),
    Backtracing(Backtrace),
}

/// The open list, and where the search stands in it.
pub struct Frontier {
    queue: BucketQueueState,
    buckets: Buckets,
    position: Position,
}

struct Position {
    /// The least f that the current bucket can hold. The first bucket *ends* at the start's f, so that
    /// it holds just the nodes of routes with no detour. For that one this may have wrapped below 0.
    bucket_start: u32,
    /// No open node has a lower f.
    f_min: u32,
    /// How often a closed node may be opened again. Only broken rules use these up.
    reopenings_left: u32,
}

impl<W: Width> Engine for BucketAStar<W> {
    type State = State;

    #[inline]
    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        _: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let dimensions = query.dimensions;
        let buckets = Buckets::of::<M>(rules.structure(), dimensions).ok_or(Error::BrokenRules)?;
        let mut queue = BucketQueueState::new(memory.queue, buckets.count.into());
        let layout = Self::layout(&dimensions);
        query.mark_starts::<M>(rules, memory, layout, ends.starts, |memory, start| {
            let mut records = Records::<W>::new(&mut memory.blocks, layout);
            let block = records.block_of(dimensions.size.index(start.cell));
            BucketQueue::new(memory.queue, buckets.count.into(), &mut queue).spill(
                start.cell.pack(),
                0,
                &mut records.flags,
                block,
            );
        });
        query.mark_goals(rules, memory, layout, ends.goals);
        let width = 1_u32 << buckets.width_bits;
        let position = Position {
            bucket_start: query.f_start.wrapping_sub(width - 1),
            f_min: query.f_start,
            reopenings_left: (dimensions.size.area() as u32).wrapping_mul(width - 1),
        };
        Ok(State::Expanding(Frontier { queue, buckets, position }))
    }

    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        let State::Expanding(frontier) = state else { return Err(Error::BrokenRules) };
        let Frontier { queue, buckets, position } = frontier;
        let mut search = Slice::<_, W, M> {
            rules,
            mode,
            size: query.dimensions.size,
            records: Records::new(&mut memory.blocks, Self::layout(&query.dimensions)),
            query,
            queue: BucketQueue::new(memory.queue, buckets.count.into(), queue),
            // Said again for one-byte records, this leaves the code for wide buckets out.
            width_bits: if W::BYTES == 1 { 0 } else { buckets.width_bits },
            position,
        };
        Ok(search.run(work))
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
        if let State::Expanding(frontier) = state {
            let is_bucket_unfinished = frontier.position.f_min <= query.incumbent.cost;
            *state = State::Backtracing(Backtrace::new(query, is_bucket_unfinished));
        }
        let State::Backtracing(backtrace) = state else { return Ok(false) };
        let records = Records::<W>::new(&mut memory.blocks, Self::layout(&query.dimensions));
        backtrace.run(rules, records, query, route, work)
    }

    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        Layout { parent_bits: SHORT_PARENT_BITS, ..dimensions.layout() }.at_width::<W>()
    }
}

/// One time slice of the search.
struct Slice<'a, R: ?Sized, W, M> {
    rules: &'a R,
    mode: &'a mut M,
    query: &'a mut Query,
    size: Size,
    records: Records<'a, W>,
    queue: BucketQueue<'a>,
    width_bits: u8,
    position: &'a mut Position,
}

impl<R: Rules + ?Sized, W: Width, M: Mode> Slice<'_, R, W, M> {
    #[inline]
    fn run(&mut self, work: &mut u32) -> Status {
        while spend(work) {
            let Some(cell) = self.queue.pop().map(Cell::unpack) else {
                match self.queue.refill(&mut self.records.flags) {
                    Refill::Block(block) => self.push_spilled(block),
                    Refill::Again => {}
                    // A range opens no node that is over the limit.
                    Refill::NextBucket
                        if !M::HAS_ROUTE && self.position.f_min >= self.query.limit =>
                    {
                        return Status::Exhausted;
                    }
                    Refill::NextBucket => {
                        self.position.bucket_start =
                            self.position.bucket_start.wrapping_add(1 << self.width_bits);
                        self.position.f_min = self.position.bucket_start;
                    }
                    Refill::Exhausted => return Status::Exhausted,
                }
                continue;
            };
            let index = self.size.index(cell);
            let record = self.records.get(index);
            if !record.is_open() {
                continue;
            } else if self.position.f_min >= self.query.f_limit && !self.must_break_tie() {
                return Status::ReachedLimit;
            }
            self.queue.note_progress();
            self.records.rewrite(index, record.closed());
            let g = self.records.layout().value(record);
            if !M::HAS_GOAL {
                let delta_f = if self.width_bits == 0 { 0 } else { self.delta_f(cell, g) };
                let whole_g = self.position.bucket_start.wrapping_add(delta_f);
                self.mode.visit(cell, whole_g);
                if self.mode.is_goal(cell) {
                    self.query.offer_incumbent(Incumbent::new(whole_g, cell));
                }
                // No move is free, so none leads on from the rim of a range.
                if !M::HAS_ROUTE && self.position.f_min >= self.query.limit {
                    continue;
                }
            }
            self.expand(cell, g);
        }
        Status::Paused
    }

    /// Which of several equally cheap goals is reached first depends on the queue. So their bucket is
    /// finished, and the incumbent is the best of them all.
    #[inline]
    fn must_break_tie(&self) -> bool {
        let Query { has_one_goal, heuristic, incumbent, .. } = &*self.query;
        M::HAS_ROUTE
            && !has_one_goal
            && self.position.f_min == incumbent.cost
            && heuristic.may_tie_at(incumbent.cost)
    }

    /// Here and below, a `g` has only its low bits right.
    #[inline]
    fn expand(&mut self, cell: Cell, g: u32) {
        let (rules, size) = (self.rules, self.size);
        // A route past plain walls is what the smallest programs link, so there flash comes before speed.
        let is_plain = matches!(rules.structure(), Structure::PlainFour(_));
        // With h = 0 and equal costs this is a breadth-first search, whose first way in is the best.
        let is_breadth_first = is_plain && M::KIND == Kind::Find;
        let is_hot = W::BYTES != 1 || !is_plain || is_breadth_first;
        for_each_move_unrolled(
            rules,
            size,
            cell,
            M::IS_BACKWARD,
            is_hot,
            #[inline(always)]
            |nth, cell, other| {
                let record = self.records.get(size.index(other));
                let is_final = record.is_closed_with_parent() && !self.may_reopen();
                if is_final || is_breadth_first && record != Record::UNSEEN {
                    return;
                }
                if let Some(cost) = cost_across(rules, cell, other, M::IS_BACKWARD) {
                    self.relax(other, record, g.wrapping_add(cost), u16::from(nth % 8));
                }
            },
        );
    }

    #[inline]
    fn may_reopen(&self) -> bool {
        M::HAS_GOAL && self.width_bits > 0
    }

    #[inline(always)]
    fn relax(&mut self, cell: Cell, record: Record, g: u32, parent: u16) {
        let (layout, index) = (self.records.layout(), self.size.index(cell));
        if record.is_reached() {
            // Moves are two-way, so the two g are near each other, and their low bits tell the lesser.
            let excess = layout.excess(g, layout.value(record));
            if !M::HAS_ROUTE && excess == 0 && record.is_open() && parent < layout.parent(record) {
                // Of equal ways in, the first move in the table wins, whichever came first.
                self.records.rewrite(index, layout.open(g, parent, false));
            }
            let is_cheaper = excess > layout.values() / 2;
            let mut may_reopen = || self.may_reopen() && spend(&mut self.position.reopenings_left);
            if !is_cheaper || !record.is_open() && !may_reopen() {
                return;
            }
        }
        let delta_f = self.delta_f(cell, g);
        let f = self.position.bucket_start.wrapping_add(delta_f);
        if M::HAS_GOAL && record == Record::GOAL {
            cold_path();
            self.query.offer_incumbent(Incumbent::new(f, cell));
        } else if M::HAS_ROUTE || f <= self.query.limit {
            self.records.set(index, layout.open(g, if M::HAS_ROUTE { 0 } else { parent }, false));
            self.push(cell, index, delta_f);
        }
    }

    /// How far a node's f is above the start of the current bucket.
    #[inline]
    fn delta_f(&self, cell: Cell, g: u32) -> u32 {
        let f = g.wrapping_add(self.query.h::<M>(self.rules, cell));
        self.records.layout().excess(f, self.position.bucket_start)
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, index: usize, delta_f: u32) {
        let block = self.records.block_of(index);
        self.queue.push(cell.pack(), delta_f >> self.width_bits, &mut self.records.flags, block);
    }

    #[inline]
    fn push_spilled(&mut self, block: usize) {
        for (index, cell) in self.size.cells(self.records.nodes_in(block)) {
            let record = self.records.get(index);
            if record.is_open() {
                self.push(cell, index, self.delta_f(cell, self.records.layout().value(record)));
            }
        }
    }
}
