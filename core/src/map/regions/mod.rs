//! Connected components of the free cells, kept right through edits.

mod flood;
mod tiles;

use core::fmt;

use self::flood::{Floods, VISITED};
use self::tiles::{MAX_PIECES, Piece, Tile, Tiles, corners, locate, tile_count};
use super::{Walls, free_square};
use crate::error::borrow;
use crate::miss::NeverMisses;
use crate::rules::KING_MOVES;
use crate::{Cell, Error, Size};

const UNLABELLED: u32 = 0;
const TILE_WORDS: usize = size_of::<Tile>() / size_of::<u32>();

/// Which free cells are connected to which. It tells at once that a goal cannot be reached, where a
/// search would first explore all that can. [`WithRegions`](crate::rules::WithRegions) lets the
/// searches ask it.
///
/// It keeps its own copy of the walls, so tell it of each edit.
///
/// ```
/// use gridhop_core::map::Regions;
/// use gridhop_core::{Cell, Size};
///
/// let mut storage = [0; Regions::storage_len(Size::new(2, 3))];
/// let mut regions = Regions::new(&[[0, 1, 0], [0, 0, 0]], &mut storage)?;
/// let (left, right) = (Cell::new(0, 0), Cell::new(0, 2));
/// assert!(regions.are_connected(left, right));
/// regions.set_wall(Cell::new(1, 1), true)?;
/// assert!(!regions.are_connected(left, right));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
pub struct Regions<'a> {
    tiles: Tiles<'a>,
    /// The label of each piece, by its slot. Two pieces are connected if their labels are equal.
    labels: &'a mut [u32],
    /// No label from this one up is in use.
    next_label: u32,
}

impl<'a> Regions<'a> {
    /// The words for a map of `size`: 35 for each square of 8×8 cells, which is 2.2 bytes a cell. A size
    /// that the solvers refuse needs 0.
    pub const fn storage_len(size: Size) -> usize {
        if size.is_valid() { tile_count(size) * (TILE_WORDS + MAX_PIECES) } else { 0 }
    }

    /// The regions that steps connect, which are those of [`Four`](crate::rules::Four) and
    /// [`Eight`](crate::rules::Eight). What `storage` holds does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`](Self::storage_len).
    pub fn new(map: &(impl Walls + ?Sized), storage: &'a mut [u32]) -> Result<Self, Error> {
        Self::connected_by(map, false, storage)
    }

    /// As [`new`](Self::new), but cells that touch only at a corner are connected too, as under
    /// [`CutCorners`](crate::rules::CutCorners) and [`King`](crate::rules::King).
    pub fn with_diagonals(
        map: &(impl Walls + ?Sized),
        storage: &'a mut [u32],
    ) -> Result<Self, Error> {
        Self::connected_by(map, true, storage)
    }

    fn connected_by(
        map: &(impl Walls + ?Sized),
        has_diagonals: bool,
        storage: &'a mut [u32],
    ) -> Result<Self, Error> {
        let size = map.size();
        size.check()?;
        let storage = borrow(storage, Self::storage_len(size))?;
        let parts = storage.split_at_mut_checked(tile_count(size) * TILE_WORDS);
        let (tiles, labels) = parts.never_misses().unwrap_or_default();
        let mut tiles = Tiles { size, has_diagonals, tiles: tiles.as_chunks_mut().0 };
        for corner in corners(size) {
            let free = match map.as_prepared() {
                Some(prepared) => prepared.square(corner),
                None => free_square(size, corner, |cell| map.is_wall(cell)),
            };
            tiles.set(corner, free);
        }
        let mut regions = Self { tiles, labels, next_label: UNLABELLED };
        regions.label_all();
        Ok(regions)
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.tiles.size
    }

    /// Whether it was made by [`with_diagonals`](Self::with_diagonals).
    pub fn has_diagonals(&self) -> bool {
        self.tiles.has_diagonals
    }

    /// A number above 0 that just the cells of one region share. `None` on a wall and off the map. An
    /// edit may change the numbers.
    #[inline]
    pub fn region(&self, cell: Cell) -> Option<u32> {
        Some(self.label(self.tiles.piece_at(cell)?))
    }

    /// Whether both cells are free, and a route joins them.
    pub fn are_connected(&self, one: Cell, other: Cell) -> bool {
        self.region(one).is_some_and(|region| self.region(other) == Some(region))
    }

