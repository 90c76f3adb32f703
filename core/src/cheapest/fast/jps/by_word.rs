//! Jumps over a prepared map, whose bits show walls and forced neighbours a word at a time (Harabor
//! and Grastien, 2014).

use core::num::NonZero;

use super::{
    DIAGONAL_AWAY, DIAGONAL_TOWARDS, MAX_DELTA_F, STEP_AWAY, STEP_TOWARDS, Scan, gaps_ahead,
};
use crate::Cell;
use crate::map::{Lines, Prepared};
use crate::rules::Offset;

// These keep a step of a time slice short: how far to scan a line, and to follow a diagonal.
const LONGEST_SCAN: u32 = 1024;
const LONGEST_DIAGONAL: u32 = 64;

impl Scan for Prepared<'_> {
    #[inline]
    fn free_neighbours(&self, cell: Cell) -> u8 {
        clockwise(self.three_by_three(cell))
    }

    #[inline]
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, _: u8, goal: Cell) -> u32 {
        let (lines, line, place, is_goal_in_line) = match DOWN {
            0 => (self.rows(), cell.row, cell.col, cell.row == goal.row),
            _ => (self.cols(), cell.col, cell.row, cell.col == goal.col),
        };
        let (mut steps, mut is_jump_point) =
            scan(lines, lines.bit_of(line, place), DOWN + RIGHT > 0);
        if is_goal_in_line {
            let [rows, cols] = gaps_ahead(cell, (DOWN, RIGHT), goal);
            if (1..steps).contains(&((rows + cols) as u32)) {
                (steps, is_jump_point) = ((rows + cols) as u32, true);
            }
        }
        steps *= u32::from(is_jump_point);
        if steps <= MAX_DELTA_F / STEP_AWAY {
            return steps;
        }
        steps.min(longest_straight(cell, (DOWN, RIGHT), goal))
    }

    /// A diagonal goes on until a straight jump from it would find a jump point.
    #[inline]
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, _: u8, goal: Cell) -> u32 {
        let (longest, rows, cols) =
            (longest_diagonal(cell, (DOWN, RIGHT), goal), self.rows(), self.cols());
        let (mut in_row, mut in_col) =
            (rows.bit_of(cell.row, cell.col), cols.bit_of(cell.col, cell.row));
        for steps in 1..longest {
            (in_row, in_col) = (rows.moved(in_row, DOWN, RIGHT), cols.moved(in_col, RIGHT, DOWN));
            let (row_steps, row_has_jump_point) = scan(rows, in_row, RIGHT > 0);
            let (col_steps, col_has_jump_point) = scan(cols, in_col, DOWN > 0);
            if row_has_jump_point | col_has_jump_point {
                return steps;
            }
            let is_corner_cut = (row_steps == 1) | (col_steps == 1);
            if is_corner_cut | !rows.is_free(rows.moved(in_row, DOWN, RIGHT)) {
                return 0;
            }
        }
        longest
    }
}

/// The eight outer bits of a [square](Prepared::three_by_three), in the order of the compass.
#[inline]
pub const fn clockwise(square: usize) -> u8 {
    let (above, level, below) = (square & 7, square >> 3 & 7, square >> 6);
    // Clockwise, the row below runs from right to left.
    let below = (below & 1) << 2 | below & 2 | below >> 2;
    (level >> 2 | below << 1 | (level & 1) << 4 | above << 5) as u8
}

/// The most steps that add no more than [`MAX_DELTA_F`] to f.
#[inline]
fn longest_straight(cell: Cell, direction: Offset, goal: Cell) -> u32 {
    let [rows, cols] = gaps_ahead(cell, direction, goal);
    let ahead = (rows + cols).max(0) as u32;
    let aside = cell.steps_to(goal) - (rows + cols).unsigned_abs();
    // While the goal is further ahead than aside, a step leaves f as it is.
    ahead.saturating_sub(aside) + most_moves(ahead.min(aside), STEP_TOWARDS, STEP_AWAY)
}

/// The same for a diagonal. One towards the goal also stops on the goal's row or column.
#[inline]
fn longest_diagonal(cell: Cell, direction: Offset, goal: Cell) -> u32 {
    let [rows, cols] = gaps_ahead(cell, direction, goal);
    if rows.min(cols) > 0 {
        LONGEST_DIAGONAL.min(rows.min(cols) as u32)
    } else {
        most_moves((rows + cols).max(0) as u32 / 2, DIAGONAL_TOWARDS, DIAGONAL_AWAY)
    }
}

/// The most moves within [`MAX_DELTA_F`], if the first `count` each add `low` to f and the rest `high`.
#[inline]
fn most_moves(count: u32, low: u32, high: u32) -> u32 {
    let count = count.min(MAX_DELTA_F / low);
    count + (MAX_DELTA_F - count * low) / high
}

/// It takes two cells to show a forced neighbour, so each word overlaps the last by a byte.
const NEW_BYTES: usize = size_of::<usize>() - 1;

/// The steps from the cell at `bit` to the first wall or jump point on its line, and whether that is a
/// jump point. A scan that is cut short ends on one too.
#[inline(always)]
fn scan(lines: Lines<'_>, bit: usize, is_forward: bool) -> (u32, bool) {
    let (mut byte, skip) = (bit / 8, if is_forward { bit % 8 } else { 7 - bit % 8 } as u32);
    if let Some((nth, is_free)) = scan_word(lines, is_forward, byte, skip) {
        return (nth - skip, is_free);
    }
    let mut steps = skip.wrapping_neg();
    loop {
        byte = if is_forward { byte + NEW_BYTES } else { byte - NEW_BYTES };
        steps = steps.wrapping_add(8 * NEW_BYTES as u32);
        match scan_word(lines, is_forward, byte, 0) {
            Some((nth, is_free)) if steps + nth <= LONGEST_SCAN => return (steps + nth, is_free),
            None if steps < LONGEST_SCAN => {}
            _ => return (LONGEST_SCAN, true),
        }
    }
}

/// As [`scan`] in the word that begins with `byte`, from the cell `skip` bits into it. The steps count
/// from the word's first cell. Going backward, the word ends with `byte`, and is read from the top.
#[inline(always)]
fn scan_word(lines: Lines<'_>, is_forward: bool, byte: usize, skip: u32) -> Option<(u32, bool)> {
    let onward = |bits: usize, by: u32| if is_forward { bits << by } else { bits >> by };
    let [before, own, after] = lines.three_words(if is_forward { byte } else { byte - NEW_BYTES });
    // A route may turn where the wall at its side has just ended.
    let forced = before & !onward(before, 1) | after & !onward(after, 1);
    let stops = NonZero::new((forced | !own) & onward(onward(usize::MAX, 1), skip))?;
    let bit = if is_forward { stops.trailing_zeros() } else { stops.ilog2() };
    Some((if is_forward { bit } else { usize::BITS - 1 - bit }, own >> bit & 1 == 1))
}
