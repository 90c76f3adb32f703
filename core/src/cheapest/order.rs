//! The one order in which a search by the heap settles nodes, as a key for each.
//!
//! ```text
//! | estimate: 32 bits | next wave | place on the map | state |
//! ```
//!
//! A word holds only the low bits of its node's cost. Every waiting node's estimate is a little above
//! the floor, so those give the whole.

use super::errand::{Bound, Watcher};
use super::plan::{MOVE_BITS, Plan, Purpose, ROUTE};
use crate::rules::{Rules, octile};
use crate::storage::heap::Keys;
use crate::storage::words::{Word, Words};
use crate::{Cell, MAX_SIDE, arch};

pub const NEXT_WAVE: u64 = 1 << 31;
/// The bits of a row or a column.
const SIDE: u32 = MAX_SIDE.ilog2();

/// When a node is due: its estimate, and whether it is in the next wave.
pub type Due = (u32, bool);

pub struct Order<'a, R: ?Sized, W, const PURPOSE: Purpose, const RAYS: bool> {
    pub rules: &'a R,
    pub watcher: &'a W,
    pub plan: Plan,
    pub bound: Bound,
    pub first_floor: u32,
    pub floor: u32,
    /// Whether the wave in hand is an odd one.
    pub is_odd_wave: bool,
}

impl<R: ?Sized, W, const PURPOSE: Purpose, const RAYS: bool> Copy
    for Order<'_, R, W, PURPOSE, RAYS>
{
}

impl<R: ?Sized, W, const PURPOSE: Purpose, const RAYS: bool> Clone
    for Order<'_, R, W, PURPOSE, RAYS>
{
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules + ?Sized, W: Watcher, const PURPOSE: Purpose, const RAYS: bool>
    Order<'_, R, W, PURPOSE, RAYS>
{
    #[inline(always)]
    pub fn bound(&self, cell: Cell) -> u32 {
        match PURPOSE {
            ROUTE if RAYS => octile(cell, self.bound.goal),
            ROUTE => self.bound.by_rules(self.rules, cell),
            _ => 0,
        }
    }

    /// For a waiting node.
    #[inline(always)]
    pub fn due_of(&self, word: Word, cell: Cell) -> Due {
        if word.is_start() {
            return (self.first_floor.saturating_add(self.watcher.start_cost(cell)), false);
        }
        let rise = self.plan.packing.above(word.value().wrapping_add(self.bound(cell)), self.floor);
        let is_next_wave = !RAYS && rise == 0 && word.is_odd_wave() != self.is_odd_wave;
        (self.floor.wrapping_add(rise), is_next_wave)
    }

    #[inline(always)]
    fn state_bits(&self) -> u8 {
        self.plan.packing.link_bits.saturating_sub(MOVE_BITS)
    }

    /// With no bound to follow, nodes that are due together are best taken in the order of memory.
    #[inline(always)]
    fn is_aimed(&self) -> bool {
        PURPOSE == ROUTE && self.first_floor > 0
    }

    /// Of nodes that are due together, those nearer the goal come first. With the row and the side of the goal, those
    /// steps also tell the column. Rays have few ties, and take a rougher order that is quicker to undo.
    #[inline(always)]
    pub fn key(&self, (estimate, is_next_wave): Due, cell: Cell, state: u8) -> u64 {
        if RAYS {
            return u64::from(estimate) << 32 | u64::from(cell.pack() ^ self.bound.mirror());
        }
        let goal = self.bound.goal;
        let (major, minor) = if self.is_aimed() {
            (cell.steps_to(goal) << 1 | u32::from(cell.col < goal.col), cell.row)
        } else {
            (cell.row.into(), cell.col)
        };
        let place = (major << SIDE | u32::from(minor)) << self.state_bits() | u32::from(state);
        u64::from(estimate) << 32 | (NEXT_WAVE * u64::from(is_next_wave)) | u64::from(place)
    }

    /// The cell and the state of a key.
    #[inline(always)]
    pub fn place(&self, key: u64) -> (Cell, u8) {
        if RAYS {
            return (Cell::unpack(key as u32 ^ self.bound.mirror()), 0);
        }
        let (place, goal) = ((key % NEXT_WAVE) as u32, self.bound.goal);
        let (cell, state) = (place >> self.state_bits(), place % (1 << self.state_bits()));
        let (major, minor) = (cell >> SIDE, cell as u16 % (1 << SIDE));
        if !self.is_aimed() {
            return (Cell::new(major as u16, minor), state as u8);
        }
        let cols = ((major >> 1) as u16).wrapping_sub(minor.abs_diff(goal.row));
        let cols = if major & 1 == 0 { cols } else { cols.wrapping_neg() };
        (Cell::new(minor, goal.col.wrapping_add(cols)), state as u8)
    }
}

impl<R: Rules + ?Sized, W: Watcher, const PURPOSE: Purpose, const RAYS: bool> Keys
    for Order<'_, R, W, PURPOSE, RAYS>
{
    #[inline(always)]
    fn nodes(&self) -> usize {
        self.plan.size.area() * usize::from(self.plan.states)
    }

    fn key_of(&self, words: &Words<'_>, node: usize) -> Option<u64> {
        let word = Some(words.get(node)).filter(|word| word.is_waiting())?;
        let (index, state) = arch::divide(node, self.plan.states.into());
        let cell = self.plan.size.cell(index);
        Some(self.key(self.due_of(word, cell), cell, state as u8))
    }

    fn node_of(&self, key: u64) -> usize {
        let (cell, state) = self.place(key);
        self.plan.node(cell, state)
    }
}
