//! The free cells as 8×8 bitboards. The cells of one tile that are connected within it are a *piece*,
//! so a flood can take up to 64 cells in one step.

use crate::miss::NeverMisses;
use crate::{Cell, Size};

/// The two halves of a tile's bitboard, and whether its free cells are all one piece.
pub type Tile = [u32; 3];
/// A chequerboard has the most pieces.
pub const MAX_PIECES: usize = 32;

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

#[derive(Clone, Copy)]
pub struct Piece {
    /// The top left cell of its tile.
    pub corner: Cell,
    /// A byte for each row, lowest bit first.
    pub bits: u64,
    /// A number that no other piece has, below `MAX_PIECES` times the tiles.
    pub slot: usize,
}

impl Piece {
    #[inline]
    pub fn first_cell(self) -> Cell {
        let bit = self.bits.trailing_zeros() as i16;
        self.corner.moved((bit / 8, bit % 8))
    }
}

pub struct Tiles<'a> {
    pub size: Size,
    pub has_diagonals: bool,
    pub tiles: &'a mut [Tile],
}

pub const fn tile_count(size: Size) -> usize {
    Size::new(size.rows.div_ceil(8), size.cols.div_ceil(8)).area()
}

/// The top left cell of each tile.
pub fn corners(size: Size) -> impl Iterator<Item = Cell> {
    let along = |len: u16| (0..len.div_ceil(8)).map(|nth| nth.wrapping_mul(8));
    along(size.rows).flat_map(move |row| along(size.cols).map(move |col| Cell::new(row, col)))
}

/// The top left cell of a cell's tile, and the cell's bit in it.
#[inline]
pub fn locate(Cell { row, col }: Cell) -> (Cell, u64) {
    (Cell::new(row & !7, col & !7), 1 << (row % 8 * 8 + col % 8))
}

#[inline]
fn spread_along_rows(bits: u64) -> u64 {
    bits | (bits & !LAST_COL) << 1 | (bits & !FIRST_COL) >> 1
}

#[inline]
fn spread_along_cols(bits: u64) -> u64 {
    bits | bits << 8 | bits >> 8
}

impl Tiles<'_> {
    #[inline]
    fn index(&self, corner: Cell) -> usize {
        usize::from(corner.row / 8) * usize::from(self.size.cols.div_ceil(8))
            + usize::from(corner.col / 8)
    }

    /// The free cells of a tile, and whether they are one piece. Off the map there are none.
    #[inline]
    pub fn get(&self, corner: Cell) -> (u64, bool) {
        let tile = self.size.contains(corner).then(|| self.tiles.get(self.index(corner)));
        let &[low, high, is_one_piece] = tile.flatten().unwrap_or(&[0; 3]);
        (u64::from(high) << 32 | u64::from(low), is_one_piece != 0)
    }

    pub fn set(&mut self, corner: Cell, free: u64) {
        let is_one_piece = free == u64::MAX || self.fill(free & free.wrapping_neg(), free) == free;
        let index = self.index(corner);
        if let Some(tile) = self.tiles.get_mut(index).never_misses() {
            *tile = [free as u32, (free >> 32) as u32, is_one_piece.into()];
        }
    }

    /// The `free` cells that are connected to those of `seed`.
    #[inline]
    fn fill(&self, mut seed: u64, free: u64) -> u64 {
        loop {
            let wider = spread_along_rows(seed);
            let grown =
                free & spread_along_cols(if self.has_diagonals { wider } else { wider & free });
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }

    /// Takes the first piece that has any of the cells in `wanted`, and removes its cells from there.
    #[inline]
    pub fn take_piece(&self, corner: Cell, wanted: &mut u64) -> Option<Piece> {
        let (free, is_one_piece) = self.get(corner);
        let seeds = Some(*wanted & free).filter(|&seeds| seeds != 0)?;
        let bits = if is_one_piece { free } else { self.fill(seeds & seeds.wrapping_neg(), free) };
        *wanted &= !bits;
        // No two pieces begin side by side. The slots of tiles that are one piece lie together.
        let nth = if is_one_piece { 0 } else { bits.trailing_zeros() as usize / 2 };
        Some(Piece { corner, bits, slot: nth * self.tiles.len() + self.index(corner) })
    }

    /// `None` on a wall and off the map.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let (corner, mut bit) = locate(cell);
        self.take_piece(corner, &mut bit)
    }

    /// The tiles around a piece, each with those of its cells that are one move from the piece.
    #[inline]
    pub fn around(&self, Piece { corner, bits, .. }: Piece) -> [(Cell, u64); 8] {
        let (tall, wide, tips) = match self.has_diagonals {
            true => (spread_along_cols(bits), spread_along_rows(bits), bits),
            false => (bits, bits, 0),
        };
        [
            (corner.moved((0, 8)), (tall & LAST_COL) >> 7),
            (corner.moved((0, -8)), (tall & FIRST_COL) << 7),
            (corner.moved((8, 0)), wide >> 56),
            (corner.moved((-8, 0)), wide << 56),
            (corner.moved((8, 8)), tips >> 63),
            (corner.moved((8, -8)), (tips >> 56 & 1) << 7),
            (corner.moved((-8, 8)), (tips >> 7 & 1) << 56),
            (corner.moved((-8, -8)), tips << 63),
        ]
    }
}
