//! The end of a search for a table. It reports each g, and leaves in its place the cell's parent, which
//! `route_to` and `next_move` go by.
//!
//! A cell's parent is the first neighbour in the rules' table whose g, plus the move, is the cell's g.
//! Neighbours differ by less than 2¹⁶, so the lower two bytes of each g are enough to tell, and those
//! stay when the upper two become a record.

use wide::{i16x8, i32x8, u32x8};

use super::g_plane::{GPlane, NEXT_MOVES};
use super::sweep::{SIDE, cell_costs};
use crate::cheapest::far_ends::LINK_MOVE;
use crate::cheapest::mode::Mode;
use crate::rules::{KING_MOVES, Movement, Rules, Terrain};
use crate::storage::records::Record;
use crate::{Cell, Size, arch};

/// The most cells that are finished at a time. With those around them, they lie in five by five squares.
pub const PATCH: Size = Size::new(38, 32);

/// A number for each cell of a patch and of its border, and 0 off the map.
struct Numbers([[i16; 5 * SIDE + 1]; 5 * SIDE + 1]);

impl Numbers {
    const ZEROS: Self = Self([[0; _]; _]);

    /// Eight side by side. Row 0 and column 0 are the border's.
    #[inline(always)]
    fn get(&self, row: usize, col: usize) -> i16x8 {
        let numbers = self.0.get(row).and_then(|row| row.get(col..)?.first_chunk());
        numbers.map_or(i16x8::ZERO, |&numbers| i16x8::from_array(numbers))
    }

    #[inline(always)]
    fn set(&mut self, row: usize, col: usize, numbers: i16x8) {
        if let Some(held) =
            self.0.get_mut(row).and_then(|row| row.get_mut(col..)?.first_chunk_mut())
        {
            *held = numbers.to_array();
        }
    }
}

/// Copies from the map and the plane, so that a cell's neighbours in any direction are one vector to load.
struct Patch {
    costs: Numbers,
    /// The lower two bytes of each stored g.
    low: Numbers,
}

/// Finishes the cells from `first` to `last`, which are no more than a [`PATCH`].
#[inline]
pub fn finish_patch<M: Mode>(
    rules: &(impl Rules + ?Sized),
    mode: &mut M,
    plane: &mut GPlane<'_>,
    terrain: Terrain,
    [first, last]: [Cell; 2],
    f_limit: u32,
) {
    let mut patch = Patch { costs: Numbers::ZEROS, low: Numbers::ZEROS };
    let size = plane.size;
    let with_border =
        |first: u16, last: u16, side| (first.saturating_sub(1)..(last + 2).min(side)).step_by(SIDE);
    let place = |cell: Cell| [cell.row + 1 - first.row, cell.col + 1 - first.col].map(usize::from);
    for row in with_border(first.row, last.row, size.rows) {
        for col in with_border(first.col, last.col, size.cols) {
            let corner = Cell::new(row, col);
            let costs = cell_costs(&rules.terrain_costs(corner), terrain, size.cols - col);
            let (window, [top, left]) = (plane.window(corner), place(corner));
            for (nth, costs) in costs.into_iter().enumerate() {
                patch.costs.set(top + nth, left, costs);
                patch.low.set(top + nth, left, i16x8::from_i32x8_truncate(window.row(nth)));
            }
        }
    }

    for row in first.row..last.row + 1 {
        for col in (first.col..last.col + 1).step_by(SIDE) {
            let (cell, count) = (Cell::new(row, col), usize::from(last.col - col) + 1);
            let records = match terrain.has_diagonals() {
                true => patch.closed_records::<true>(place(cell), terrain.movement, M::IS_BACKWARD),
                false => {
                    patch.closed_records::<false>(place(cell), terrain.movement, M::IS_BACKWARD)
                }
            };
            let mut window = plane.window(cell);
            let (stored, g) = (window.row(0), !window.row(0));
            let is_final = g.cast_unsigned().simd_lt(u32x8::splat(f_limit)).cast_signed();
            let start = i32x8::splat(Record::START.closed().low_byte().into());
            let record = g.simd_eq(i32x8::ZERO).select(start, i32x8::from_i16x8(records));
            let finished = (record & is_final) << 16 | stored & i32x8::splat(0xffff);
            let costs = (g | !is_final).to_array().map(i32::cast_unsigned);
            if count >= SIDE {
                window.set_row(0, finished);
                mode.visit_row(cell, &costs);
            } else {
                let lanes = i32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
                window
                    .set_row(0, lanes.simd_lt(i32x8::splat(count as i32)).select(finished, stored));
                mode.visit_row(cell, &costs[..count]);
            }
        }
    }
}

impl Patch {
    /// The records of eight cells side by side, for those that were reached and are no starts.
    #[inline(always)]
    fn closed_records<const DIAGONALS: bool>(
        &self,
        [row, col]: [usize; 2],
        movement: Movement,
        backward: bool,
    ) -> i16x8 {
        // Said so, none of the loads needs a check of its own.
        let [row, col] = [row.clamp(1, PATCH.rows.into()), col.clamp(1, PATCH.cols.into())];
        let (step, diagonal) = if DIAGONALS { movement.lengths() } else { (1, 1) };
        let cuts_corners = i16x8::splat(-i16::from(movement != Movement::Eight));
        let is_free = |row, col| self.costs.get(row, col).simd_gt(i16x8::ZERO);
        // Where no move fits, the cell was reached by a link.
        let record = |nth: u8| i16x8::splat(NEXT_MOVES.closed(0, nth.into()).low_byte().into());
        let mut records = record(LINK_MOVE);
        // The last move comes first, so that the first in the table has the last word.
        arch::unrolled(
            &[7, 6, 5, 4, 3, 2, 1, 0],
            #[inline(always)]
            |nth: usize| {
                let is_diagonal = nth >= 4;
                if is_diagonal && !DIAGONALS {
                    return;
                }
                let ((down, right), sign) = (KING_MOVES[nth], if backward { 1 } else { -1 });
                let parent_row = row.wrapping_add_signed(sign * isize::from(down));
                let parent_col = col.wrapping_add_signed(sign * isize::from(right));
                let cost = if backward {
                    self.costs.get(parent_row, parent_col)
                } else {
                    self.costs.get(row, col)
                };
                let cost = cost * if is_diagonal { diagonal } else { step } as i16;
                // The values are inverted, so a greater g is a lower value.
                let mut fits = (self.low.get(parent_row, parent_col) - cost)
                    .simd_eq(self.low.get(row, col))
                    & is_free(parent_row, parent_col);
                if is_diagonal {
                    fits &= is_free(parent_row, col) & is_free(row, parent_col) | cuts_corners;
                }
                records = fits.select(record(nth as u8), records);
            },
        );
        records
    }
}
