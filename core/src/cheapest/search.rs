//! One search from beginning to end: clear, settle, walk back. It can pause after any step.

use core::mem;

use super::aim::Aim;
use super::frontier::Frontier;
use super::heap::{self, Heap};
use super::layers::{self, Layers};
use super::route::Route;
use super::settle::{Arrival, FIELD, Progress, Purpose, RANGE, ROUTE, Stop, settle};
use super::trail::Trail;
use super::words::{GOAL, Layout, SETTLED, WAITING_START, Words, is_start, move_of, state};
use crate::blocks::{Blocks, spend};
use crate::rules::{self, Form, MAX_COST, MoveTable, Rules};
use crate::{Cell, Error, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// There was no search, or it ended in an error.
    Idle,
    Settling,
    WalkingBack,
    /// The trail is a route.
    Found,
    OverLimit,
    /// No cell is left to settle.
    Exhausted,
}

pub struct Search<'a> {
    blocks: Blocks<'a>,
    entries: &'a mut [u32],
    layout: Layout,
    by_layers: bool,
    moves: MoveTable,
    pub purpose: Purpose,
    phase: Phase,
    progress: Progress,
    heap: heap::State,
    layers: layers::State,
    trail: Trail,
}

#[inline(always)]
fn layout_of(rules: &(impl Rules + ?Sized)) -> Layout {
    Layout::new(rules.size(), rules.max_cost())
}

#[inline(always)]
fn goes_by_layers(rules: &(impl Rules + ?Sized)) -> bool {
    rules.form() == Form::TwoWay && rules.max_cost() <= layers::MAX_COST
}

