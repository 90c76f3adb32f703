//! The open list of [A*](super::astar): a heap that never loses a node, however small its queue is.
//!
//! Every open node has a key, and no two share one. So nodes are closed in the same order at every
//! size of queue, and the route is the same too.
//!
//! ```text
//! | f: 32 bits | one deeper: 1 bit | rows to the goal | columns to the goal | state |
//! ```
//!
//! **Spilling.** A key that the heap has no room for is dropped. Its block notes which of its spilled
//! nodes is the best, and the spill index leads to the best block. When that block's turn comes, the
//! keys of its open nodes are worked out from their records, and pushed again.
//!
//! **Zero-cost depth.** Among nodes of equal f, those reached by fewer moves of cost 0 come first, so
//! that a route does not wander where moving is free. As in a breadth-first search, only two depths
//! are open at once. A key says which of the two its node has, and a record says whether it is odd.

use super::astar::Successors;
use super::dimensions::{Dimensions, MOVE_BITS, Node};
use super::mode::Mode;
use super::query::Query;
use crate::storage::Memory;
use crate::storage::dirty_blocks::{PLAIN, SPILLED};
use crate::storage::heap::{Heap, HeapState, NO_KEY};
use crate::storage::records::{Layout, Record, Records};
use crate::storage::spill_index::{SpillIndex, SpillIndexState};
use crate::{Cell, MAX_SIDE, Size, arch};

const ONE_DEEPER: u64 = 1 << 31;

/// All of an [`OpenList`] that lasts from one time slice to the next, beside the lent memory.
pub struct OpenListState {
    heap: HeapState,
    spill_index: SpillIndexState,
    order: Order,
}

impl OpenListState {
    #[inline]
    pub fn new(query: &Query) -> Self {
        let order = Order {
            goal: query.heuristic.goal,
            f_start: query.f_start,
            f_min: query.f_start,
            is_depth_odd: false,
            closed: 0,
        };
        Self { heap: HeapState::EMPTY, spill_index: SpillIndexState::EMPTY, order }
    }

    /// How many nodes have been closed. Only a desktop counts them.
    #[inline]
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    pub fn closed(&self) -> u32 {
        self.order.closed
    }
}

/// What it takes to work out a node's key from its record.
struct Order {
    goal: Cell,
    f_start: u32,
    /// The f, and the zero-cost depth, of the node that was popped last.
    f_min: u32,
    is_depth_odd: bool,
    closed: u32,
}

/// When a node's turn comes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Priority {
    f: u32,
    is_one_deeper: bool,
}

impl Priority {
    /// Both tests are made, as a branch between them would often be mispredicted.
    #[inline]
    fn is_before(self, other: Self) -> bool {
        (self.f < other.f) | (self.f == other.f) & !self.is_one_deeper & other.is_one_deeper
    }
}

pub enum Popped {
    /// The open node of least f. A start has no parent.
    Node {
        node: Node,
        f: u32,
        parent: Option<u16>,
    },
    /// This step went on a stale key, or on taking spilled nodes back.
    Again,
    Empty,
}

pub struct OpenList<'a, S: Successors, M> {
    pub dimensions: Dimensions,
    /// It knows the g of starts that have one of their own.
    pub mode: &'a mut M,
    records: Records<'a, S::Width>,
    heap: Heap<'a>,
    spill_index: SpillIndex<'a>,
    order: &'a mut Order,
}

impl<'a, S: Successors, M: Mode> OpenList<'a, S, M> {
    #[inline]
    pub fn new(
        state: &'a mut OpenListState,
        memory: &'a mut Memory<'_>,
        dimensions: Dimensions,
        mode: &'a mut M,
    ) -> Self {
        Self {
            dimensions,
            mode,
            records: Records::new(&mut memory.blocks, S::layout(&dimensions)),
            heap: Heap::new(memory.queue, &mut state.heap),
            spill_index: SpillIndex::new(memory.spill_index, &mut state.spill_index),
            order: &mut state.order,
        }
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        if S::ARE_MOVES { self.records.layout() } else { S::layout(&self.dimensions) }
    }

    #[inline]
    pub fn record(&self, node: Node) -> Record {
        self.records.get(self.dimensions.index(node))
    }

    /// For a node whose record is [`Record::START`].
    #[inline]
    pub fn push_start(mut self, node: Node) {
        self.push_record(self.dimensions.index(node));
    }

    /// Opens a node, unless its `record` has a way in that is as good. `is_free` says that the move
    /// there cost nothing.
    #[inline(always)]
    pub fn push_if_better(
        &mut self,
        node: Node,
        record: Record,
        f: u32,
        parent: u16,
        is_free: bool,
    ) -> bool {
        let (priority, _) = self.open_record(f, parent, is_free);
        let is_better = if record.was_never_opened() {
            // It may be a start in a table that did not need opening.
            self.mode.start_cost(node.cell).is_none_or(|g| f < g)
        } else {
            priority.is_before(self.priority(record, node.cell))
        };
        if !is_better {
            return false;
        }
        self.push(node, f, parent, is_free);
        true
    }

