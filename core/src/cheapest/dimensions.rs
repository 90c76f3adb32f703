//! The nodes of a search, and the memory that their records take.

use super::far_ends;
use crate::rules::{MAX_COST, MAX_MOVES, MAX_STATES, Offset, Rules, Structure};
use crate::storage::Memory;
use crate::storage::records::Layout;
use crate::{Cell, Error, Size, arch};

/// What A* searches over. Most rules have only state 0; with turn costs the state is the heading.
#[derive(Clone, Copy)]
pub struct Node {
    pub cell: Cell,
    pub state: u8,
}

impl From<Cell> for Node {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self { cell, state: 0 }
    }
}

/// The low bits of a record's parent are a move's place in the rules' table. Any others are the state
/// at that move's other end.
pub const MOVE_BITS: u8 = MAX_MOVES.ilog2() as u8;
/// Enough for an engine that has at most eight moves and no states.
pub const SHORT_PARENT_BITS: u8 = 3;

#[inline]
pub fn join_parent(nth_move: u8, state: u8) -> u16 {
    (u16::from(state) << MOVE_BITS) | (u16::from(nth_move) % (1 << MOVE_BITS))
}

/// The move of a parent, and the state at its other end.
#[inline]
pub fn split_parent(parent: u16, moves: &[Offset]) -> (Offset, u8) {
    let offset = moves.get(usize::from(parent) % MAX_MOVES).copied().unwrap_or_default();
    (offset, (parent >> MOVE_BITS) as u8)
}

/// What the rules say of themselves that decides the memory. A search keeps its own copy, so that
/// rules whose replies change cannot lead it outside its storage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dimensions {
    pub size: Size,
    pub states: u16,
    pub max_cost: u32,
    pub has_links: bool,
    /// Whether [packed](Layout::packed) records suit the rules. They take two bytes up to a `max_cost` of
    /// 2,047, where plain ones take four from 512.
    pub is_packed: bool,
}

impl Dimensions {
    #[inline]
    pub fn of(rules: &(impl Rules + ?Sized)) -> Self {
        let plain = Self::new(rules.size(), rules.max_cost(), rules.states());
        if let Some(links) = rules.links() {
            return plain.with_links(links.max_cost());
        }
        let is_packed = matches!(rules.structure(), Structure::NoFreeMoves)
            && plain.states == 1
            && (2..Layout::packed(SHORT_PARENT_BITS).values() / 2).contains(&plain.max_cost);
        Self { is_packed, ..plain }
    }

    #[inline]
    pub const fn new(size: Size, max_cost: u32, states: u16) -> Self {
        Self { size, states, max_cost, has_links: false, is_packed: false }
    }

    /// A link can change h by any amount, so `max_cost` becomes all that the widest records allow.
    pub const fn with_links(self, dearest_link: u32) -> Self {
        let room = Layout::of::<u32>(MOVE_BITS + self.state_bits()).values() / 2 - 1;
        let room = if room < MAX_COST { room } else { MAX_COST };
        let dearest = if dearest_link > self.max_cost { dearest_link } else { self.max_cost };
        Self { max_cost: if dearest > room { dearest } else { room }, has_links: true, ..self }
    }

    /// Where a node's record is.
    #[inline]
    pub fn index(&self, node: Node) -> usize {
        self.size.index(node.cell) * usize::from(self.states) + usize::from(node.state)
    }

    #[inline]
    pub fn nodes(&self) -> usize {
        self.size.area() * usize::from(self.states)
    }

    #[inline]
    pub const fn state_bits(&self) -> u8 {
        (u16::BITS - self.states.saturating_sub(1).leading_zeros()) as u8
    }

    /// The narrowest records in which A* can search under any such rules. One move raises f by at most
    /// twice `max_cost`, and a record's value must tell all of those apart.
    #[inline]
    pub const fn layout(&self) -> Layout {
        let parent_bits = MOVE_BITS + self.state_bits();
        let (one, two) = (Layout::of::<u8>(parent_bits), Layout::of::<u16>(parent_bits));
        if self.is_packed {
            Layout::packed(SHORT_PARENT_BITS)
        } else if self.states <= 1 && self.max_cost < one.values() / 2 {
            one
        } else if self.max_cost < two.values() / 2 {
            two
        } else {
            Layout::of::<u32>(parent_bits)
        }
    }

    /// The bytes of all the records, which are enough for A* and so for any query.
    #[inline(always)]
    pub const fn record_bytes(&self) -> usize {
        let per_node = self.layout().bytes as usize + self.has_links as usize * far_ends::BYTES;
        let (cells, per_cell) = (self.size.area(), self.states as usize * per_node);
        // The first case cannot overflow, and spares a microcontroller a 64-bit multiplication.
        if per_cell <= 16 { cells.wrapping_mul(per_cell) } else { cells.saturating_mul(per_cell) }
    }

    /// The bytes of records, and of scratch, that a solver for such rules asks for. Unless every move
    /// costs 1, a desktop asks for enough to run its fastest engines.
    #[inline]
    pub const fn bytes_to_lend(&self) -> (usize, usize) {
        let (records, wide) = (self.record_bytes(), self.wide_record_bytes());
        if arch::IS_DESKTOP && self.max_cost > 1 {
            (if records > wide { records } else { wide }, self.scratch_bytes())
        } else {
            (records, 0)
        }
    }

    /// Four bytes for each cell, and for a vector that begins on the last.
    #[inline]
    const fn wide_record_bytes(&self) -> usize {
        self.size.area().saturating_add(7).saturating_mul(4)
    }

    #[inline]
    pub fn has_wide_records(&self, memory: &Memory<'_>) -> bool {
        arch::IS_DESKTOP
            && self.states == 1
            && self.wide_record_bytes() <= memory.blocks.bytes.len()
    }

    /// For the open list of windows: 20 bytes for each square of seven by seven cells, and a few for its buckets.
    #[inline]
    pub const fn scratch_bytes(&self) -> usize {
        20 * Size::new(self.size.rows.div_ceil(7), self.size.cols.div_ceil(7)).area() + 280
    }

    /// Refuses rules for which the records or the heap's keys lack the bits, or `memory` the room.
    #[inline(always)]
    pub fn check(&self, memory: &Memory<'_>) -> Result<(), Error> {
        let Self { size, states, max_cost, has_links, .. } = *self;
        let sides = u32::from(size.rows) + u32::from(size.cols);
        let (limit, room) = (self.layout().values() / 2 - 1, memory.blocks.bytes.len());
        if !(1..=MAX_STATES).contains(&states) || sides << self.state_bits() > 1 << 17 {
            Err(Error::TooManyStates)
        } else if states > 2 && max_cost > limit {
            Err(Error::CostTooGreatForStates { limit, states })
        } else if max_cost > MAX_COST {
            Err(Error::CostTooGreat)
        } else if self.record_bytes() <= room {
            Ok(())
        } else if size.area() <= room && !has_links {
            Err(Error::RulesNeedMore { max_cost, states })
        } else {
            let needed = Memory::storage_len(self.bytes_to_lend());
            Err(Error::StorageTooSmall { needed, given: memory.len() })
        }
    }
}
