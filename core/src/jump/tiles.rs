//! The set of tiles that lie within a move of a changed cell.

use core::ops::Range;

use super::layout::{BORDER, Layout, TILE_COLS, TILE_ROWS, carve};
use crate::Cell;

const WORD_BITS: usize = u32::BITS as usize;

/// A bit per tile, for the band of a change. Reading a band takes in the bands above and below.
pub struct Tiles<'a> {
    /// Band by band, with a blank band first and last.
    words: &'a mut [[u8; 4]],
    pub words_per_band: usize,
    last_tile: usize,
    /// The bands outside which no bit is set.
    marked: Range<usize>,
}

const NO_BANDS: Range<usize> = Range { start: usize::MAX, end: 0 };

impl<'a> Tiles<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        (layout.bands() + 2) * layout.tiles_per_band().div_ceil(WORD_BITS) * 4
    }

    pub fn new(layout: Layout, storage: &mut &'a mut [u8]) -> Self {
        let bytes = carve(storage, Self::storage_len(layout));
        bytes.fill(0);
        Self {
            words: bytes.as_chunks_mut().0,
            words_per_band: layout.tiles_per_band().div_ceil(WORD_BITS),
            last_tile: layout.tiles_per_band() - 1,
            marked: NO_BANDS,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.marked.end == 0
    }

    pub fn clear(&mut self) {
        if !self.is_empty() {
            let Range { start, end } = core::mem::replace(&mut self.marked, NO_BANDS);
            let words = (start + 1) * self.words_per_band..(end + 1) * self.words_per_band;
            self.words.get_mut(words).unwrap_or_default().as_flattened_mut().fill(0);
        }
    }

    pub fn mark_around(&mut self, cell: Cell) {
        let (band, col) = (usize::from(cell.row) / TILE_ROWS, usize::from(cell.col));
        self.mark(band, col.saturating_sub(BORDER) / TILE_COLS);
        self.mark(band, (col + BORDER) / TILE_COLS);
    }

    /// A tile past the band's end stands for the last one.
    #[inline(always)]
    pub fn mark(&mut self, band: usize, tile: usize) {
        let tile = tile.min(self.last_tile);
        if let Some(word) = self.words.get_mut((band + 1) * self.words_per_band + tile / WORD_BITS)
        {
            *word = (u32::from_ne_bytes(*word) | 1 << (tile % WORD_BITS)).to_ne_bytes();
        }
        self.marked = self.marked.start.min(band)..self.marked.end.max(band + 1);
    }

    /// The bands that can hold a tile to sweep.
    pub fn bands(&self, layout: Layout) -> Range<usize> {
        self.marked.start.saturating_sub(1)..layout.bands().min(self.marked.end + 1)
    }

    /// The tiles to sweep among one word's worth of a band, from the left.
    #[inline(always)]
    pub fn to_sweep(&self, band: usize, word: usize) -> impl Iterator<Item = usize> + use<> {
        let read = |band: usize| {
            self.words
                .get(band * self.words_per_band + word)
                .map_or(0, |&bytes| u32::from_ne_bytes(bytes))
        };
        let mut bits = read(band) | read(band + 1) | read(band + 2);
        core::iter::from_fn(move || {
            let bit = core::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(word * WORD_BITS + bit as usize)
        })
    }
}
