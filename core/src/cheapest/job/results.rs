//! What a finished query can be asked.

use super::{Job, Phase};
use crate::cheapest::by_heap::CHEAPEST_STATE;
use crate::cheapest::errand::Finish;
use crate::cheapest::plan::{FIELD, Purpose, RANGE};
use crate::cheapest::route::Route;
use crate::cheapest::trail::{Trail, split};
use crate::rules::across;
use crate::storage::Memory;
use crate::storage::words::{Word, Words};
use crate::{Cell, Error, Outcome};

impl Job {
    #[inline]
    fn trail(&self) -> Option<&Trail> {
        match &self.phase {
            Phase::WalkingBack(trail) if trail.is_done && self.purpose.is_some() => Some(trail),
            _ => None,
        }
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        match &self.phase {
            Phase::WalkingBack(trail) => Outcome::Found(trail.found),
            Phase::OverLimit => Outcome::OverLimit,
            _ => Outcome::Unreachable,
        }
    }

    #[inline(always)]
    pub fn route<'a>(&'a self, memory: &'a Memory<'_>) -> Option<Route<'a>> {
        self.trail().map(|trail| Route::new(memory.blocks.bytes, self.plan, &self.moves, trail))
    }

    fn word(&self, memory: &Memory<'_>, cell: Cell, state: u8) -> Word {
        self.plan.packing.read(memory.blocks.bytes, self.plan.node(cell, state))
    }

    fn check_finished(&self, purpose: Purpose, cell: Cell) -> Result<(), Error> {
        if self.purpose != Some(purpose) || !self.is_over() {
            return Err(Error::NoSearch);
        }
        self.plan.size.check_contains(cell)
    }

    /// After a range, makes the route to `goal` the search's route, if it is within the range.
    pub fn pick(&mut self, memory: &mut Memory<'_>, goal: Cell, cost: u32) -> Result<(), Error> {
        self.check_finished(RANGE, goal)?;
        let plan = self.plan;
        if let Some(&trail) = self.trail() {
            trail.unfollow(&mut Words::new(&mut memory.blocks, plan.packing), plan, &self.moves);
        }
        self.phase = Phase::Exhausted;
        let mut nodes =
            (0..plan.states).map(|state| (state as u8, self.word(memory, goal, state as u8)));
        let is_cheapest =
            |word: Word| word.is_settled() && (plan.states == 1 || word.value() == CHEAPEST_STATE);
        if let Some((state, word)) = nodes.find(|&(_, word)| is_cheapest(word)) {
            let mut trail = Trail::new(
                Finish { state, link: word.link() as u16, ..Finish::at(cost, goal) },
                plan,
            );
            let words = &mut Words::new(&mut memory.blocks, plan.packing);
            if trail.follow(words, plan, &self.moves, &mut { u32::MAX }, |_, _, _| true).is_none() {
                self.purpose = None;
                return Err(Error::BrokenRules);
            }
            self.phase = Phase::WalkingBack(trail);
        }
        Ok(())
    }

    pub fn next_move(&self, memory: &Memory<'_>, cell: Cell) -> Result<Option<Cell>, Error> {
        self.check_finished(FIELD, cell)?;
        let word = Some(self.word(memory, cell, 0)).filter(|word| word.has_final_link());
        Ok(word.map(|word| across(cell, split(&self.moves, word.link() as u16).0, false)))
    }
}