/// Below this, no estimate can overflow in one move or one ray.
#[inline(always)]
fn overflow_end(rules: &(impl Rules + ?Sized)) -> u32 {
    u32::MAX - 2 * rules.max_cost().clamp(512, MAX_COST)
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(layout: Layout, blocks: Blocks<'a>, entries: &'a mut [u32]) -> Self {
        let nowhere = Cell::default();
        Self {
            blocks,
            entries,
            layout,
            by_layers: false,
            moves: MoveTable::default(),
            purpose: ROUTE,
            phase: Phase::Idle,
            progress: Progress::default(),
            heap: heap::State::new(nowhere),
            layers: layers::State::new(0, 0),
            trail: Trail::new(Arrival { cost: 0, goal: nowhere, last_move: 0 }, 0),
        }
    }

    pub fn begin(
        &mut self,
        rules: &(impl Rules + ?Sized),
        purpose: Purpose,
        starts: &[Cell],
        goals: &[Cell],
        limit: Option<u32>,
    ) -> Result<(), Error> {
        self.phase = Phase::Idle;
        let layout = layout_of(rules);
        rules::check(rules, layout.size, starts, goals)?;
        if rules.max_cost() > MAX_COST {
            return Err(Error::CostTooGreat);
        }
        self.blocks.check_room(layout.len())?;
        self.blocks.restart();
        self.moves.copy(rules.moves());
        let by_layers = goes_by_layers(rules);
        (self.layout, self.by_layers, self.purpose) = (layout, by_layers, purpose);

        let (aim, limit) = (Aim::new(rules, starts, goals), limit.unwrap_or(u32::MAX));
        let floor = starts.first().map_or(0, |&start| aim.bound(rules, start));
        let end = limit.saturating_add(1).min(overflow_end(rules));
        self.progress = Progress { aim, floor, limit, end, arrival: None };
        let mut words = Words { blocks: &mut self.blocks, layout };
        if by_layers {
            let state = layers::State::new(floor, self.entries.len());
            let mut layers = Layers { entries: self.entries, state };
            seed(&mut words, &mut layers, starts, floor);
            self.layers = layers.state;
        } else {
            let mut heap = Heap::new(self.entries, heap::State::new(aim.goal));
            seed(&mut words, &mut heap, starts, floor);
            self.heap = heap.state;
        }
        for &goal in goals {
            let index = layout.index(goal);
            words.blocks.claim(index);
            if is_start(words.tag(index)) {
                self.progress.arrive(Arrival { cost: 0, goal, last_move: 0 });
            } else {
                words.set_tag(index, GOAL);
            }
        }
        self.phase = Phase::Settling;
        Ok(())
    }

    /// Goes on for at most `work` steps, and says whether the search is over.
    #[inline(always)]
    pub fn run<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut work: u32,
        visit: impl FnMut(Cell, u32),
    ) -> Result<bool, Error> {
        if self.purpose != PURPOSE || self.phase == Phase::Idle {
            return Err(Error::NoSearch);
        }
        if self.phase == Phase::Settling && self.blocks.clear_some(&mut work) {
            // An error, or a panic in the caller's code, leaves it so.
            self.phase = Phase::Idle;
            let stop = self.settle::<PURPOSE>(rules, &mut work, visit)?;
            self.phase = self.phase_after(stop, overflow_end(rules))?;
        }
        if PURPOSE == ROUTE && self.phase == Phase::WalkingBack {
            self.phase = Phase::Idle;
            self.phase = self.walk_back(rules, work)?;
        }
        Ok(!matches!(self.phase, Phase::Settling | Phase::WalkingBack))
    }

    /// Asks the rules again, since the compiler can often tell their replies and drop code.
    #[inline(always)]
    fn plan(&self, rules: &(impl Rules + ?Sized)) -> Result<(Layout, bool), Error> {
        let plan = (layout_of(rules), goes_by_layers(rules));
        if plan == (self.layout, self.by_layers) { Ok(plan) } else { Err(Error::BrokenRules) }
    }

    #[inline(never)]
    fn settle<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: &mut u32,
        visit: impl FnMut(Cell, u32),
    ) -> Result<Stop, Error> {
        let (layout, by_layers) = self.plan(rules)?;
        let words = &mut Words { blocks: &mut self.blocks, layout };
        // Copies, which can stay in registers.
        let (mut progress, mut left) = (self.progress, *work);
        let stop;
        if by_layers {
            let mut layers = Layers { entries: self.entries, state: self.layers.clone() };
            stop =
                settle::<PURPOSE, _, _>(rules, words, &mut layers, &mut progress, &mut left, visit);
            self.layers = layers.state;
        } else {
            let mut heap = Heap::new(self.entries, self.heap.clone());
            stop =
                settle::<PURPOSE, _, _>(rules, words, &mut heap, &mut progress, &mut left, visit);
            self.heap = heap.state;
        }
        (self.progress, *work) = (progress, left);
        stop
    }

    fn phase_after(&mut self, stop: Stop, overflow_end: u32) -> Result<Phase, Error> {
        let Progress { arrival, limit, .. } = self.progress;
        Ok(match (stop, arrival) {
            (Stop::OutOfWork, _) => Phase::Settling,
            (_, Some(arrival)) if arrival.cost <= limit && arrival.cost < overflow_end => {
                self.trail = Trail::new(arrival, self.layout.size.area());
                Phase::WalkingBack
            }
            (Stop::OutOfCells, None) => Phase::Exhausted,
            _ if limit < overflow_end => Phase::OverLimit,
            _ => return Err(Error::Overflow),
        })
    }

    #[inline(never)]
    fn walk_back(&mut self, rules: &(impl Rules + ?Sized), mut work: u32) -> Result<Phase, Error> {
        let (layout, by_layers) = self.plan(rules)?;
        let words = &mut Words { blocks: &mut self.blocks, layout };
        let mut trail = self.trail;
        while !trail.is_done(words) && spend(&mut work) {
            if by_layers {
                trail.descend(rules, words, self.progress.aim, &self.moves)?;
            } else {
                trail.follow(words, &self.moves)?;
            }
        }
        self.trail = trail;
        Ok(if trail.is_done(words) { Phase::Found } else { Phase::WalkingBack })
    }

    pub fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Found => Outcome::Found(self.trail.found),
            Phase::OverLimit => Outcome::OverLimit,
            _ => Outcome::Unreachable,
        }
    }

    pub fn route(&self) -> Option<Route<'_>> {
        (self.phase == Phase::Found)
            .then(|| Route::new(self.blocks.bytes, self.layout, &self.moves, &self.trail))
    }

    /// The tag of a cell after a finished search for `purpose`.
    fn final_tag(&self, purpose: Purpose, cell: Cell) -> Result<u8, Error> {
        if self.purpose != purpose || !matches!(self.phase, Phase::Exhausted | Phase::Found) {
            return Err(Error::NoSearch);
        }
        self.layout.size.check_contains(cell)?;
        Ok(self.layout.tag(self.blocks.bytes, self.layout.index(cell)))
    }

    /// After a range, makes the route to `goal` the search's route, if it is within the range.
    pub fn pick(&mut self, goal: Cell, cost: u32) -> Result<(), Error> {
        self.final_tag(RANGE, goal)?;
        let words = &mut Words { blocks: &mut self.blocks, layout: self.layout };
        if mem::replace(&mut self.phase, Phase::Idle) == Phase::Found {
            self.trail.unfollow(words, &self.moves);
        }
        let tag = words.tag(self.layout.index(goal));
        let arrival = Arrival { cost, goal, last_move: move_of(tag) };
        self.trail = Trail::new(arrival, self.layout.size.area());
        while state(tag) == SETTLED && !self.trail.is_done(words) {
            self.trail.follow(words, &self.moves)?;
        }
        self.phase = if self.trail.is_done(words) { Phase::Found } else { Phase::Exhausted };
        Ok(())
    }

    pub fn next_move(&self, cell: Cell) -> Result<Option<Cell>, Error> {
        let tag = self.final_tag(FIELD, cell)?;
        Ok((state(tag) == SETTLED).then(|| self.moves.across(cell, move_of(tag), false)))
    }
}

#[inline(always)]
fn seed(words: &mut Words<'_, '_>, frontier: &mut impl Frontier, starts: &[Cell], floor: u32) {
    for &start in starts {
        let index = words.layout.index(start);
        words.blocks.claim(index);
        words.set(index, WAITING_START, floor);
        frontier.push(words, start, floor);
    }
}
