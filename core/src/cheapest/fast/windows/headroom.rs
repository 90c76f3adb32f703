//! A window's g in lanes of 16 bits.
//!
//! A lane holds not g but *headroom*: how far the cell's g is below a ceiling. The ceiling is [`FULL`]
//! above the least g that has improved in the window. Relaxing a move is then a subtraction and a maximum.
//!
//! A headroom of 0 means "not reached". A cell that is too dear to tell has a headroom of 1, which pays for
//! no move. A cell that is more than [`FULL`] below the ceiling has had its moves relaxed before, so it does
//! no harm that its headroom stops there.

use core::iter;
use core::num::NonZero;

use wide::{i16x8, i32x8};

use super::g_plane::Window;
use super::sweep::{Lanes, SIDE};

pub const FULL: i16 = i16::MAX;

#[inline(always)]
pub fn load(window: &Window<'_>, ceiling: u32) -> Lanes {
    // Above this, a difference of two g may not fit a signed lane of 32 bits.
    let Ok(ceiling) = i32::try_from(ceiling) else { return load_by_cell(window, ceiling) };
    let mut headroom = [i16x8::ZERO; SIDE];
    for (row, lanes) in headroom.iter_mut().enumerate() {
        // A stored value is 0 for no g, and negative for a g that fits an `i32`.
        let stored = window.row(row);
        let sign = i16x8::from_i32x8_saturate(stored);
        let below_ceiling = i16x8::from_i32x8_saturate(stored - i32x8::splat(!ceiling));
        let one_if_reached = sign.simd_eq(i16x8::ZERO) + i16x8::ONE;
        *lanes = (below_ceiling & sign.simd_lt(i16x8::ZERO)).max(one_if_reached);
    }
    headroom
}

#[cold]
fn load_by_cell(window: &Window<'_>, ceiling: u32) -> Lanes {
    let of_cell = |stored: i32| match !stored.cast_unsigned() {
        u32::MAX => 0,
        g => ceiling.saturating_sub(g).clamp(1, FULL as u32) as i16,
    };
    core::array::from_fn(|row| i16x8::from_array(window.row(row).to_array().map(of_cell)))
}

/// Writes the g of each cell of a row whose headroom is not 0.
#[inline(always)]
pub fn store_row(window: &mut Window<'_>, row: usize, headroom: i16x8, ceiling: u32) {
    let headroom = i32x8::from_u16x8(headroom.cast_unsigned());
    let stored = headroom + i32x8::splat((!ceiling).cast_signed());
    window.set_row(row, headroom.simd_gt(i32x8::ZERO).select(stored, window.row(row)));
}

/// Whether any cell's headroom is from 1 to `most`.
#[inline(always)]
pub fn any_up_to(headroom: &Lanes, most: i16) -> bool {
    // The sum wraps for every value but 0, which so becomes the greatest.
    let least = headroom.iter().fold(i16x8::MAX, |least, &row| least.min(row + i16::MAX));
    least.simd_lt(i16x8::splat(i16::MIN + most)).any()
}

/// The row and column of each cell whose headroom is not 0, among the cells of `mask`. That has a byte a row,
/// lowest bit first. Which cells they are is too random for a branch on each.
#[inline(always)]
pub fn reached(headroom: &Lanes, mask: u64) -> impl Iterator<Item = [usize; 2]> + use<> {
    let rows = headroom.iter().map(|row| u64::from(row.simd_gt(i16x8::ZERO).to_bitmask()));
    let mut cells = rows.rfold(0, |cells, row| cells << SIDE | row) & mask;
    iter::from_fn(move || {
        let nth = NonZero::new(cells)?.trailing_zeros() as usize;
        cells &= cells - 1;
        Some([nth / SIDE, nth % SIDE])
    })
}

#[cfg(test)]
mod tests {
    use super::super::g_plane::with_one_window;
    use super::*;
    use crate::Cell;

    #[test]
    fn vectors_load_what_the_plain_rule_does_at_every_edge_of_the_ranges() {
        for ceiling in [32_767_u32, 100_000, (1 << 31) - 1] {
            let edges = [0, ceiling - 32_767, ceiling, 1 << 31, ceiling + (1 << 31)];
            let cells = (0..).zip(edges).flat_map(|(row, edge)| {
                let g = move |col: u16| edge.wrapping_add(col.into()).wrapping_sub(4);
                (0..8).map(move |col| (Cell::new(row, col), g(col)))
            });
            with_one_window(cells, |mut plane| {
                let window = plane.window(Cell::new(0, 0));
                let headroom = load(&window, ceiling);
                assert_eq!(headroom, load_by_cell(&window, ceiling));
                assert_eq!(headroom[2].to_array(), [4, 3, 2, 1, 1, 1, 1, 1]);
            });
        }
    }

    #[test]
    fn a_cell_that_is_not_reached_has_no_low_headroom() {
        let mut headroom = [i16x8::ZERO; SIDE];
        headroom[3] = i16x8::from_array([0, FULL, 10, 0, 0, 0, 0, 0]);
        assert_eq!([9, 10].map(|most| any_up_to(&headroom, most)), [false, true]);
        assert!(reached(&headroom, u64::MAX).eq([[3, 1], [3, 2]]));
    }
}
