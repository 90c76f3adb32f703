//! Breadth-first floods from several pieces in lockstep (Even and Shiloach, 1981).
//!
//! An edit can split or join only the regions beside it. A flood from each side stops once all but one
//! have met or run out, so the time goes by the smaller regions and the largest keeps its label.
//!
//! The floods need no queue. A piece that has been visited gives up its label for a while, and holds the
//! next piece of its flood instead.

use super::tiles::{Piece, Tiles};
use crate::miss::NeverMisses;
use crate::{Cell, MAX_SIDE};

/// Labels are below this. A visited piece holds `| 1 | flood: 5 bits | next piece's row and column |`.
pub const VISITED: u32 = 1 << 31;
const SIDE_BITS: u32 = MAX_SIDE.ilog2();
/// One for each neighbour of a cell.
const MAX_FLOODS: usize = 8;

fn visited(flood: usize, next: Cell) -> u32 {
    VISITED | ((flood as u32) << SIDE_BITS | u32::from(next.row)) << SIDE_BITS | u32::from(next.col)
}

fn flood_of(word: u32) -> usize {
    (word >> (2 * SIDE_BITS)) as usize % MAX_FLOODS
}

fn next_of(word: u32) -> Cell {
    Cell::new((word >> SIDE_BITS) as u16 % MAX_SIDE, word as u16 % MAX_SIDE)
}

/// A list of pieces, each known by its first cell.
#[derive(Clone, Copy, Default)]
struct Flood {
    first: Cell,
    /// The next piece to expand. `None` once the flood has run out.
    front: Option<Cell>,
    last_slot: usize,
    old_label: u32,
    /// Floods that have met have the same group.
    group: usize,
}

pub struct Floods<'a> {
    tiles: &'a Tiles<'a>,
    labels: &'a mut [u32],
    floods: heapless::Vec<Flood, MAX_FLOODS>,
}

impl<'a> Floods<'a> {
    pub fn new(tiles: &'a Tiles<'a>, labels: &'a mut [u32]) -> Self {
        Self { tiles, labels, floods: heapless::Vec::new() }
    }

    fn word(&self, slot: usize) -> u32 {
        self.labels.get(slot).never_misses().copied().unwrap_or(VISITED)
    }

    fn set_word(&mut self, slot: usize, word: u32) {
        if let Some(held) = self.labels.get_mut(slot).never_misses() {
            *held = word;
        }
    }

    /// Whether a flood begins in the region that `piece` was in.
    pub fn has_region_of(&self, piece: Piece) -> bool {
        self.floods.iter().any(|flood| flood.old_label == self.word(piece.slot))
    }

    /// Begins a flood, unless one begins on this piece already.
    pub fn add(&mut self, piece: Piece) {
        let (first, old_label, group) =
            (piece.first_cell(), self.word(piece.slot), self.floods.len());
        let flood = Flood { first, front: Some(first), last_slot: piece.slot, old_label, group };
        if old_label < VISITED && self.floods.push(flood).is_ok() {
            self.set_word(piece.slot, visited(group, first));
        }
    }

    /// Goes on until at most `groups` groups of floods are still growing.
    pub fn run(&mut self, groups: u32) {
        let growing =
            |all: u32, flood: &Flood| all | u32::from(flood.front.is_some()) << flood.group;
        while self.floods.iter().fold(0, growing).count_ones() > groups {
            (0..self.floods.len()).for_each(|nth| self.expand(nth));
        }
    }

    fn expand(&mut self, nth: usize) {
        let Some(&Flood { front: Some(front), mut last_slot, .. }) = self.floods.get(nth) else {
            return;
        };
        let piece = self.tiles.piece_at(front).never_misses();
        for (corner, mut cells) in piece.into_iter().flat_map(|piece| self.tiles.around(piece)) {
            while cells != 0
                && let Some(other) = self.tiles.take_piece(corner, &mut cells)
            {
                let word = self.word(other.slot);
                if word < VISITED {
                    // The last piece of a list names itself.
                    self.set_word(last_slot, visited(nth, other.first_cell()));
                    self.set_word(other.slot, visited(nth, other.first_cell()));
                    last_slot = other.slot;
                } else if flood_of(word) != nth {
                    self.join(nth, flood_of(word));
                }
            }
        }
        let next = piece.map(|piece| next_of(self.word(piece.slot))).filter(|&next| next != front);
        if let Some(flood) = self.floods.get_mut(nth) {
            (flood.front, flood.last_slot) = (next, last_slot);
        }
    }

    fn join(&mut self, one: usize, other: usize) {
        let [kept, dropped] = [one, other].map(|nth| self.floods.get(nth).map_or(0, |it| it.group));
        self.floods.iter_mut().filter(|it| it.group == dropped).for_each(|it| it.group = kept);
    }

    /// The group that is still growing, or else the first, with the label that it had.
    pub fn survivor(&self) -> Option<(usize, u32)> {
        let flood =
            self.floods.iter().find(|flood| flood.front.is_some()).or(self.floods.first())?;
        Some((flood.group, flood.old_label))
    }

    /// Ends the floods, and gives each visited piece the label of its group.
    pub fn finish(mut self, label_of_group: impl Fn(usize) -> u32) {
        while let Some(Flood { first, group, .. }) = self.floods.pop() {
            let mut at = Some(first);
            while let Some(piece) = at.and_then(|cell| self.tiles.piece_at(cell)) {
                at = Some(next_of(self.word(piece.slot))).filter(|&next| Some(next) != at);
                self.set_word(piece.slot, label_of_group(group));
            }
        }
    }
}