    /// Builds or removes one wall. Most edits take constant time. One that splits a region or joins two
    /// floods the smaller part, and a wall that lengthens a way round floods as far as that way goes.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.tiles.size.check_contains(cell)?;
        if self.tiles.piece_at(cell).is_none() == wall {
            return Ok(());
        }
        // Each neighbour may need a new label.
        if self.next_label >= VISITED - KING_MOVES.len() as u32 {
            self.label_all();
        }
        if wall {
            self.build(cell)
        } else {
            self.remove(cell)
        }
        Ok(())
    }

    fn build(&mut self, cell: Cell) {
        self.flip(cell, UNLABELLED);
        let (mut floods, next_label) = (Floods::new(&self.tiles, self.labels), self.next_label);
        pieces_beside(&self.tiles, cell).for_each(|piece| floods.add(piece));
        floods.run(1);
        let Some((survivor, old_label)) = floods.survivor() else { return };
        floods
            .finish(|group| if group == survivor { old_label } else { next_label + group as u32 });
        self.next_label += KING_MOVES.len() as u32;
    }

    fn remove(&mut self, cell: Cell) {
        let mut floods = Floods::new(&self.tiles, self.labels);
        for piece in pieces_beside(&self.tiles, cell) {
            if !floods.has_region_of(piece) {
                floods.add(piece);
            }
        }
        floods.run(1);
        let label = floods.survivor().map_or(self.next_label, |(_, label)| label);
        floods.finish(|_| label);
        self.next_label += 1;
        self.flip(cell, label);
    }

    /// Changes one cell of a tile, which may give all its pieces other slots. Each piece takes the label
    /// that its cells had, or `label` if it is just the cell that was opened.
    fn flip(&mut self, cell: Cell, label: u32) {
        let (corner, bit) = locate(cell);
        let (mut before, mut rest) = (heapless::Vec::<_, MAX_PIECES>::new(), u64::MAX);
        while let Some(piece) = self.tiles.take_piece(corner, &mut rest) {
            let _ = before.push((piece.bits, self.label(piece))).ok().never_misses();
        }
        self.tiles.set(corner, self.tiles.get(corner).0 ^ bit);
        self.label_tile(corner, |piece| {
            before.iter().find(|(bits, _)| bits & piece.bits != 0).map_or(label, |old| old.1)
        });
    }

    fn label_all(&mut self) {
        corners(self.tiles.size).for_each(|corner| self.label_tile(corner, |_| UNLABELLED));
        self.next_label = UNLABELLED + 1;
        for corner in corners(self.tiles.size) {
            let mut rest = u64::MAX;
            while let Some(piece) = self.tiles.take_piece(corner, &mut rest) {
                if self.label(piece) == UNLABELLED {
                    let (mut floods, label) =
                        (Floods::new(&self.tiles, self.labels), self.next_label);
                    floods.add(piece);
                    floods.run(0);
                    floods.finish(|_| label);
                    self.next_label += 1;
                }
            }
        }
    }

    fn label_tile(&mut self, corner: Cell, label_of: impl Fn(Piece) -> u32) {
        let mut rest = u64::MAX;
        while let Some(piece) = self.tiles.take_piece(corner, &mut rest) {
            if let Some(label) = self.labels.get_mut(piece.slot).never_misses() {
                *label = label_of(piece);
            }
        }
    }

    #[inline]
    fn label(&self, piece: Piece) -> u32 {
        self.labels.get(piece.slot).never_misses().copied().unwrap_or(UNLABELLED)
    }
}

/// The piece of each free neighbour of a cell.
fn pieces_beside(tiles: &Tiles<'_>, cell: Cell) -> impl Iterator<Item = Piece> {
    let moves = KING_MOVES.iter().take(if tiles.has_diagonals { 8 } else { 4 });
    moves.filter_map(move |&(down, right)| tiles.piece_at(cell.moved((down.into(), right.into()))))
}

impl fmt::Debug for Regions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("size", &self.size()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_labels_starts_them_again() {
        let mut storage = [0; Regions::storage_len(Size::new(1, 5))];
        let mut regions = Regions::new(&[[false; 5]], &mut storage).unwrap();
        regions.next_label = VISITED - 12;
        for col in [1, 3] {
            regions.set_wall(Cell::new(0, col), true).unwrap();
        }
        let [a, b, c] = [0, 2, 4].map(|col| regions.region(Cell::new(0, col)).unwrap());
        assert!(a != b && b != c && a != c);
        assert!(regions.next_label < 100);
    }
}
