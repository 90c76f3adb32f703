//! A faster search for the commonest rules: the four steps, each reversible and of small cost.
//!
//! It is A* a *layer* of equal estimates at a time. The order within a layer depends on the queue's
//! capacity, so nothing that the caller sees may depend on it.

mod area;
mod cells;
mod descent;
mod ring;
mod settle;

use core::ops::Range;

use self::area::Area;
use self::cells::{GOAL, START};
use self::ring::{MAX_RISE, Ring, Spacing};
use super::progress::{Progress, Purpose, ROUTE, Stop};
use super::trail::Trail;
use super::words::{Layout, SETTLED, WAITING, Words};
use crate::blocks::spend;
use crate::rules::{Form, Rules};
use crate::{Cell, arch};

/// A settled start has all these bits in its tag.
pub const START_BITS: u8 = SETTLED | START as u8;

/// The costs of a step.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Costs {
    least: u32,
    most: u32,
}

impl Costs {
    /// `None` if this search cannot take the rules.
    #[inline(always)]
    pub fn of(rules: &(impl Rules + ?Sized)) -> Option<Self> {
        let Form::Steps { least } = rules.form() else { return None };
        let (least, most) = (least.into(), rules.max_cost());
        (least <= most && most <= MAX_RISE && least + most <= MAX_RISE)
            .then_some(Self { least, most })
    }

    /// With one byte for a cell, every step costs 1, and saying so helps the compiler.
    #[inline(always)]
    fn for_width<const WIDTH: usize>(self) -> Self {
        if WIDTH == 1 { Self { least: 1, most: 1 } } else { self }
    }

    #[inline(always)]
    fn check(self, cost: Option<u32>) -> Option<u32> {
        cost.filter(|&cost| self.least <= cost && cost <= self.most)
    }
}

/// What lasts from one time slice to the next, beside the grid and the queue.
#[derive(Clone, Default)]
pub struct Layered {
    costs: Costs,
    area: Area,
    /// The start, if there is just one.
    start: Option<Cell>,
    /// Whether every step costs 1, and leads either nearer to the one goal or further away.
    is_two_way: bool,
    floor: u32,
    ring: Ring,
    /// How many layers in a row have been empty.
    empty_layers: u32,
    /// Whether a cell was spilled at the floor, and whether one was above it.
    spilled: [bool; 2],
    /// The blocks still to look through for spilled cells.
    unspilling: Range<usize>,
}

impl Layered {
    #[inline(always)]
    fn spacing(&self, purpose: Purpose, Costs { least, most }: Costs) -> Spacing {
        match purpose {
            ROUTE if self.is_two_way => Spacing::new(2, 2),
            ROUTE => Spacing::new(most + least, 1),
            _ => Spacing::new(most, 1),
        }
    }

    #[inline]
    pub fn begin(
        &mut self,
        costs: Costs,
        purpose: Purpose,
        words: &mut Words<'_, '_>,
        entries: &mut [u32],
        [starts, goals]: [&[Cell]; 2],
    ) {
        self.start = if let [start] = *starts { Some(start) } else { None };
        // With several starts in the box, they all begin at one estimate.
        let is_aimed = self.start.is_some() && !goals.is_empty();
        self.area = Area::around(goals.iter().chain(if is_aimed { &[] } else { starts }));
        self.floor = self.start.map_or(0, |start| costs.least * self.area.steps_from(start));
        self.is_two_way = purpose == ROUTE && costs.most == 1 && self.area.first == self.area.last;
        (self.costs, self.empty_layers, self.spilled, self.unspilling) =
            (costs, 0, [false; 2], 0..0);
        let spacing = self.spacing(purpose, costs);
        self.ring.reset(spacing, entries.len(), self.floor);
        for &start in starts {
            words.mark(start, WAITING | START as u8, self.floor);
            self.push(words, entries, spacing, start, 0);
        }
        for &goal in goals {
            let index = words.claim(goal);
            words.set_tag(index, words.tag(index) | GOAL as u8);
        }
    }