    /// Whether a way in at `f` would improve on a node's `record`, where no move is free. It does not branch,
    /// because what a jump lands on is too random to predict.
    #[inline(always)]
    pub fn would_improve(&self, record: Record, f: u32) -> bool {
        let held = self.layout().excess(self.layout().value(record), self.order.f_min);
        record.was_never_opened()
            | record.is_open_with_parent() & (f.wrapping_sub(self.order.f_min) < held)
    }

    /// Any key that the node had stays in the heap, and is passed over when it is popped.
    #[inline(always)]
    pub fn push(&mut self, node: Node, f: u32, parent: u16, is_free: bool) {
        let (priority, opened) = self.open_record(f, parent, is_free);
        self.records.set(self.dimensions.index(node), opened);
        if let Some(dropped) = self.heap.push(self.key(priority, node)) {
            self.reborrow().spill(dropped);
        }
    }

    /// For a way in that is no better. If it is as good, the first move in the rules' table becomes the
    /// node's parent, which keeps routes straight. It says whether that is this one.
    #[inline]
    pub fn prefer_parent(
        &mut self,
        node: Node,
        record: Record,
        f: u32,
        parent: u16,
        is_free: bool,
    ) -> bool {
        let (priority, opened) = self.open_record(f, parent, is_free);
        let is_preferred = parent < self.layout().parent(record)
            && !record.is_start()
            && priority == self.priority(record, node.cell);
        if is_preferred {
            self.records.rewrite(self.dimensions.index(node), opened);
        }
        is_preferred
    }

    /// The priority and the record of a node that is opened now.
    #[inline]
    fn open_record(&self, f: u32, parent: u16, is_free: bool) -> (Priority, Record) {
        let is_one_deeper = is_free && f == self.order.f_min;
        // A node of a greater f has depth 0, which is even.
        let is_odd =
            S::ARE_MOVES & (f == self.order.f_min) & (self.order.is_depth_odd != is_one_deeper);
        (Priority { f, is_one_deeper }, self.layout().open(f, parent, is_odd))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Popped {
        let key = self.heap.peek();
        if self.spill_index.least() < key {
            self.reborrow().refill();
            return Popped::Again;
        } else if key == NO_KEY {
            return Popped::Empty;
        }
        self.heap.pop();
        let (f, node) = ((key >> 32) as u32, self.node_of(key));
        let record = self.record(node);
        if !record.is_open() {
            return Popped::Again;
        }
        if !S::ARE_MOVES || f != self.order.f_min {
            (self.order.f_min, self.order.is_depth_odd) = (f, false);
        } else if key & ONE_DEEPER != 0 {
            // Every open node of this f is one deeper, so that becomes the depth in hand.
            let last_key = key | u64::from(u32::MAX);
            self.heap.reborrow().lower_up_to(last_key, ONE_DEEPER);
            self.spill_index.reborrow().lower_up_to(last_key, ONE_DEEPER);
            self.order.is_depth_odd ^= true;
        }
        Popped::Node { node, f, parent: (!record.is_start()).then(|| self.layout().parent(record)) }
    }

    /// A closed node's f is not needed again, so its value becomes 0.
    #[inline]
    pub fn close(&mut self, node: Node) {
        let closed = self.layout().with_value(self.record(node).closed(), 0);
        self.records.rewrite(self.dimensions.index(node), closed);
        self.order.closed =
            self.order.closed.wrapping_add((arch::IS_DESKTOP && S::ARE_MOVES).into());
    }

    /// Keeps a few bits in the record of a closed node, for the backtrace.
    #[inline]
    pub fn set_value(&mut self, node: Node, value: u32) {
        let record = self.layout().with_value(self.record(node), value);
        self.records.rewrite(self.dimensions.index(node), record);
    }

    /// Writes a word of the storage that is no node's record.
    #[inline]
    pub fn set_word(&mut self, nth: usize, word: u32) {
        self.records.set_word(nth, word);
    }

    /// For an open node.
    #[inline]
    fn priority(&self, record: Record, cell: Cell) -> Priority {
        let Order { f_start, f_min, is_depth_odd, .. } = *self.order;
        if record.is_start() {
            let f = self.mode.start_cost(cell).unwrap_or(f_start);
            return Priority { f, is_one_deeper: false };
        }
        let delta_f = self.layout().excess(self.layout().value(record), f_min);
        let is_one_deeper = S::ARE_MOVES & (delta_f == 0) & (record.is_odd() != is_depth_odd);
        Priority { f: f_min.wrapping_add(delta_f), is_one_deeper }
    }

    /// Ties go to the node that is nearer to the goal, so that A* crosses open ground in one line.
    #[inline]
    fn key(&self, Priority { f, is_one_deeper }: Priority, Node { cell, state }: Node) -> u64 {
        let (goal, (col_bits, state_bits)) = (self.order.goal, self.field_widths());
        let place = zigzag(cell.row, goal.row) << col_bits | zigzag(cell.col, goal.col);
        let node = place << state_bits | u32::from(state);
        u64::from(f) << 32 | (ONE_DEEPER * u64::from(is_one_deeper)) | u64::from(node)
    }

    #[inline]
    fn node_of(&self, key: u64) -> Node {
        let (goal, (col_bits, state_bits)) = (self.order.goal, self.field_widths());
        let node = (key % ONE_DEEPER) as u32;
        let (place, state) = (node >> state_bits, node % (1 << state_bits));
        let (rows, cols) = (place >> col_bits, place % (1 << col_bits));
        let cell = Cell::new(unzigzag(rows, goal.row), unzigzag(cols, goal.col));
        Node { cell, state: state as u8 }
    }

    /// The bits of a key for the columns, and for the state. Rules with more than eight states are
    /// limited to [smaller maps](crate::rules::MAX_STATES), on which all the fields fit.
    #[inline]
    fn field_widths(&self) -> (u8, u8) {
        let has_states = self.dimensions.states > 1;
        let state_bits =
            if has_states { self.layout().parent_bits.saturating_sub(MOVE_BITS) } else { 0 };
        let Size { rows, cols } = self.dimensions.size;
        // Rows plus columns are at most 2¹⁷⁻ˢ, so the longer side takes 18 - s bits and the other 17 - s.
        let col_bits = (17 + u8::from(cols > rows)).saturating_sub(state_bits);
        (if state_bits <= 3 { MAX_SIDE.ilog2() as u8 + 1 } else { col_bits }, state_bits)
    }

    /// Cold calls take a copy, so that the fields of the original can stay in registers.
    #[inline]
    pub fn reborrow(&mut self) -> OpenList<'_, S, M> {
        OpenList {
            dimensions: self.dimensions,
            mode: self.mode,
            records: self.records.reborrow(),
            heap: self.heap.reborrow(),
            spill_index: self.spill_index.reborrow(),
            order: self.order,
        }
    }

