//! The route of a layered search: a depth-first walk back from the goal that goes by costs alone.
//!
//! Layers below the goal's are complete, so a cell there tells whether it is on a cheapest route.
//! The goal's own layer was left at a point that depends on the queue's capacity, so the walk
//! ignores what the search found there. It tries each cell that would fit, and backs out of dead
//! ends.

use super::super::trail::Trail;
use super::super::words::{SETTLED, Words};
use super::Layered;
use super::area::Area;
use super::cells::{Cells, START};
use crate::blocks::spend;
use crate::rules::{Rules, STEPS, across, for_each_step};

/// A way back is its rank times four, plus its step. The least is taken.
const SURE: u8 = 0;
const TOWARDS_START: u8 = 4;
const ELSEWHERE: u8 = 12;
const NO_WAY: u8 = u8::MAX;

impl Layered {
    /// Goes back, or out of a dead end, at most `work` times. `None` if the rules are broken.
    #[inline(never)]
    pub(super) fn descend<const WIDTH: usize>(
        &self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        saved: &mut Trail,
        mut work: u32,
    ) -> Option<()> {
        let size = Some(rules.size()).filter(|&size| size == words.layout.size)?;
        let (costs, mut cells) =
            (self.costs.for_width::<WIDTH>(), Cells::<WIDTH>::new(words.blocks));
        let (area, start, mut trail) = (self.area, self.start.unwrap_or_default(), *saved);
        let (total, mut index) = (trail.found.cost, size.index(trail.found.from));
        while !trail.is_done && spend(&mut work) {
            let (here, mut way, mut estimate) = (trail.found.from, NO_WAY, total);
            for_each_step(
                size,
                here,
                true,
                #[inline(always)]
                |nth, cell, shift| {
                    if way < TOWARDS_START {
                        return;
                    }
                    let Some(cost) = costs.check(rules.cost(cell, here)) else { return };
                    let rise = cost - costs.least + area.slope(cell, nth) * costs.least;
                    let (there, word) = (
                        trail.estimate.wrapping_sub(rise),
                        cells.get(index.wrapping_add_signed(shift)),
                    );
                    let is_settled = word & u32::from(SETTLED) != 0;
                    let fits = Cells::<WIDTH>::above(word, there) == 0;
                    if there != total {
                        if is_settled & fits {
                            (way, estimate) = (SURE + nth, there);
                        }
                    } else if (fits | !is_settled) && !rules.is_blocked(cell) {
                        // By rows first, which retraces the search's own way.
                        let by_cols = 4 * (1 - nth % 2);
                        if Area::of(start).is_neared(here, nth ^ 2) {
                            way = way.min(TOWARDS_START + by_cols + nth);
                        } else if way > ELSEWHERE
                            && costs.least
                                * (self.start.map_or(0, |start| start.steps_to(cell))
                                    + area.steps_from(cell))
                                <= total
                        {
                            way = way.min(ELSEWHERE + by_cols + nth);
                        }
                    }
                },
            );
            let nth = if way == NO_WAY { cells.get(index) as u8 % 4 } else { way % 4 };
            index = trail.move_to(size, across(here, STEPS[usize::from(nth)], way != NO_WAY))?;
            if way == NO_WAY {
                trail.found.moves = trail.found.moves.checked_sub(1)?;
                continue;
            }
            (trail.onward, trail.estimate, trail.found.moves) =
                (nth, estimate, trail.found.moves + 1);
            trail.is_done = cells.get(index) & START != 0;
            // An estimate that does not fit keeps a dead end from being tried again.
            cells.write(
                index,
                u32::from(SETTLED | nth),
                estimate.wrapping_add(u32::from(estimate == total)),
            );
        }
        *saved = trail;
        Some(())
    }
}
