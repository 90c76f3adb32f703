//! One level of the search as a stencil over the marked tiles. It needs no queue, and vectorises.

use super::layout::{BORDER, Layout, TILE_COLS, TILE_ROWS};
use super::plane::{Plane, WALL, note_write};
use super::tiles::Tiles;
use crate::Cell;

type TileRow = [u8; TILE_COLS];
/// A row of a tile with the cells that a move can come from on either side.
type WideRow = [u8; TILE_COLS + 2 * BORDER];

/// A tile's new values, then the index of its first cell.
type Pending = [u8; TILE_ROWS * TILE_COLS + 4];

pub struct Sweep<'a> {
    /// The tiles being swept. Between sweeps it is empty.
    current: Tiles<'a>,
    /// A ring that holds changes back until no later tile needs the old values.
    pending: &'a mut [Pending],
}

pub struct Swept {
    pub tiles: usize,
    pub changes: usize,
}

impl<'a> Sweep<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        // The last reader of a tile is a band later and one tile to the right, or two if that is
        // the overlapping tile at the band's end.
        Tiles::storage_len(layout) + (layout.tiles_per_band() + 3) * size_of::<Pending>()
    }

    pub fn new(layout: Layout, mut storage: &'a mut [u8]) -> Self {
        let current = Tiles::new(layout, &mut storage);
        Self { current, pending: storage.as_chunks_mut().0 }
    }

    /// Sweeps the `marked` tiles, and leaves those around its own changes marked instead.
    /// `on_change` gets the index, old value and new value of each changed cell.
    pub fn run(
        &mut self,
        plane: &mut Plane<'_>,
        marked: &mut Tiles<'a>,
        on_change: Option<impl FnMut(usize, u8, u8)>,
    ) -> Swept {
        core::mem::swap(&mut self.current, marked);
        let swept = sweep(
            plane.layout,
            plane.cells,
            plane.written,
            self.pending,
            &self.current,
            marked,
            on_change,
        );
        self.current.clear();
        swept
    }
}

fn sweep(
    layout: Layout,
    cells: &mut [u8],
    written: &mut [u8],
    pending: &mut [Pending],
    current: &Tiles<'_>,
    next: &mut Tiles<'_>,
    mut on_change: Option<impl FnMut(usize, u8, u8)>,
) -> Swept {
    let mut swept = Swept { tiles: 0, changes: 0 };
    let (mut head, mut held_back) = (0, 0);
    for band in current.bands(layout) {
        for word in 0..current.words_per_band {
            for tile in current.to_sweep(band, word) {
                let ring_len = pending.len();
                let Some(slot) = pending.get_mut(head) else { break };
                if held_back == ring_len {
                    commit(slot, layout.stride, cells, written, &mut on_change);
                    held_back -= 1;
                }
                let col = layout.first_col_of_tile(tile);
                let first = layout.index(Cell::new((band * TILE_ROWS) as u16, col as u16));
                let changes = relax_tile(cells, layout.stride, first, slot).unwrap_or_default();
                swept.tiles += 1;
                if changes.count == 0 {
                    continue;
                }
                swept.changes += changes.count;
                let overlaps = col != tile * TILE_COLS;
                next.mark(band, tile.saturating_sub(usize::from(changes.at_left | overlaps)));
                next.mark(band, tile);
                next.mark(band, tile + usize::from(changes.at_right));
                held_back += 1;
                head = if head + 1 == ring_len { 0 } else { head + 1 };
            }
        }
    }
    for _ in 0..held_back {
        head = head.checked_sub(1).unwrap_or(pending.len().wrapping_sub(1));
        if let Some(slot) = pending.get(head) {
            commit(slot, layout.stride, cells, written, &mut on_change);
        }
    }
    swept
}

#[derive(Default)]
struct Changes {
    count: usize,
    /// Whether one is within a move of the tile to that side.
    at_left: bool,
    at_right: bool,
}

/// Computes the next level of the tile whose first cell is at index `first`.
#[inline(always)]
fn relax_tile(cells: &[u8], stride: usize, first: usize, slot: &mut Pending) -> Option<Changes> {
    let mut rows: [&WideRow; TILE_ROWS + 2 * BORDER] = [&[WALL; _]; _];
    for (nth, row) in rows.iter_mut().enumerate() {
        *row = cells.get(first - BORDER - BORDER * stride + nth * stride..)?.first_chunk()?;
    }
    let (values, place) = slot.split_last_chunk_mut()?;
    *place = (first as u32).to_ne_bytes();
    let mut per_col = [0; TILE_COLS];
    for (around, new) in rows.array_windows().zip(values.as_chunks_mut().0) {
        relax_row(around, new, &mut per_col);
    }
    // No byte of the sum can carry: a tile has fewer than 256 cells.
    let sum = per_col.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes)).sum::<u64>();
    Some(Changes {
        count: (sum.wrapping_mul(u64::from_ne_bytes([1; 8])) >> 56) as usize,
        at_left: per_col.first_chunk() != Some(&[0; BORDER]),
        at_right: per_col.last_chunk() != Some(&[0; BORDER]),
    })
}

#[inline(always)]
fn relax_row(around: &[&WideRow; 5], new: &mut TileRow, changes: &mut TileRow) {
    let [far_above, above, here, below, far_below] = *around;
    for col in 0..TILE_COLS {
        let x = col + BORDER;
        let either_side = |row: &WideRow, by: usize| row[x - by].max(row[x + by]);
        let by_step = either_side(here, 1).max(above[x]).max(below[x]);
        let by_jump = (either_side(far_above, 1).max(either_side(far_below, 1)))
            .max(either_side(above, 2).max(either_side(below, 2)));
        let held = here[x];
        let best = held.max(by_step).max(by_jump.saturating_sub(1));
        new[col] = if held == WALL { WALL } else { best };
        changes[col] += u8::from(new[col] != held);
    }
}

#[inline(always)]
fn commit(
    slot: &Pending,
    stride: usize,
    cells: &mut [u8],
    written: &mut [u8],
    on_change: &mut Option<impl FnMut(usize, u8, u8)>,
) -> Option<()> {
    let (values, &place) = slot.split_last_chunk()?;
    let first = u32::from_ne_bytes(place) as usize;
    for (nth, new) in values.as_chunks::<TILE_COLS>().0.iter().enumerate() {
        let start = first + nth * stride;
        let row: &mut TileRow = cells.get_mut(start..)?.first_chunk_mut()?;
        if let Some(on_change) = on_change {
            report_changes(start, row, new, on_change);
        }
        *row = *new;
        note_write(written, start);
    }
    Some(())
}

#[inline(never)]
fn report_changes(
    start: usize,
    old: &TileRow,
    new: &TileRow,
    on_change: &mut impl FnMut(usize, u8, u8),
) {
    if old != new {
        for (col, (&held, &value)) in old.iter().zip(new).enumerate() {
            if held != value {
                on_change(start + col, held, value);
            }
        }
    }
}
