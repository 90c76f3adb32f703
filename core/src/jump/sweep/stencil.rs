//! One level as a stencil over a patch. It needs no queue, and it vectorises.
//!
//! A level reads one colour and writes the other, so patches are swept in place and in any order.

use core::hint::black_box;

use super::patches::{LANES, PATCH_ROWS, Patch};
use crate::jump::layout::Layout;
use crate::jump::records::{UNSEEN, note_write};
use crate::miss::NeverMisses;

type Lanes = [u8; LANES];

/// The cells of one colour, beside twelve shifted views of the other: one for each move.
pub struct Stencil<'a> {
    layout: Layout,
    colour: usize,
    cells: &'a mut [u8],
    views: [&'a [u8]; 12],
}

/// Some cells of a patch: a byte for each lane, with a bit for each row.
#[derive(Clone, Copy)]
pub struct CellSet(u128);

/// What a sweep did to a patch.
pub struct Changes {
    pub changed: CellSet,
    pub discovered: CellSet,
}

impl<'a> Stencil<'a> {
    #[inline]
    pub fn new(layout: Layout, cells: &'a mut [u8], colour: usize) -> Option<Self> {
        let start = layout.first_of(colour);
        let (before, rest) = cells.split_at_mut_checked(start)?;
        let (cells, after) = rest.split_at_mut_checked(layout.half - layout.margin() + LANES)?;
        let first = layout.first_neighbour(start);
        let around = if colour == 0 {
            after.get(first - start - cells.len()..)
        } else {
            before.get(first..)
        }?;
        let mut views = [around; 12];
        // Seeing that the views overlap, the compiler would share their loads and then shuffle.
        let (steps, jumps) = black_box((layout.steps(), layout.jumps()));
        for (nth, view) in views.iter_mut().enumerate() {
            let offset = if nth < 4 { steps[nth] } else { jumps[nth - 4] };
            *view = view.get(offset..)?.get(..cells.len())?;
        }
        Some(Self { layout, colour, cells, views })
    }

    /// Where a row of `patch` begins in `self.cells`.
    #[inline]
    fn offset(&self, patch: Patch, nth: usize) -> usize {
        ((patch.row + nth) * self.layout.stride() + patch.col + 1 - self.colour) / 2
    }

    /// Brings the active rows of `patch` to the next level. `None` if nothing changed.
    #[inline]
    pub fn relax(&mut self, patch: Patch, flags: &mut [u8]) -> Option<Changes> {
        let size = self.layout.size;
        let rows_off_grid =
            PATCH_ROWS.saturating_sub(usize::from(size.rows).checked_sub(patch.row)?);
        let lanes = usize::from(size.cols).checked_sub(patch.col)?.div_ceil(2);
        let on_grid = LEADING_LANES
            .as_flattened()
            .get(LANES.saturating_sub(lanes)..)?
            .first_chunk()
            .never_misses()?;
        let mut active = patch.rows & u8::MAX.unbounded_shr(rows_off_grid as u32);
        let (mut changed, mut discovered) = ([0; LANES], [0; LANES]);
        while active != 0 {
            let nth = active.trailing_zeros() as usize;
            active &= active - 1;
            let offset = self.offset(patch, nth);
            let cells: &mut Lanes =
                self.cells.get_mut(offset..).never_misses()?.first_chunk_mut().never_misses()?;
            let mut views = [&[0; LANES]; 12];
            for (view, whole) in views.iter_mut().zip(&self.views) {
                *view = whole.get(offset..).never_misses()?.first_chunk().never_misses()?;
            }
            relax_row(&views, cells, on_grid, &ROW_BITS[nth], &mut changed, &mut discovered);
            let first = self.layout.first_of(self.colour) + offset;
            note_write(flags, first);
            note_write(flags, first + LANES - 1);
        }
        let [changed, discovered] =
            [changed, discovered].map(|lanes| CellSet(u128::from_le_bytes(lanes)));
        (changed.0 != 0).then_some(Changes { changed, discovered })
    }

    /// Calls `visit` with the index of each of `cells`.
    #[inline]
    pub fn for_each(&self, patch: Patch, CellSet(mut bits): CellSet, mut visit: impl FnMut(usize)) {
        let first = self.layout.first_of(self.colour);
        // A counted loop is sure to end, so the compiler drops it where `visit` does nothing.
        for _ in 0..bits.count_ones() {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            visit(first + self.offset(patch, bit % PATCH_ROWS) + bit / PATCH_ROWS);
        }
    }
}

/// A window into this masks all but the first few lanes.
const LEADING_LANES: [Lanes; 2] = [[u8::MAX; LANES], [0; LANES]];
const ROW_BITS: [Lanes; PATCH_ROWS] =
    [[1; _], [2; _], [4; _], [8; _], [16; _], [32; _], [64; _], [128; _]];

/// Lanes that are not `on_grid` have run over into the next row, and belong to another patch.
// Inlined into a debug build of the caller, it would lose this crate's optimisation.
#[cfg_attr(not(debug_assertions), inline(always))]
fn relax_row(
    views: &[&Lanes; 12],
    cells: &mut Lanes,
    on_grid: &Lanes,
    bit: &Lanes,
    changed: &mut Lanes,
    discovered: &mut Lanes,
) {
    for x in 0..LANES {
        // Adding 1 wraps a wall round to 0, so that it never wins the maximum.
        let best = |views: &[&Lanes], best: u8| {
            views.iter().fold(best, |best, view| best.max(view[x].wrapping_add(1)))
        };
        let by_jump = best(&views[4..], 0).saturating_sub(1);
        let relaxed = best(&views[..4], by_jump).saturating_sub(1) & on_grid[x];
        let record = cells[x];
        cells[x] = record.max(relaxed);
        let bit = bit[x] & if cells[x] == record { 0 } else { u8::MAX };
        changed[x] |= bit;
        discovered[x] |= bit & if record == UNSEEN { u8::MAX } else { 0 };
    }
}

impl CellSet {
    /// A bit per row: for the first lane, for any lane, and for the last.
    #[inline]
    pub fn rows(self) -> [u8; 3] {
        let any = [64, 32, 16, 8].iter().fold(self.0, |bits, half| bits | bits >> half);
        [self.0, any, self.0 >> 120].map(|bits| bits as u8)
    }
}
