//! A desktop's short cut: a route whose every step nears the goal needs no search.
//!
//! This is the walk of [`descend`](Layered::descend), as it goes when the first layer is the last.

use core::mem;

use super::super::progress::{Arrival, Progress};
use super::super::trail::Trail;
use super::super::words::{TAG_BITS, Words};
use super::Layered;
use super::cells::Cells;
use crate::Cell;
use crate::rules::{Rules, STEPS, across};

impl Layered {
    /// Tries once in a search, and only if `work` has room for it. What it leaves in the words still
    /// counts as unseen.
    #[inline(never)]
    pub fn walk_directly(
        &mut self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        progress: &Progress,
        work: &mut u32,
    ) -> Option<Trail> {
        let (size, start, goal, total) = (rules.size(), self.start, self.area.first, self.floor);
        if !mem::take(&mut self.may_be_direct) || total >= progress.end || size != words.layout.size
        {
            return None;
        }
        let tries = 4 * total;
        *work = work.checked_sub(tries)?;
        let mut cells = Cells::<1>::new(words.blocks);
        let by_rows = if start.row <= goal.row { 1 } else { 3 };
        let by_cols = if start.col <= goal.col { 0 } else { 2 };
        let (down, right) = (STEPS[usize::from(by_rows)], STEPS[usize::from(by_cols)]);
        let mut here = goal;
        for _ in 0..tries {
            let is_open = |cell: Cell| {
                cells.get(size.index(cell)) >> TAG_BITS == 0
                    && !rules.is_blocked(cell)
                    && rules.cost(cell, here).is_some()
            };
            let (above, beside) = (across(here, down, true), across(here, right, true));
            let nth;
            (here, nth) = if here.row != start.row && is_open(above) {
                (above, by_rows)
            } else if here.col != start.col && is_open(beside) {
                (beside, by_cols)
            } else if here == goal {
                break;
            } else {
                here = across(here, STEPS[cells.get(size.index(here)) as usize % 4], false);
                continue;
            };
            if here == start {
                let arrival = Arrival { cost: total, goal: goal.pack(), last_move: 0 };
                let mut trail = Trail::new(arrival, true, size);
                (trail.found.from, trail.found.moves, trail.onward) = (start, total, nth);
                return Some(trail);
            }
            cells.write(size.index(here), nth.into(), 1);
        }
        None
    }
}
