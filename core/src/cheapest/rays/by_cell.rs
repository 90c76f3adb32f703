//! Rays over any map. They are short, since looking far ahead would cost more than it saves.

use super::{COMPASS, MOST_RISE, RISES, Scan, gaps};
use crate::Cell;
use crate::rules::{Offset, across};

/// Straight rays end at every so many cells from the goal, so that those on one line share their ends.
const TOWARDS: u32 = 32;
const AWAY: u32 = 8;
const _: () = assert!(TOWARDS * RISES[0] <= MOST_RISE && AWAY * RISES[1] <= MOST_RISE);

/// Says whether a cell is on the map and free.
pub struct ByCell<F>(pub F);

impl<F: Fn(Cell) -> bool> Scan for ByCell<F> {
    #[inline(always)]
    fn around(&self, cell: Cell) -> u8 {
        macro_rules! bits {
            ($($ray:literal)*) => { $(u8::from(self.0(across(cell, COMPASS[$ray], false))) << $ray)|* };
        }
        bits!(0 1 2 3 4 5 6 7)
    }

    #[inline(always)]
    fn longest(&self, cell: Cell, ray: Offset, goal: Cell) -> u32 {
        let [rows, cols] = gaps(cell, ray, goal);
        let far = (rows + cols).unsigned_abs();
        if rows + cols > 0 { (far - 1) % TOWARDS + 1 } else { AWAY - far % AWAY }
    }

    #[inline(always)]
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, ahead: u8, goal: Cell) -> u32 {
        let free_sides = |cell| {
            let is_free = |backward| u8::from(self.0(across(cell, (RIGHT, -DOWN), backward)));
            is_free(false) | is_free(true) << 6
        };
        // `ahead` has the sides of this cell and of the next. Here bit 0 is the right, and bit 6 the left.
        let (mut before, mut now) = (ahead >> 2 & 1 | ahead & 0x40, ahead >> 1 & 0x41);
        let longest = self.longest(cell, (DOWN, RIGHT), goal);
        let (mut cell, mut steps) = (across(cell, (DOWN, RIGHT), false), 1);
        while now & !before == 0 && steps < longest {
            (cell, steps) = (across(cell, (DOWN, RIGHT), false), steps + 1);
            if !self.0(cell) {
                return 0;
            }
            (before, now) = (now, free_sides(cell));
        }
        steps
    }

    #[inline(always)]
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, _: Cell, _: u8, _: Cell) -> u32 {
        1
    }

    #[inline(always)]
    fn ends_a_diagonal(&self, _: Cell, _: Offset) -> bool {
        true
    }
}
