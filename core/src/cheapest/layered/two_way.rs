//! The inner loop again, for a desktop, where every step costs 1 and there is one goal.
//!
//! A step then leads either nearer to the goal, within the layer, or further, into the next one. The
//! loop walks on towards the goal with no queue, and leaves the same layers as the general one.

use core::hint::cold_path;
use core::mem;

use super::super::progress::{Progress, Stop};
use super::super::words::{SETTLED, TAG_BITS, WAITING, Words};
use super::Layered;
use super::cells::Cells;
use super::ring::{Spacing, Stack};
use crate::Cell;
use crate::blocks::spend;
use crate::rules::Rules;

pub const SPACING: Spacing = Spacing::new(2, 2);

impl Layered {
    /// As [`settle_layers`](Self::settle_layers).
    #[inline(never)]
    pub(super) fn settle_two_way(
        &mut self,
        rules: &(impl Rules + ?Sized),
        words: Words<'_, '_>,
        entries: &mut [u32],
        progress: &mut Progress,
        work: &mut u32,
    ) -> Option<Stop> {
        let size = rules.size();
        if size != words.layout.size {
            return Some(Stop::BrokenRules);
        }
        let (goal, mut cells) = (self.area.first, Cells::<1>::new(words.blocks));
        let (mut floor, mut work_left) = (self.floor, *work);
        let [mut now, mut next] = [floor, floor + 2].map(|layer| *self.ring.stack(SPACING, layer));
        let stop = 'layers: loop {
            if !spend(&mut work_left) {
                break Some(Stop::OutOfWork);
            }
            let Some(mut at) = now.pop(entries, SPACING).or_else(|| self.hand.take()) else {
                if self.spilled[0] || !self.unspilling.is_empty() {
                    break None;
                } else if !self.spilled[1] && { next }.pop(entries, SPACING).is_none() {
                    break Some(Stop::OutOfCells);
                }
                mem::swap(&mut now, &mut next);
                (floor, self.spilled) = (floor + 2, [self.spilled[1], false]);
                continue;
            };
            let word = cells.get(size.index(at));
            if word & u32::from(WAITING) == 0 {
                continue;
            } else if floor >= progress.end {
                break Some(Stop::AtTheEnd);
            }
            cells.rewrite(size.index(at), word ^ u32::from(WAITING | SETTLED));
            let down = if at.row < goal.row { 1 } else { -1 };
            let right = if at.col < goal.col { 1 } else { -1 };
            let mut low_bits = word >> TAG_BITS;
            loop {
                low_bits += 1;
                let is_open = |cells: &Cells<1>, cell, seen: u8| {
                    cells.get(size.index(cell)) & u32::from(seen) == 0
                        && rules.cost(at, cell).is_some()
                };
                let mut queue = |cells: &mut Cells<1>, stack: &mut Stack, cell, rise| {
                    cells.write(size.index(cell), WAITING.into(), low_bits);
                    if !stack.push(entries, SPACING, cell) {
                        cold_path();
                        cells.spill(size.index(cell));
                        self.spilled[usize::from(rise > 0)] = true;
                    }
                };
                macro_rules! away {
                    ($offset:expr, $line:ident < $lines:ident) => {
                        let cell: Cell = at.moved($offset);
                        if cell.$line < size.$lines && is_open(&cells, cell, SETTLED | WAITING) {
                            queue(&mut cells, &mut next, cell, 2);
                        }
                    };
                }
                away!((-down, 0), row < rows);
                away!((0, -right), col < cols);
                let (below, beside) = (at.moved((down, 0)), at.moved((0, right)));
                if at == goal {
                    progress.arrive_in_layer(floor, at);
                    break 'layers Some(Stop::AtTheEnd);
                } else if at.row == goal.row {
                    away!((down, 0), row < rows);
                } else if at.col == goal.col {
                    away!((0, right), col < cols);
                }
                let has_below = at.row != goal.row && is_open(&cells, below, SETTLED);
                if at.col != goal.col && is_open(&cells, beside, SETTLED) {
                    if has_below
                        && cells.get(size.index(below)) as u8
                            != (low_bits << TAG_BITS) as u8 | WAITING
                    {
                        queue(&mut cells, &mut now, below, 0);
                    }
                    at = beside;
                } else if has_below {
                    at = below;
                } else {
                    break;
                }
                if !spend(&mut work_left) {
                    queue(&mut cells, &mut now, at, 0);
                    break;
                }
                cells.write(size.index(at), SETTLED.into(), low_bits);
            }
        };
        *self.ring.stack(SPACING, floor) = now;
        *self.ring.stack(SPACING, floor + 2) = next;
        (self.floor, *work) = (floor, work_left);
        stop
    }
}
