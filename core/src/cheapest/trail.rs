//! From a finished search to its route: a walk back from the goal, which leaves in each cell the
//! move that leads on from it.

use super::aim::Aim;
use super::settle::Arrival;
use super::words::{SETTLED, Words, is_start, move_of, state};
use crate::rules::{MoveTable, Rules, for_each_move};
use crate::{Cell, Error, Found};

#[derive(Clone, Copy)]
pub struct Trail {
    /// `from` is as far back as the walk has come.
    pub found: Found,
    /// The move that leads on from there. A start has no room for it.
    pub onward: u8,
    /// The move that reached there, for [`follow`](Self::follow).
    inward: u8,
    /// The cost of getting there, for [`descend`](Self::descend).
    so_far: u32,
    /// Only broken rules use these up.
    steps_left: usize,
}

/// A way one move further back.
#[derive(Clone, Copy)]
struct Way {
    nth: u8,
    cell: Cell,
    so_far: u32,
    /// The least is taken. 0 if the way is sure to lead to a start.
    rank: u32,
}

impl Trail {
    pub fn new(Arrival { cost, goal, last_move }: Arrival, area: usize) -> Self {
        let found = Found { from: goal, to: goal, cost, moves: 0 };
        Self { found, onward: 0, inward: last_move, so_far: cost, steps_left: 2 * area }
    }

    #[inline(always)]
    pub fn is_done(&self, words: &Words<'_, '_>) -> bool {
        is_start(words.tag(words.layout.index(self.found.from)))
    }

    #[inline(always)]
    fn move_to(&mut self, words: &Words<'_, '_>, cell: Cell) -> Result<usize, Error> {
        if self.steps_left == 0 || !words.layout.size.contains(cell) {
            return Err(Error::BrokenRules);
        }
        (self.found.from, self.steps_left) = (cell, self.steps_left - 1);
        Ok(words.layout.index(cell))
    }

    /// One move back, by the move that each cell holds.
    #[inline(always)]
    pub fn follow(&mut self, words: &mut Words<'_, '_>, moves: &MoveTable) -> Result<(), Error> {
        let index = self.move_to(words, moves.across(self.found.from, self.inward, true))?;
        (self.onward, self.found.moves) = (self.inward, self.found.moves + 1);
        let tag = words.tag(index);
        // A cell that a ray passed over holds nothing, and the ray goes on.
        if state(tag) == SETTLED {
            self.inward = move_of(tag);
        }
        if !is_start(tag) {
            words.set(index, SETTLED | self.onward, 0);
        }
        Ok(())
    }

    /// Undoes [`follow`](Self::follow), so that the cells hold the moves that reached them again.
    pub fn unfollow(&self, words: &mut Words<'_, '_>, moves: &MoveTable) {
        let (mut cell, mut nth) = (self.found.from, self.onward);
        for _ in 1..self.found.moves {
            cell = moves.across(cell, nth, false);
            let index = words.layout.index(cell);
            let onward = move_of(words.tag(index));
            words.set_tag(index, SETTLED | nth);
            nth = onward;
        }
    }

    /// One step of a depth-first walk that goes by costs alone, for when the moves that the cells
    /// hold depend on the queue's capacity. Every move must cost something, and be reversible.
    ///
    /// Layers below the goal's are complete, so a cell there tells whether it is on a cheapest
    /// route. The goal's own layer was left at some point that depends on the capacity, so the walk
    /// ignores what the search found there: it tries each cell that would fit, and backs out of
    /// dead ends.
    #[inline(always)]
    pub fn descend(
        &mut self,
        rules: &(impl Rules + ?Sized),
        words: &mut Words<'_, '_>,
        aim: Aim,
        moves: &MoveTable,
    ) -> Result<(), Error> {
        let (here, total) = (self.found.from, self.found.cost);
        let mut best: Option<Way> = None;
        for_each_move(
            rules,
            words.layout.size,
            here,
            true,
            #[inline(always)]
            |nth, cell| {
                if best.is_none_or(|best| best.rank > 0)
                    && let Some(way) = self.way(rules, words, aim, nth, cell)
                    && best.is_none_or(|best| way.rank < best.rank)
                {
                    best = Some(way);
                }
            },
        );
        let Some(Way { nth, cell, so_far, rank }) = best else {
            let nth = move_of(words.tag(words.layout.index(here)));
            self.move_to(words, moves.across(here, nth, false))?;
            self.found.moves = self.found.moves.checked_sub(1).ok_or(Error::BrokenRules)?;
            self.so_far = total.wrapping_sub(aim.bound(rules, self.found.from));
            return Ok(());
        };
        let index = self.move_to(words, cell)?;
        (self.onward, self.so_far, self.found.moves) = (nth, so_far, self.found.moves + 1);
        if rank > 0 {
            // No settled cell has this estimate, so it marks one that was tried.
            words.set(index, SETTLED | nth, total + 1);
        } else if !is_start(words.tag(index)) {
            words.set_tag(index, SETTLED | nth);
        }
        Ok(())
    }

    #[inline(always)]
    fn way(
        &self,
        rules: &(impl Rules + ?Sized),
        words: &Words<'_, '_>,
        aim: Aim,
        nth: u8,
        cell: Cell,
    ) -> Option<Way> {
        let so_far = self.so_far.checked_sub(rules.cost(cell, self.found.from)?)?;
        let (index, estimate) =
            (words.layout.index(cell), so_far.wrapping_add(aim.bound(rules, cell)));
        let tag = words.tag(index);
        let is_settled_otherwise = state(tag) == SETTLED && words.above(index, estimate) != 0;
        let rank = if is_start(tag) {
            (so_far == 0).then_some(0)
        } else if is_settled_otherwise {
            None
        } else if estimate != self.found.cost {
            (state(tag) == SETTLED).then_some(0)
        } else {
            let bound = aim.start.map_or(0, |start| rules.lower_bound(start, cell));
            (bound <= so_far && !rules.is_blocked(cell)).then_some(bound.saturating_add(1))
        };
        Some(Way { nth, cell, so_far, rank: rank? })
    }
}
