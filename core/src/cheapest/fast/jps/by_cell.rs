//! Jumps over any map, a cell at a time. They are short, since looking far ahead would cost more than
//! it saves: a diagonal is one move, and a straight jump is cut after a few.

use super::{COMPASS, MAX_DELTA_F, STEP_AWAY, STEP_TOWARDS, Scan, gaps_ahead};
use crate::Cell;
use crate::rules::across;

/// Straight jumps are cut at every so many cells from the goal, so those on one line share their ends.
const CUT_TOWARDS: u32 = 32;
const CUT_AWAY: u32 = 8;
const _: () =
    assert!(CUT_TOWARDS * STEP_TOWARDS <= MAX_DELTA_F && CUT_AWAY * STEP_AWAY <= MAX_DELTA_F);

/// The closure says whether a cell is on the map and free.
pub struct ByCell<F>(pub F);

impl<F: Fn(Cell) -> bool> Scan for ByCell<F> {
    #[inline]
    fn free_neighbours(&self, cell: Cell) -> u8 {
        macro_rules! bits {
            ($($nth:literal)*) => { $(u8::from(self.0(across(cell, COMPASS[$nth], false))) << $nth)|* };
        }
        bits!(0 1 2 3 4 5 6 7)
    }

    #[inline]
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, free: u8, goal: Cell) -> u32 {
        let [rows, cols] = gaps_ahead(cell, (DOWN, RIGHT), goal);
        let gap = (rows + cols).unsigned_abs();
        let longest =
            if rows + cols > 0 { (gap - 1) % CUT_TOWARDS + 1 } else { CUT_AWAY - gap % CUT_AWAY };

        // Which sides of a cell are free: bit 0 for the right, and bit 6 for the left.
        let free_sides = |cell| {
            let is_free = |backward| u8::from(self.0(across(cell, (RIGHT, -DOWN), backward)));
            is_free(false) | is_free(true) << 6
        };
        // `free` already has the sides of this cell and of the next.
        let (mut sides_before, mut sides) = (free >> 2 & 1 | free & 0x40, free >> 1 & 0x41);
        let (mut cell, mut steps) = (across(cell, (DOWN, RIGHT), false), 1);
        // A side that has just come free is a forced neighbour.
        while sides & !sides_before == 0 && steps < longest {
            (cell, steps) = (across(cell, (DOWN, RIGHT), false), steps + 1);
            if !self.0(cell) {
                return 0;
            }
            (sides_before, sides) = (sides, free_sides(cell));
        }
        steps
    }

    #[inline]
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, _: Cell, _: u8, _: Cell) -> u32 {
        1
    }
}
