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
        let mut free = 0;
        for (nth, &ray) in COMPASS.iter().enumerate() {
            free |= u8::from(self.0(across(cell, ray, false))) << nth;
        }
        free
    }

    #[inline(always)]
    fn longest(&self, cell: Cell, ray: Offset, goal: Cell) -> u32 {
        let [rows, cols] = gaps(cell, ray, goal);
        let far = (rows + cols).unsigned_abs();
        if rows + cols > 0 { (far - 1) % TOWARDS + 1 } else { AWAY - far % AWAY }
    }

    #[inline(always)]
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, mut cell: Cell, goal: Cell) -> u32 {
        let free_sides = |cell| {
            let is_free = |backward| u8::from(self.0(across(cell, (RIGHT, DOWN), backward)));
            is_free(false) | is_free(true) << 1
        };
        let (longest, mut before) = (self.longest(cell, (DOWN, RIGHT), goal), free_sides(cell));
        let mut steps = 0;
        while steps < longest {
            (cell, steps) = (across(cell, (DOWN, RIGHT), false), steps + 1);
            if !self.0(cell) {
                return 0;
            }
            let now = free_sides(cell);
            if now & !before != 0 {
                break;
            }
            before = now;
        }
        steps
    }

    #[inline(always)]
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, _: Cell, _: Cell) -> u32 {
        1
    }

    #[inline(always)]
    fn ends_a_diagonal(&self, _: Cell, _: Offset) -> bool {
        true
    }
}
