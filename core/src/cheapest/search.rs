//! One search from beginning to end: clear, settle, walk back. It can pause after any step.

use core::mem;

use super::general::{self, General};
use super::layered::{self, Costs, Layered};
use super::progress::{Arrival, FIELD, Progress, Purpose, RANGE, ROUTE, Stop};
use super::route::Route;
use super::trail::Trail;
use super::words::{Layout, Words, is_settled, move_of};
use crate::blocks::Blocks;
use crate::rules::{self, MAX_COST, Offset, Rules, STEPS, across_nth};
use crate::{Cell, Error, Outcome, arch};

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

enum Method {
    Unchosen,
    General(General),
    Layered(Layered),
}

impl Method {
    fn moves(&self) -> &[Offset] {
        if let Self::General(general) = self { &general.moves } else { &STEPS }
    }

    fn start_bits(&self) -> u8 {
        if let Self::General(_) = self { general::START_BITS } else { layered::START_BITS }
    }
}

pub struct Search<'a> {
    blocks: Blocks<'a>,
    entries: &'a mut [u32],
    layout: Layout,
    purpose: Purpose,
    phase: Phase,
    progress: Progress,
    method: Method,
    trail: Trail,
}

/// Below this, no estimate can overflow in one move or one ray.
#[inline(always)]
fn overflow_end(rules: &(impl Rules + ?Sized)) -> u32 {
    u32::MAX - 2 * rules.max_cost().clamp(512, MAX_COST)
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(layout: Layout, blocks: Blocks<'a>, entries: &'a mut [u32]) -> Self {
        Self {
            blocks,
            entries,
            layout,
            purpose: ROUTE,
            phase: Phase::Idle,
            progress: Progress::new(u32::MAX, u32::MAX, false),
            method: Method::Unchosen,
            trail: Trail::new(Arrival::NONE, false, layout.size),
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
        let layout = Layout::of(rules);
        rules::check(rules, layout.size, starts, goals)?;
        if rules.max_cost() > MAX_COST {
            return Err(Error::CostTooGreat);
        }
        self.blocks.check_room(layout.len())?;
        self.blocks.restart();
        (self.layout, self.purpose) = (layout, purpose);

        self.progress =
            Progress::new(limit.unwrap_or(u32::MAX), overflow_end(rules), goals.len() == 1);
        let (mut words, ends) = (Words { blocks: &mut self.blocks, layout }, [starts, goals]);
        let (entries, progress) = (&mut *self.entries, &mut self.progress);
        self.method = match Costs::of(rules) {
            Some(costs) => Method::Layered(Layered::new(costs, ends)),
            None => Method::General(General::begin(rules, &mut words, entries, progress, ends)),
        };
        if let Method::Layered(layered) = &mut self.method {
            layered.mark_ends(purpose, words, entries, ends);
        }
        self.phase = Phase::Settling;
        Ok(())
    }

    /// Goes on for at most `work` steps, and says whether the search is over.
    #[inline(always)]
    pub fn run<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
        visit: impl FnMut(Cell, u32),
    ) -> Result<bool, Error> {
        if self.purpose != PURPOSE || self.phase == Phase::Idle {
            return Err(Error::NoSearch);
        }
        if matches!(self.phase, Phase::Settling | Phase::WalkingBack) {
            // An error, or a panic in the caller's code, leaves it idle.
            let phase = mem::replace(&mut self.phase, Phase::Idle);
            self.phase = self.resume::<PURPOSE>(rules, phase, work, visit)?;
        }
        Ok(!matches!(self.phase, Phase::Settling | Phase::WalkingBack))
    }

    #[inline(always)]
    fn resume<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut phase: Phase,
        mut work: u32,
        visit: impl FnMut(Cell, u32),
    ) -> Result<Phase, Error> {
        // The compiler can often tell these from the rules, and then drops what they do not need.
        let costs = Costs::of(rules);
        let max_cost = costs.map_or_else(|| rules.max_cost(), |costs| costs.most);
        let layout = Layout::new(rules.size(), max_cost);
        if layout != self.layout {
            return Err(Error::BrokenRules);
        }
        if phase == Phase::Settling && self.blocks.clear_some(&mut work) {
            let mut words = Words { blocks: &mut self.blocks, layout };
            let (entries, progress, work) = (&mut *self.entries, &mut self.progress, &mut work);
            let stop = match (&mut self.method, costs) {
                (Method::General(general), None) => {
                    general.settle::<PURPOSE>(rules, words, entries, progress, work, visit)
                }
                (Method::Layered(layered), Some(costs)) if costs == layered.costs => {
                    if PURPOSE == ROUTE
                        && arch::IS_ROOMY
                        && let Some(trail) =
                            layered.walk_directly(rules, words.reborrow(), progress, work)
                    {
                        self.trail = trail;
                        return Ok(Phase::Found);
                    }
                    layered.settle::<PURPOSE>(rules, words, entries, progress, work, visit)
                }
                _ => Stop::BrokenRules,
            };
            phase = self.phase_after(stop, overflow_end(rules))?;
        }
        if PURPOSE != ROUTE || phase != Phase::WalkingBack {
            return Ok(phase);
        }
        let (words, trail) = (Words { blocks: &mut self.blocks, layout }, &mut self.trail);
        let walked = match (&self.method, costs) {
            (Method::General(General { moves, casts_rays, .. }), None) => {
                trail.follow(words, moves, general::START_BITS, *casts_rays, work)
            }
            (Method::Layered(layered), Some(_)) => layered.walk_back(rules, words, trail, work),
            _ => None,
        };
        walked.ok_or(Error::BrokenRules)?;
        Ok(if trail.is_done { Phase::Found } else { Phase::WalkingBack })
    }

    fn tag(&self, cell: Cell) -> u8 {
        self.layout.tag(self.blocks.bytes, self.layout.index(cell))
    }

    fn is_start(&self, cell: Cell) -> bool {
        self.tag(cell) & self.method.start_bits() == self.method.start_bits()
    }

    #[inline(always)]
    fn phase_after(&mut self, stop: Stop, overflow_end: u32) -> Result<Phase, Error> {
        let Progress { arrival, limit, .. } = self.progress;
        Ok(match stop {
            Stop::OutOfWork => Phase::Settling,
            Stop::BrokenRules => return Err(Error::BrokenRules),
            _ if arrival.cost <= limit && arrival.cost < overflow_end => {
                let is_start = self.is_start(Cell::unpack(arrival.goal));
                self.trail = Trail::new(arrival, is_start, self.layout.size);
                Phase::WalkingBack
            }
            Stop::OutOfCells if !arrival.is_real() => Phase::Exhausted,
            _ if limit < overflow_end => Phase::OverLimit,
            _ => return Err(Error::Overflow),
        })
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
            .then(|| Route::new(self.blocks.bytes, self.layout, self.method.moves(), &self.trail))
    }

    fn check_finished(&self, purpose: Purpose, cell: Cell) -> Result<(), Error> {
        if self.purpose != purpose || !matches!(self.phase, Phase::Exhausted | Phase::Found) {
            return Err(Error::NoSearch);
        }
        self.layout.size.check_contains(cell)
    }

    /// After a range, makes the route to `goal` the search's route, if it is within the range.
    pub fn pick(&mut self, goal: Cell, cost: u32) -> Result<(), Error> {
        self.check_finished(RANGE, goal)?;
        let (layout, moves) = (self.layout, self.method.moves());
        if mem::replace(&mut self.phase, Phase::Exhausted) == Phase::Found {
            self.trail.unfollow(&mut Words { blocks: &mut self.blocks, layout }, moves);
        }
        if is_settled(self.tag(goal)) {
            let arrival = Arrival { cost, goal: goal.pack(), last_move: move_of(self.tag(goal)) };
            self.trail = Trail::new(arrival, self.is_start(goal), layout.size);
            self.phase = Phase::Idle;
            let words = Words { blocks: &mut self.blocks, layout };
            self.trail
                .follow(words, moves, self.method.start_bits(), false, u32::MAX)
                .ok_or(Error::BrokenRules)?;
            self.phase = Phase::Found;
        }
        Ok(())
    }

    pub fn next_move(&self, cell: Cell) -> Result<Option<Cell>, Error> {
        self.check_finished(FIELD, cell)?;
        let has_move = is_settled(self.tag(cell)) && !self.is_start(cell);
        Ok(has_move.then(|| across_nth(self.method.moves(), cell, move_of(self.tag(cell)), false)))
    }
}
