//! A faster search for the commonest rules: the four steps, each reversible and of small cost.
//!
//! It is A* a *layer* of equal estimates at a time. The order within a layer depends on the queue's
//! capacity, so nothing that the caller sees may depend on it.

mod area;
mod cells;
mod costs;
mod descent;
mod direct;
mod ring;
mod settle;
mod two_way;

use core::ops::Range;

use self::area::Area;
use self::cells::{GOAL, START};
pub use self::costs::Costs;
use self::ring::{Ring, Spacing};
use super::progress::{Progress, Purpose, ROUTE, Stop};
use super::trail::Trail;
use super::words::{SETTLED, WAITING, Words};
use crate::rules::{Form, Rules};
use crate::{Cell, arch};

/// A settled start has all these bits in its tag.
pub const START_BITS: u8 = SETTLED | START as u8;

/// A route past plain walls is what the smallest chips link, so there flash comes before speed.
#[inline(always)]
fn is_written_out<const WIDTH: usize>(rules: &(impl Rules + ?Sized)) -> bool {
    WIDTH > 1 || rules.form() == Form::Maze
}

/// What lasts from one time slice to the next, beside the grid and the queue.
pub struct Layered {
    pub costs: Costs,
    area: Area,
    /// The first start.
    start: Cell,
    has_one_start: bool,
    /// Whether every step costs 1, and there is one start and one goal.
    is_two_way: bool,
    may_be_direct: bool,
    floor: u32,
    ring: Ring,
    /// A spilled cell to settle next. In a tiny queue, the floor's stack may have no entry for it.
    hand: Option<Cell>,
    /// How many layers in a row have been empty.
    empty_layers: u32,
    /// Whether a cell was spilled at the floor, and whether one was above it.
    spilled: [bool; 2],
    /// The blocks still to look through for spilled cells.
    unspilling: Range<usize>,
}

impl Layered {
    #[inline(always)]
    pub fn new(costs: Costs, [starts, goals]: [&[Cell]; 2]) -> Self {
        let start = starts.first().copied().unwrap_or_default();
        let has_one_start = starts.len() == 1;
        // With several starts in the box, they all begin at one estimate.
        let is_aimed = has_one_start && !goals.is_empty();
        let area = Area::NONE.with(goals).with(if is_aimed { &[] } else { starts });
        let is_two_way = arch::IS_ROOMY && is_aimed && goals.len() == 1 && costs.most == 1;
        Self {
            costs,
            area,
            start,
            has_one_start,
            is_two_way,
            may_be_direct: is_two_way,
            floor: if is_aimed { costs.least * area.steps_from(start) } else { 0 },
            ring: Ring::new(),
            hand: None,
            empty_layers: 0,
            spilled: [false; 2],
            unspilling: 0..0,
        }
    }

    #[inline(always)]
    fn spacing(&self, purpose: Purpose, costs: Costs) -> Spacing {
        if arch::IS_ROOMY && self.is_two_way { two_way::SPACING } else { costs.spacing(purpose) }
    }

    #[inline(always)]
    pub fn mark_ends(
        &mut self,
        purpose: Purpose,
        mut words: Words<'_, '_>,
        entries: &mut [u32],
        [starts, goals]: [&[Cell]; 2],
    ) {
        let spacing = self.spacing(purpose, self.costs);
        for &start in starts {
            let index = words.claim(start);
            words.set_tag(index, WAITING | START as u8);
            self.push(&mut words, entries, spacing, start, 0);
        }
        for &goal in goals {
            let index = words.claim(goal);
            words.set_tag(index, words.tag(index) | GOAL as u8);
        }
    }

    #[inline(always)]
    fn push(
        &mut self,
        words: &mut Words<'_, '_>,
        entries: &mut [u32],
        spacing: Spacing,
        cell: Cell,
        above: u32,
    ) {
        if !self.ring.stack(spacing, self.floor + above).push(entries, spacing, cell) {
            words.spill(cell);
            self.spilled[usize::from(above > 0)] = true;
        }
    }

    /// Settles cells, and tells `visit` of each with its estimate.
    #[inline(always)]
    pub fn settle<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut words: Words<'_, '_>,
        entries: &mut [u32],
        progress: &mut Progress,
        work: &mut u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> Stop {
        let layout = words.layout;
        loop {
            let (again, visit) = (words.reborrow(), &mut visit);
            let stop = if !layout.has_byte_words() {
                self.settle_layers::<PURPOSE, 2>(rules, again, entries, progress, work, visit)
            } else if PURPOSE == ROUTE && arch::IS_ROOMY && self.is_two_way {
                self.settle_two_way(rules, again, entries, progress, work)
            } else {
                self.settle_layers::<PURPOSE, 1>(rules, again, entries, progress, work, visit)
            };
            if let Some(stop) = stop {
                return stop;
            }
            let costs =
                if layout.has_byte_words() { self.costs.for_width::<1>() } else { self.costs };
            self.unspill(PURPOSE, costs, words.reborrow(), entries);
        }
    }

    /// Looks a little further for spilled cells.
    #[inline(always)]
    fn unspill(
        &mut self,
        purpose: Purpose,
        costs: Costs,
        mut words: Words<'_, '_>,
        entries: &mut [u32],
    ) {
        let spacing = self.spacing(purpose, costs);
        let mut blocks = self.unspilling.clone();
        if blocks.is_empty() {
            (blocks, self.spilled[0]) = (words.blocks.written(), false);
        }
        words.unspill(
            &mut blocks,
            #[inline(always)]
            |words, cell, index| {
                let steps = if purpose == ROUTE { self.area.steps_from(cell) } else { 0 };
                let above = words.above(index, self.floor.wrapping_sub(costs.least * steps));
                if above == 0 && self.hand.is_none() {
                    self.hand = Some(cell);
                } else {
                    self.push(words, entries, spacing, cell, above);
                }
            },
        );
        (self.unspilling, self.empty_layers) = (blocks, 0);
    }

    /// Walks back for at most `work` steps. `None` if the rules are broken.
    #[inline(always)]
    pub fn walk_back(
        &self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        trail: &mut Trail,
        work: u32,
    ) -> Option<()> {
        if words.layout.has_byte_words() {
            self.descend::<1>(rules, words, trail, work)
        } else {
            self.descend::<2>(rules, words, trail, work)
        }
    }
}
