//! The route of a layered search: a depth-first walk back from the goal that goes by costs alone.
//!
//! Layers below the goal's are complete, so a cell there tells whether it is on a cheapest route.
//! The goal's own layer was left at a point that depends on the queue's capacity, so the walk
//! ignores what the search found there. It tries each cell that would fit, and backs out of dead
//! ends.

use super::super::trail::Trail;
use super::super::words::{SETTLED, Words};
use super::cells::{Cells, START};
use super::{Layered, is_written_out};
use crate::blocks::spend;
use crate::rules::{Rules, STEPS, across, four_times};
use crate::{Size, arch};

impl Layered {
    /// Goes back, or out of a dead end, at most `work` times. `None` if the rules are broken.
    #[inline(always)]
    pub(super) fn descend<const WIDTH: usize>(
        &self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        trail: &mut Trail,
        mut work: u32,
    ) -> Option<()> {
        let size = Some(rules.size()).filter(|&size| size == words.layout.size)?;
        let cells = &mut Cells::<WIDTH>::new(words.blocks);
        while !trail.is_done && spend(&mut work) {
            // Two copies, each of which knows its case, have much less to do than one.
            if arch::IS_ROOMY && !trail.is_in_last_layer {
                self.step_back(rules, size, cells, false, trail)?;
            } else {
                self.step_back(
                    rules,
                    size,
                    cells,
                    arch::IS_ROOMY || trail.is_in_last_layer,
                    trail,
                )?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn step_back<const WIDTH: usize>(
        &self,
        rules: &(impl Rules + ?Sized),
        size: Size,
        cells: &mut Cells<'_, WIDTH>,
        is_in_last_layer: bool,
        trail: &mut Trail,
    ) -> Option<()> {
        let (costs, start, here) = (self.costs.for_width::<WIDTH>(), self.start, trail.found.from);
        let mut has_moved = false;
        four_times(
            is_written_out::<WIDTH>(rules),
            #[inline(always)]
            |attempt| {
                if has_moved {
                    return;
                }
                // By rows first, as the search itself came, and when in doubt towards the start.
                let by_rows = attempt.is_multiple_of(2);
                let is_beyond = if by_rows { start.row > here.row } else { start.col > here.col };
                let back = if (is_in_last_layer && is_beyond) == (attempt < 2) { 1 } else { -1 };
                let cell = here.moved(if by_rows { (back, 0) } else { (0, back) });
                if if by_rows { cell.row >= size.rows } else { cell.col >= size.cols } {
                    return;
                }
                let (nth, word) =
                    (u8::from(by_rows) + (back + 1) as u8, cells.get(size.index(cell)));
                let is_settled = word & u32::from(SETTLED) != 0;
                let is_neared = || is_in_last_layer && self.area.is_neared(cell, nth);
                if !is_settled && (!is_neared() || rules.is_blocked(cell)) {
                    return;
                }
                // Where every step costs 1, the rules are asked last, as most steps fail before.
                let asked = || costs.check(rules.cost(cell, here));
                let Some(cost) = (if WIDTH == 1 { Some(1) } else { asked() }) else { return };
                let so_far = trail.so_far.wrapping_sub(cost);
                let may_fit = if is_settled {
                    Cells::<WIDTH>::above(word, so_far) == 0
                } else {
                    cost == costs.least
                        && (!self.has_one_start || cost * start.steps_to(cell) <= so_far)
                };
                has_moved = may_fit && (WIDTH > 1 || asked().is_some());
                if has_moved {
                    // A cost that does not fit keeps a dead end from being tried again.
                    cells.write(size.index(cell), (SETTLED | nth).into(), so_far.wrapping_add(1));
                    (trail.found.from, trail.onward, trail.so_far) = (cell, nth, so_far);
                    (trail.is_in_last_layer, trail.is_done) =
                        (cost == costs.least && is_neared(), word & START != 0);
                }
            },
        );
        if has_moved {
            trail.found.moves += 1;
        } else {
            let cell = across(here, STEPS[cells.get(size.index(here)) as usize % 4], false);
            trail.found.from =
                Some(cell).filter(|&cell| is_in_last_layer && size.contains(cell))?;
            trail.found.moves = trail.found.moves.checked_sub(1)?;
            trail.so_far = trail.so_far.wrapping_add(costs.least);
        }
        trail.count_step()
    }
}
