//! The patches that a sweep must visit: those within a move of the last level's changes.

use core::ops::Range;

use crate::arch::take_flagged;
use crate::miss::NeverMisses;
use crate::{Cell, Size};

/// Empty, and ready to be widened with `min` and `max`.
const NO_RANGE: Range<usize> = Range { start: usize::MAX, end: 0 };

pub const PATCH_ROWS: usize = 8;
/// The cells of one colour in a patch's row: one SSE2 or NEON vector.
pub const LANES: usize = 16;
const PATCH_COLS: usize = 2 * LANES;

#[derive(Clone, Copy)]
pub struct Patch {
    /// Of its top left cell.
    pub row: usize,
    pub col: usize,
    /// A bit for each row that must be swept.
    pub rows: u8,
}

impl Patch {
    /// Its nearest cell to `target`, or `None` if all of it lies off the grid.
    #[inline]
    pub fn nearest(self, target: Cell, size: Size) -> Option<Cell> {
        (self.row < size.rows.into() && self.col < size.cols.into()).then(|| {
            let within =
                |first, len, target| first + usize::from(target).saturating_sub(first).min(len - 1);
            let row = within(self.row, PATCH_ROWS, target.row);
            Cell::new(row as u16, within(self.col, PATCH_COLS, target.col) as u16)
        })
    }
}

/// A byte for each patch, band after band, with a bit for each row that must be swept. Spare bands before
/// and after take the marks that fall off the grid.
pub struct PatchSet<'a> {
    flags: &'a mut [u8],
    /// A band has `1 << band_bits` flags, so that nothing needs dividing.
    band_bits: u32,
    /// No flag outside these is set.
    set: Range<usize>,
}

const fn band_bits(size: Size) -> u32 {
    let mut bits = 0;
    while PATCH_COLS << bits < size.cols as usize + 2 {
        bits += 1;
    }
    bits
}

impl<'a> PatchSet<'a> {
    pub const fn storage_len(size: Size) -> usize {
        let bands = (size.rows as usize).div_ceil(PATCH_ROWS) + 4;
        (bands << band_bits(size)) + 1
    }

    pub fn new(size: Size, flags: &'a mut [u8]) -> Self {
        flags.fill(0);
        Self { flags, band_bits: band_bits(size), set: NO_RANGE }
    }

    pub fn is_empty(&self) -> bool {
        self.set.end == 0
    }

    /// Adds every row within a move of changes in the patch that holds `row` and `col`. The changes are a
    /// bit per row: for the patch's left edge, the whole patch, and its right edge.
    #[inline]
    pub fn add(&mut self, row: usize, col: usize, changes: [u8; 3]) {
        let band = 1 << self.band_bits;
        let first = ((row / PATCH_ROWS + 1) << self.band_bits) + col / PATCH_COLS - 1;
        let Some(flags) = self.flags.get_mut(first..first + 2 * band + 3).never_misses() else {
            return;
        };
        for (across, rows) in changes.into_iter().enumerate() {
            if rows == 0 {
                continue;
            }
            let rows = u32::from(rows) << PATCH_ROWS;
            let near = rows | rows << 1 | rows >> 1;
            let [above, level, below, _] = (near << 1 | near >> 1 | rows).to_le_bytes();
            for (down, active) in [above, level, below].into_iter().enumerate() {
                if let Some(flag) = flags.get_mut(down * band + across).never_misses() {
                    *flag |= active;
                }
            }
        }
        self.set = self.set.start.min(first)..self.set.end.max(first + 2 * band + 3);
    }

    pub fn add_around(&mut self, cell: Cell) {
        let (row, col) = (usize::from(cell.row), usize::from(cell.col));
        let (bit, lane) = (1 << (row % PATCH_ROWS), col % PATCH_COLS / 2);
        self.add(row, col, [bit * u8::from(lane == 0), bit, bit * u8::from(lane == LANES - 1)]);
    }

    /// Removes the first patch. It may lie off the grid.
    #[inline]
    pub fn take(&mut self) -> Option<Patch> {
        let Some(nth) = take_flagged(self.flags, &mut self.set, u8::MAX) else {
            self.set = NO_RANGE;
            return None;
        };
        let rows = core::mem::take(self.flags.get_mut(nth).never_misses()?);
        let band = nth >> self.band_bits;
        Some(Patch {
            rows,
            row: band.wrapping_sub(2).wrapping_mul(PATCH_ROWS),
            col: (nth - (band << self.band_bits)) * PATCH_COLS,
        })
    }
}
