//! The inner loop.

use core::hint::{cold_path, select_unpredictable};

use super::super::progress::{FIELD, Progress, Purpose, ROUTE, Stop};
use super::super::words::{SETTLED, TAG_BITS, WAITING, Words};
use super::cells::{Cells, GOAL};
use super::{Layered, is_written_out};
use crate::Cell;
use crate::blocks::spend;
use crate::rules::{Rules, cost_across, for_each_step};

impl Layered {
    /// `None` when it is time to look for spilled cells.
    #[inline(always)]
    pub(super) fn settle_layers<const PURPOSE: Purpose, const WIDTH: usize>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        entries: &mut [u32],
        progress: &mut Progress,
        work: &mut u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> Option<Stop> {
        // Asked again, so that the compiler can index the words and the map as one.
        let size = rules.size();
        if size != words.layout.size {
            return Some(Stop::BrokenRules);
        }
        let (costs, mut cells) =
            (self.costs.for_width::<WIDTH>(), Cells::<WIDTH>::new(words.blocks));
        let (spacing, area) = (costs.spacing(PURPOSE), self.area);
        let (mut floor, mut work_left) = (self.floor, *work);
        let stop = loop {
            if !spend(&mut work_left) {
                break Some(Stop::OutOfWork);
            }
            let top = self.ring.stack(spacing, floor).pop(entries, spacing);
            let Some(from) = top.or_else(|| self.hand.take()) else {
                if self.spilled[0] || !self.unspilling.is_empty() {
                    break None;
                } else if progress.arrival.is_real() {
                    break Some(Stop::AtTheEnd);
                } else if self.empty_layers >= spacing.stacks {
                    break Some(Stop::OutOfCells);
                }
                (floor, self.empty_layers) = (floor + 1, self.empty_layers + 1);
                self.spilled = [self.spilled[1], false];
                continue;
            };
            self.empty_layers = 0;
            let index = size.index(from);
            let word = cells.get(index);
            if word & u32::from(WAITING) == 0 {
                continue;
            } else if PURPOSE == ROUTE && floor >= progress.end {
                break Some(Stop::AtTheEnd);
            }
            cells.rewrite(index, word ^ u32::from(WAITING | SETTLED));
            if PURPOSE == ROUTE && word & GOAL != 0 {
                cold_path();
                progress.arrive_in_layer(floor, from);
                if progress.has_one_goal {
                    break Some(Stop::AtTheEnd);
                }
                continue;
            } else if PURPOSE != ROUTE {
                visit(from, floor);
                if floor + costs.least > progress.limit {
                    continue;
                }
            }
            let low_bits = word >> TAG_BITS;
            for_each_step(
                size,
                from,
                PURPOSE == FIELD,
                PURPOSE != ROUTE || is_written_out::<WIDTH>(rules),
                #[inline(always)]
                |nth, cell, shift| {
                    let index = index.wrapping_add_signed(shift);
                    let word = cells.get(index);
                    if word & u32::from(SETTLED) != 0 {
                        return;
                    }
                    let cost = costs.check(cost_across(rules, from, cell, PURPOSE == FIELD));
                    let Some(cost) = cost else { return };
                    let rise = match PURPOSE {
                        ROUTE => cost - costs.least + area.slope(from, nth) * costs.least,
                        _ => cost,
                    };
                    let is_waiting = word & u32::from(WAITING) != 0;
                    let held = select_unpredictable(
                        is_waiting,
                        Cells::<WIDTH>::above(word, (low_bits + cost).wrapping_sub(rise)),
                        u32::MAX,
                    );
                    // A range keeps each cell's move, and of equal ones the first in the table wins.
                    if PURPOSE != ROUTE && rise == held && u32::from(nth) < word % 4 {
                        cells.rewrite(index, word - word % 4 + u32::from(nth));
                    }
                    if rise >= held || PURPOSE != ROUTE && floor + rise > progress.limit {
                        return;
                    }
                    let kept = if PURPOSE == ROUTE { word & GOAL } else { nth.into() };
                    cells.write(index, u32::from(WAITING) | kept, low_bits + cost);
                    if !self.ring.stack(spacing, floor + rise).push(entries, spacing, cell) {
                        cold_path();
                        cells.spill(index);
                        self.spilled[usize::from(rise > 0)] = true;
                    }
                },
            );
        };
        (self.floor, *work) = (floor, work_left);
        stop
    }
}
