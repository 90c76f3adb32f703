//! Rays over a prepared map, which shows walls and corners a word at a time. A ray that only meets
//! a wall is dropped, and a diagonal goes on until one of its two straight rays would not be.

use core::num::NonZero;

use super::{MOST_RISE, RISES, Scan, gaps};
use crate::Cell;
use crate::map::{Lines, Prepared};
use crate::rules::Offset;

/// No straight ray this short needs cutting.
const SHORT: u32 = MOST_RISE / RISES[1];
/// These keep a step of work short: how far a diagonal towards the goal goes, and how far to look.
const HOMEWARD: u32 = 64;
const SIGHT: u32 = 1024;

impl Scan for Prepared<'_> {
    #[inline(always)]
    fn around(&self, cell: Cell) -> u8 {
        let left = self.rows().bit_of(cell.row, cell.col) - 1;
        let [above, level, below] =
            self.rows().three_words(left / 8).map(|word| word >> (left % 8) & 7);
        // Clockwise, the row below runs from right to left.
        let below = (below & 1) << 2 | below & 2 | below >> 2;
        (level >> 2 | below << 1 | (level & 1) << 4 | above << 5) as u8
    }

    #[inline(always)]
    fn longest(&self, cell: Cell, ray: Offset, goal: Cell) -> u32 {
        let [rows, cols] = gaps(cell, ray, goal);
        if ray.0 == 0 || ray.1 == 0 {
            // Along the longer side of the way to the goal, a step raises nothing.
            let gap = (rows + cols).max(0) as u32;
            let aside = cell.steps_to(goal) - (rows + cols).unsigned_abs();
            (gap.saturating_sub(aside) + within_rise(gap.min(aside), RISES[0], RISES[1])).min(SIGHT)
        } else if rows.min(cols) > 0 {
            HOMEWARD.min(rows.min(cols) as u32)
        } else {
            within_rise((rows + cols).max(0) as u32 / 2, RISES[2], RISES[3])
        }
    }

    #[inline(always)]
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, _: u8, goal: Cell) -> u32 {
        let (lines, line, place, is_in_line) = match DOWN {
            0 => (self.rows(), cell.row, cell.col, cell.row == goal.row),
            _ => (self.cols(), cell.col, cell.row, cell.col == goal.col),
        };
        let (mut steps, mut is_free) =
            first_stop(lines, lines.bit_of(line, place), DOWN + RIGHT > 0);
        if is_in_line {
            let [rows, cols] = gaps(cell, (DOWN, RIGHT), goal);
            if (1..steps).contains(&((rows + cols) as u32)) {
                (steps, is_free) = ((rows + cols) as u32, true);
            }
        }
        steps *= u32::from(is_free);
        if steps > SHORT { steps.min(self.longest(cell, (DOWN, RIGHT), goal)) } else { steps }
    }

    #[inline(always)]
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, _: u8, goal: Cell) -> u32 {
        let (longest, rows, cols) =
            (self.longest(cell, (DOWN, RIGHT), goal), self.rows(), self.cols());
        let (mut in_row, mut in_col) =
            (rows.bit_of(cell.row, cell.col), cols.bit_of(cell.col, cell.row));
        for steps in 1..longest {
            (in_row, in_col) = (rows.moved(in_row, DOWN, RIGHT), cols.moved(in_col, RIGHT, DOWN));
            let (across, is_row_worthwhile) = first_stop(rows, in_row, RIGHT > 0);
            let (along, is_col_worthwhile) = first_stop(cols, in_col, DOWN > 0);
            if is_row_worthwhile | is_col_worthwhile {
                return steps;
            } else if (across == 1) | (along == 1) | !rows.is_free(rows.moved(in_row, DOWN, RIGHT))
            {
                return 0;
            }
        }
        longest
    }

    #[inline(always)]
    fn ends_a_diagonal(&self, cell: Cell, (down, right): Offset) -> bool {
        let (rows, cols) = (self.rows(), self.cols());
        first_stop(rows, rows.bit_of(cell.row, cell.col), right > 0).1
            || first_stop(cols, cols.bit_of(cell.col, cell.row), down > 0).1
    }
}

/// The most steps that keep within [`MOST_RISE`], if the first `count` raise the estimate by `low`
/// and the rest by `high`.
#[inline(always)]
fn within_rise(count: u32, low: u32, high: u32) -> u32 {
    let count = count.min(MOST_RISE / low);
    count + (MOST_RISE - count * low) / high
}

/// Each word shares a byte with the last, since a corner shows in two cells.
const NEW_BYTES: usize = size_of::<usize>() - 1;

/// The steps along a line to a wall, to just past a corner or out of sight, and whether that cell
/// is free.
#[inline(always)]
fn first_stop(lines: Lines<'_>, bit: usize, is_forward: bool) -> (u32, bool) {
    let (mut byte, skip) = (bit / 8, if is_forward { bit % 8 } else { 7 - bit % 8 } as u32);
    if let Some((nth, is_free)) = stop_in_word(lines, is_forward, byte, skip) {
        return (nth - skip, is_free);
    }
    let mut steps = skip.wrapping_neg();
    loop {
        byte = if is_forward { byte + NEW_BYTES } else { byte - NEW_BYTES };
        steps = steps.wrapping_add(8 * NEW_BYTES as u32);
        match stop_in_word(lines, is_forward, byte, 0) {
            Some((nth, is_free)) if steps + nth <= SIGHT => return (steps + nth, is_free),
            None if steps < SIGHT => {}
            _ => return (SIGHT, true),
        }
    }
}

/// The first stop after the cell `skip` bits into a word that begins with `byte`, counted from that
/// word's first cell. Going backward, the word ends with `byte`, and its bits count from the top.
#[inline(always)]
fn stop_in_word(lines: Lines<'_>, is_forward: bool, byte: usize, skip: u32) -> Option<(u32, bool)> {
    let onward = |bits: usize, by: u32| if is_forward { bits << by } else { bits >> by };
    let [before, own, after] = lines.three_words(if is_forward { byte } else { byte - NEW_BYTES });
    let stops = before & !onward(before, 1) | after & !onward(after, 1) | !own;
    let stops = NonZero::new(stops & onward(onward(usize::MAX, 1), skip))?;
    let bit = if is_forward { stops.trailing_zeros() } else { stops.ilog2() };
    Some((if is_forward { bit } else { usize::BITS - 1 - bit }, own >> bit & 1 == 1))
}
