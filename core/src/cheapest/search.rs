//! One search from beginning to end: clear, settle, walk back. It can pause after any step.

use core::mem;

use super::general::{self, General};
use super::layered::{self, Costs, Layered};
use super::progress::{Arrival, FIELD, Progress, Purpose, RANGE, ROUTE, Stop};
use super::route::Route;
use super::trail::Trail;
use super::words::{Layout, Words, is_settled, move_of};
use crate::blocks::Blocks;
use crate::rules::{self, MAX_COST, MoveTable, Rules};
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
    general: General,
    layered: Layered,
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
            by_layers: false,
            moves: MoveTable::default(),
            purpose: ROUTE,
            phase: Phase::Idle,
            progress: Progress::default(),
            general: General::default(),
            layered: Layered::default(),
            trail: Trail::new(Arrival::default(), false, layout.size),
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
        self.moves.copy(rules.moves());
        let costs = Costs::of(rules);
        (self.layout, self.by_layers, self.purpose) = (layout, costs.is_some(), purpose);

        let limit = limit.unwrap_or(u32::MAX);
        let end = limit.saturating_add(1).min(overflow_end(rules));
        self.progress = Progress { limit, end, has_one_goal: goals.len() == 1, arrival: None };
        let words = &mut Words { blocks: &mut self.blocks, layout };
        if let Some(costs) = costs {
            self.layered.begin(costs, purpose, words, self.entries, [starts, goals]);
        } else {
            self.general.begin(rules, words, self.entries, &mut self.progress, [starts, goals]);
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
        // The compiler can often tell this from the rules, and then drops the other search.
        let by_layers = Costs::of(rules).is_some();
        if by_layers != self.by_layers {
            return Err(Error::BrokenRules);
        }
        if phase == Phase::Settling && self.blocks.clear_some(&mut work) {
            let words = Words { blocks: &mut self.blocks, layout: self.layout };
            let (entries, progress, work) = (&mut *self.entries, &mut self.progress, &mut work);
            let stop = if by_layers {
                self.layered.settle::<PURPOSE>(rules, words, entries, progress, work, visit)
            } else {
                self.general.settle::<PURPOSE>(rules, words, entries, progress, work, visit)
            };
            phase = self.phase_after(stop, overflow_end(rules))?;
        }
        if PURPOSE != ROUTE || phase != Phase::WalkingBack {
            return Ok(phase);
        }
        let words = Words { blocks: &mut self.blocks, layout: self.layout };
        let walked = if by_layers {
            self.layered.walk_back(rules, words, &mut self.trail, work)
        } else {
            self.trail.follow(
                words,
                &self.moves,
                general::START_BITS,
                self.general.casts_rays,
                work,
            )
        };
        walked.ok_or(Error::BrokenRules)?;
        Ok(if self.trail.is_done { Phase::Found } else { Phase::WalkingBack })
    }

    fn start_bits(&self) -> u8 {
        if self.by_layers { layered::START_BITS } else { general::START_BITS }
    }

    fn tag(&self, cell: Cell) -> u8 {
        self.layout.tag(self.blocks.bytes, self.layout.index(cell))
    }

    fn is_start(&self, cell: Cell) -> bool {
        self.tag(cell) & self.start_bits() == self.start_bits()
    }

    fn phase_after(&mut self, stop: Stop, overflow_end: u32) -> Result<Phase, Error> {
        let Progress { arrival, limit, .. } = self.progress;
        Ok(match (stop, arrival) {
            (Stop::OutOfWork, _) => Phase::Settling,
            (Stop::BrokenRules, _) => return Err(Error::BrokenRules),
            (_, Some(arrival)) if arrival.cost <= limit && arrival.cost < overflow_end => {
                self.trail = Trail::new(arrival, self.is_start(arrival.goal), self.layout.size);
                Phase::WalkingBack
            }
            (Stop::OutOfCells, None) => Phase::Exhausted,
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
            .then(|| Route::new(self.blocks.bytes, self.layout, &self.moves, &self.trail))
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
        if mem::replace(&mut self.phase, Phase::Exhausted) == Phase::Found {
            self.trail.unfollow(
                &mut Words { blocks: &mut self.blocks, layout: self.layout },
                &self.moves,
            );
        }
        if is_settled(self.tag(goal)) {
            let arrival = Arrival { cost, goal, last_move: move_of(self.tag(goal)) };
            self.trail = Trail::new(arrival, self.is_start(goal), self.layout.size);
            self.phase = Phase::Idle;
            let start_bits = self.start_bits();
            let words = Words { blocks: &mut self.blocks, layout: self.layout };
            self.trail
                .follow(words, &self.moves, start_bits, false, u32::MAX)
                .ok_or(Error::BrokenRules)?;
            self.phase = Phase::Found;
        }
        Ok(())
    }

    pub fn next_move(&self, cell: Cell) -> Result<Option<Cell>, Error> {
        self.check_finished(FIELD, cell)?;
        let has_move = is_settled(self.tag(cell)) && !self.is_start(cell);
        Ok(has_move.then(|| self.moves.across(cell, move_of(self.tag(cell)), false)))
    }
}