    /// The key of the node at `index`, if that is open.
    #[inline(never)]
    fn key_at(&self, index: usize) -> Option<u64> {
        let record = Some(self.records.get(index)).filter(|record| record.is_open())?;
        let states = usize::from(self.dimensions.states);
        let (cell, state) = if states == 1 { (index, 0) } else { arch::divide(index, states) };
        let node = Node { cell: self.dimensions.size.cell(cell), state: state as u8 };
        Some(self.key(self.priority(record, node.cell), node))
    }

    /// Pushes the node at `index` as its record has it, if that is open.
    #[inline(never)]
    fn push_record(&mut self, index: usize) {
        if let Some(dropped) = self.key_at(index).and_then(|key| self.heap.push(key)) {
            self.spill(dropped);
        }
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self, key: u64) {
        let index = self.dimensions.index(self.node_of(key));
        if self.key_at(index) != Some(key) {
            // The key is stale.
            return;
        }
        let block = self.records.block_of(index);
        if key < self.least_spilled_in(block) {
            let place = index - self.records.nodes_in(block).start;
            self.records.flags.set_note(block, SPILLED | place as u8);
        }
        self.spill_index.add(block, key);
    }

    /// No spilled node of `block` has a lower key. If its best one has been closed since, the next
    /// best is not known, and 0 makes the block the first to be taken back.
    fn least_spilled_in(&self, block: usize) -> u64 {
        let note = self.records.flags.note(block);
        if note & SPILLED == 0 {
            return NO_KEY;
        }
        let best = self.records.nodes_in(block).start + usize::from(note & !SPILLED);
        self.key_at(best).unwrap_or(0)
    }

    /// Takes back the block that has the best spilled node.
    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        let group = self.spill_index.best_group();
        let mut blocks = group.start..group.end.min(self.records.flags.written().end);
        let (mut best_block, mut least, mut second_least) = (group.start, NO_KEY, NO_KEY);
        while let Some(block) = self.records.flags.next_noted(&mut blocks, SPILLED) {
            let key = self.least_spilled_in(block);
            second_least = second_least.min(least.max(key));
            if key < least {
                (best_block, least) = (block, key);
            }
        }
        self.spill_index.replace(best_block, second_least);
        if least != NO_KEY {
            self.records.flags.set_note(best_block, PLAIN);
            let nodes = self.records.nodes_in(best_block);
            for index in nodes.start..nodes.end.min(self.dimensions.nodes()) {
                self.push_record(index);
            }
        }
    }
}

/// The distance from `origin` to `at`, doubled, and less 1 if `at` is the lower: 0, -1, 1, -2 and 2
/// become 0, 1, 2, 3 and 4.
#[inline]
fn zigzag(at: u16, origin: u16) -> u32 {
    let gap = i32::from(at) - i32::from(origin);
    (gap << 1 ^ gap >> 31) as u32
}

#[inline]
fn unzigzag(code: u32, origin: u16) -> u16 {
    origin.wrapping_add((code >> 1 ^ (code & 1).wrapping_neg()) as u16)
}
