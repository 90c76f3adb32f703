//! From a finished search to its route: a walk back from the goal, which leaves in each cell the
//! move that leads on from it.

use super::progress::Arrival;
use super::words::{SETTLED, Words, move_of, state};
use crate::blocks::spend;
use crate::rules::{Offset, across_nth};
use crate::{Cell, Found, Size};

#[derive(Clone, Copy)]
pub struct Trail {
    /// `from` is as far back as the walk has come.
    pub found: Found,
    /// The move that leads on from there. A start has no room for it.
    pub onward: u8,
    /// The move that reached there, for a walk that goes by moves.
    inward: u8,
    /// The cost of reaching there, for a walk that goes by costs.
    pub so_far: u32,
    /// Whether the estimate there is still the goal's.
    pub is_in_last_layer: bool,
    /// Whether the walk has come to a start.
    pub is_done: bool,
    /// Only broken rules use these up.
    steps_left: usize,
}

impl Trail {
    pub fn new(Arrival { cost, goal, last_move }: Arrival, is_done: bool, size: Size) -> Self {
        let goal = Cell::unpack(goal);
        let found = Found { from: goal, to: goal, cost, moves: 0 };
        let steps_left = 2 * size.area();
        Self {
            found,
            onward: 0,
            inward: last_move,
            so_far: cost,
            is_in_last_layer: true,
            is_done,
            steps_left,
        }
    }

    /// `None` if the rules are broken.
    #[inline(always)]
    pub fn count_step(&mut self) -> Option<()> {
        self.steps_left.checked_sub(1).map(|left| self.steps_left = left)
    }

    /// Goes back at most `work` moves, by the move that each cell holds, to a cell with
    /// `start_bits`. `None` if the rules are broken.
    pub fn follow(
        &mut self,
        mut words: Words<'_, '_>,
        moves: &[Offset],
        start_bits: u8,
        has_rays: bool,
        mut work: u32,
    ) -> Option<()> {
        while !self.is_done && spend(&mut work) {
            let cell = across_nth(moves, self.found.from, self.inward, true);
            self.count_step()?;
            self.found.from = Some(cell).filter(|&cell| words.layout.size.contains(cell))?;
            (self.onward, self.found.moves) = (self.inward, self.found.moves + 1);
            let index = words.layout.index(cell);
            let tag = words.tag(index);
            // Short of its source, a ray goes on.
            if !has_rays || state(tag) == SETTLED && words.above(index, 0) >> self.inward & 1 == 1 {
                self.inward = move_of(tag);
            }
            self.is_done = tag & start_bits == start_bits;
            if !self.is_done {
                words.set(index, SETTLED | self.onward, 0);
            }
        }
        Some(())
    }

    /// Undoes [`follow`](Self::follow), so that the cells hold the moves that reached them again.
    pub fn unfollow(&self, words: &mut Words<'_, '_>, moves: &[Offset]) {
        let (mut cell, mut nth) = (self.found.from, self.onward);
        for _ in 1..self.found.moves {
            cell = across_nth(moves, cell, nth, false);
            let index = words.layout.index(cell);
            let onward = move_of(words.tag(index));
            words.set_tag(index, SETTLED | nth);
            nth = onward;
        }
    }
}