    fn push(
        &mut self,
        words: &mut Words<'_, '_>,
        entries: &mut [u32],
        spacing: Spacing,
        cell: Cell,
        above: u32,
    ) {
        if !self.ring.push(entries, spacing, cell, self.floor + above) {
            words.spill(cell);
            self.spilled[usize::from(above > 0)] = true;
        }
    }

    /// Asks the rules again, since the compiler can often tell their replies and drop code.
    #[inline(always)]
    fn unchanged_costs(
        &self,
        rules: &(impl Rules + ?Sized),
        words: &Words<'_, '_>,
    ) -> Option<Costs> {
        let fits = |costs: &Costs| Layout::new(words.layout.size, costs.most) == words.layout;
        Costs::of(rules).filter(|&costs| costs == self.costs).filter(fits)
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
        let Some(costs) = self.unchanged_costs(rules, &words) else {
            return Stop::BrokenRules;
        };
        loop {
            // The inner loops flag blocks but keep no range of them, and `visit` may panic.
            let written = words.blocks.assume_all_written();
            let (words_again, visit) = (words.reborrow(), &mut visit);
            let stop = if costs.most > 1 {
                self.settle_layers::<PURPOSE, 2, false>(
                    rules,
                    words_again,
                    entries,
                    progress,
                    work,
                    visit,
                )
            } else if PURPOSE == ROUTE
                && arch::short_cut(|| self.is_two_way.then_some(())).is_some()
            {
                self.settle_layers::<PURPOSE, 1, true>(
                    rules,
                    words_again,
                    entries,
                    progress,
                    work,
                    visit,
                )
            } else {
                self.settle_layers::<PURPOSE, 1, false>(
                    rules,
                    words_again,
                    entries,
                    progress,
                    work,
                    visit,
                )
            };
            let reach = if PURPOSE == ROUTE { u32::MAX } else { progress.limit };
            words.blocks.set_written(written, self.bytes_in_reach(&words, reach));
            if let Some(stop) = stop {
                return stop;
            }
            while self.unspill(&mut words, entries, self.spacing(PURPOSE, costs)) && spend(work) {}
        }
    }

    /// No cell is further from the box than its estimate, nor in a range than its limit.
    fn bytes_in_reach(&self, words: &Words<'_, '_>, limit: u32) -> Range<usize> {
        let reach = (self.floor + self.costs.least + self.costs.most).min(limit);
        let reach = reach.min(words.layout.size.rows.into()) as u16;
        let below = self.area.last.row.saturating_add(reach + 1).min(words.layout.size.rows);
        let [first, end] = [self.area.first.row.saturating_sub(reach).min(below), below];
        words.layout.index(Cell::new(first, 0))..words.layout.index(Cell::new(end, 0))
    }

    /// Looks a little further for spilled cells, and says whether to look on at once.
    #[inline(never)]
    fn unspill(
        &mut self,
        words: &mut Words<'_, '_>,
        entries: &mut [u32],
        spacing: Spacing,
    ) -> bool {
        let mut blocks = self.unspilling.clone();
        if blocks.is_empty() {
            (blocks, self.spilled[0]) = (words.blocks.written(), false);
        }
        if entries.len() < spacing.stacks as usize {
            self.ring.reset(spacing, entries.len(), self.floor);
        }
        let mut has_found = false;
        words.unspill(&mut blocks, |words, cell, index| {
            let above = words.above(index, self.floor);
            has_found |= above == 0;
            self.push(words, entries, spacing, cell, above);
        });
        (self.unspilling, self.empty_layers) = (blocks, 0);
        !has_found && !self.unspilling.is_empty()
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
        if self.unchanged_costs(rules, &words)?.most > 1 {
            self.descend::<2>(rules, words, trail, work)
        } else {
            self.descend::<1>(rules, words, trail, work)
        }
    }
}
