//! How near a straight line between two cells' centres comes to a wall's square.
//!
//! A line that touches no wall is nearest to one either at an end, which the table knows, or where it
//! passes a wall's corner. So only the corners in a strip along the line need to be looked at.

use core::ops::Range;

use super::{Clearance, Footprint};
use crate::map::all_touched;
use crate::{Cell, Distance};

/// No offset on a map is as great: see [`Clearance::least_offset`].
const BEYOND: u32 = 1 << 29;

impl<T: Distance> Clearance<'_, T> {
    /// The least [`half_cells_squared`](Self::half_cells_squared) of any point on the line between two
    /// cells' centres. It is exact if the table is exact at one of the two.
    pub fn half_cells_squared_along(&self, from: Cell, to: Cell) -> f64 {
        let at_ends = self.half_cells_squared(from).min(self.half_cells_squared(to));
        match self.least_offset(from, to, u64::from(at_ends) * Footprint::FINE) {
            Some(offset) => f64::from(offset) * f64::from(offset) / f64::from(length(from, to)),
            None => at_ends.into(),
        }
    }

    /// Whether the line keeps a distance from all walls, given that its ends do. `fine` is the square
    /// of that distance in half cells, times [`Footprint::FINE`].
    pub(crate) fn is_clear_between(&self, from: Cell, to: Cell, fine: u64) -> bool {
        self.least_offset(from, to, fine).is_none()
    }

    /// The least offset of a wall that is nearer to the line than `fine` says, other than at its ends.
    /// An offset is the distance in half cells times the line's length in cells, a whole number.
    fn least_offset(&self, from: Cell, to: Cell, fine: u64) -> Option<u32> {
        if from == to || fine == 0 {
            return None;
        }
        let mut nearest_centre = u32::MAX;
        let misses_walls = all_touched(from, to, |cell| {
            nearest_centre = nearest_centre.min(self.half_cells_squared(cell));
            nearest_centre > 0
        });
        // In half cells, and rounded up. No point of a cell is 2 of them from its centre.
        let reach = ((fine / Footprint::FINE).min(BEYOND.into()) as u32).isqrt() + 1;
        if !misses_walls {
            return Some(0);
        } else if nearest_centre >= (reach + 2) * (reach + 2) {
            return None;
        }
        let length = length(from, to);
        let too_far = fine.saturating_mul(length.into()).div_ceil(Footprint::FINE);
        let widest = too_far.saturating_sub(1).isqrt().min(BEYOND.into()) as i32;

        // Corners are numbered as the cell below and to the right of them.
        let [top, left] = [from.row, from.col].map(i32::from);
        let (down, right) = (i32::from(to.row) - top, i32::from(to.col) - left);
        let beside = reach as i32 / 2 + 1;
        let first_row = (top + down.min(0) - beside).max(0);
        let last_row = (top + down.max(0) + beside).min(self.size.rows.into());
        let mut least = None;
        for row in first_row..=last_row {
            // From the line's start to this row's corner 0, in half cells.
            let (y, x) = (2 * (row - top) - 1, -2 * left - 1);
            let (along, across) = (y * down + x * right, x * down - y * right);
            let abreast = solutions(along, 2 * right, 0, 2 * length as i32);
            let near = solutions(across, 2 * down, -widest, widest);
            let end = abreast.end.min(near.end).min(i32::from(self.size.cols) + 1);
            for col in abreast.start.max(near.start).max(0)..end {
                let offset = (across + 2 * down * col).unsigned_abs();
                if least.is_none_or(|least| offset < least) && self.is_corner_of_wall(row, col) {
                    least = Some(offset);
                }
            }
        }
        least
    }

    fn is_corner_of_wall(&self, row: i32, col: i32) -> bool {
        [(0, 0), (0, -1), (-1, 0), (-1, -1)].into_iter().any(|step| {
            let cell = Cell::new(row as u16, col as u16).moved(step);
            self.size.contains(cell) && self.half_cells_squared(cell) == 0
        })
    }
}

/// The square of a line's length, in cells.
fn length(from: Cell, to: Cell) -> u32 {
    let [rows, cols] = from.gaps_to(to);
    (rows * rows).saturating_add(cols * cols)
}

/// Each n for which `base + n * slope` is from `low` to `high`.
fn solutions(base: i32, slope: i32, low: i32, high: i32) -> Range<i32> {
    let (low, high) = if slope < 0 { (base - high, base - low) } else { (low - base, high - base) };
    let floor = |number: i32| number.checked_div_euclid(slope.wrapping_abs());
    match floor(-low).zip(floor(high)) {
        Some((below, last)) => -below..last + 1,
        None if low <= 0 && high >= 0 => 0..i32::MAX,
        None => 0..0,
    }
}
