//! The end of a search for a table. It reports each g, and leaves in its place the cell's parent, which
//! `route_to` and `next_move` go by.
//!
//! A cell's parent is the first neighbour in the rules' table whose g, plus the move, is the cell's g.
//! Neighbours differ by less than 2¹⁶, so the lower two bytes of each g are enough to tell, and those
//! stay when the upper two become a record.

use core::array;

use wide::{i16x8, i32x8, u32x8};

use super::g_plane::{GPlane, NEXT_MOVES, Window};
use super::sweep::{BLOCKED, Lanes, Moves, SIDE, shifted};
use crate::Cell;
use crate::cheapest::mode::Mode;
use crate::cheapest::query::Query;
use crate::rules::{KING_MOVES, Rules, Terrain, TerrainCosts};
use crate::storage::records::Record;

/// The place in [`KING_MOVES`] of each move's opposite.
const OPPOSITES: [usize; 8] = [2, 3, 0, 1, 6, 7, 4, 5];

/// Finishes the cells from `first` on whose neighbours all lie in one window: six by six, or one more
/// at the map's top or left edge. It returns the row and the column after them.
#[inline]
pub fn finish_square<M: Mode>(
    rules: &(impl Rules + ?Sized),
    mode: &mut M,
    plane: &mut GPlane<'_>,
    terrain: Terrain,
    first: Cell,
    query: &Query,
) -> Cell {
    let corner = Cell::new(first.row.saturating_sub(1), first.col.saturating_sub(1));
    let end = corner.moved((SIDE as i16 - 1, SIDE as i16 - 1));
    let records = match (terrain.has_diagonals(), M::IS_BACKWARD) {
        (false, false) => closed_records::<false, false>,
        (false, true) => closed_records::<false, true>,
        (true, false) => closed_records::<true, false>,
        (true, true) => closed_records::<true, true>,
    };
    let (size, mut window) = (plane.size, plane.window(corner));
    let Some(records) =
        records(&window, &rules.terrain_costs(corner), terrain, size.cols - corner.col)
    else {
        return end;
    };
    let cols = first.col - corner.col..end.col.min(size.cols) - corner.col;
    let lanes = i32x8::from_array(array::from_fn(|col| -i32::from(cols.contains(&(col as u16)))));
    for row in first.row..end.row.min(size.rows) {
        let nth = usize::from(row - corner.row) % SIDE;
        let stored = window.row(nth);
        let g = !stored;
        let is_final = g.cast_unsigned().simd_lt(u32x8::splat(query.f_limit)).cast_signed();
        let start = i32x8::splat(Record::START.closed().low_byte().into());
        let record = g.simd_eq(i32x8::ZERO).select(start, i32x8::from_i16x8(records[nth]));
        let finished = (record & is_final) << 16 | stored & i32x8::splat(0xffff);
        window.set_row(nth, lanes.select(finished, stored));

        let (first, costs) =
            (Cell::new(row, first.col), (g | !is_final).to_array().map(i32::cast_unsigned));
        match costs.get(usize::from(cols.start)..usize::from(cols.end)).unwrap_or_default() {
            // Nearly every row has six cells, and with that known it needs no loop.
            costs if costs.len() == SIDE - 2 => mode.visit_row(first, &costs[..SIDE - 2]),
            costs => mode.visit_row(first, costs),
        }
    }
    end
}

/// The record of each cell in a window, if it has a parent there. `None` if no cell was reached.
fn closed_records<const DIAGONALS: bool, const BACKWARD: bool>(
    window: &Window<'_>,
    costs: &TerrainCosts,
    terrain: Terrain,
    cols_on_map: u16,
) -> Option<Lanes> {
    let moves = Moves::new::<DIAGONALS>(costs, terrain, cols_on_map);
    let (mut low, mut any) = ([i16x8::ZERO; SIDE], i32x8::ZERO);
    for (row, low) in low.iter_mut().enumerate() {
        let stored = window.row(row);
        *low = i16x8::from_i32x8_truncate(stored);
        any |= stored;
    }
    if any == i32x8::ZERO {
        return None;
    }
    let mut records = [i16x8::ZERO; SIDE];
    for row in 0..SIDE - 1 {
        // The last move comes first, so that the first in the table has the last word.
        macro_rules! parents {
            ($($parent:literal)*) => {$(
                let nth = if BACKWARD { OPPOSITES[$parent] } else { $parent };
                let (down, right) = KING_MOVES[nth];
                let from = row.wrapping_add_signed(-isize::from(down));
                if (DIAGONALS || $parent < 4) && from < SIDE {
                    let cost = moves.cost(row, nth, BACKWARD);
                    let is_allowed = shifted(moves.is_free(from), right) & i16x8::splat(BLOCKED).simd_gt(cost);
                    // The values are inverted, so a greater g is a lower value.
                    let fits = (shifted(low[from], right) - cost).simd_eq(low[row]);
                    let record = i16x8::splat(NEXT_MOVES.closed(0, $parent).low_byte().into());
                    records[row] = (is_allowed & fits).select(record, records[row]);
                }
            )*};
        }
        parents!(7 6 5 4 3 2 1 0);
    }
    Some(records)
}
