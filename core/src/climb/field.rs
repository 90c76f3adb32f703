//! One byte per cell: two bits of search state, under six that hold a packed height or a route.

use super::Packed;
use crate::map::Heights;
use crate::{Cell, Size};

const STATE_BITS: u32 = 2;
const STATE_MASK: u8 = (1 << STATE_BITS) - 1;

pub const UNSEEN: u8 = 0;
pub const SEEN: u8 = 1;

/// The state of a cell that was reached after `level` moves and found the queue full.
pub fn spilled_at(level: u32) -> u8 {
    2 + (level % 2) as u8
}

/// The four moves. Opposite ones are two apart.
pub const STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Where a solver gets a cell's height: from [`Heights`], or from the byte of a [`Packed`] grid.
pub trait HeightSource {
    fn height_of(&self, cell: Cell, byte: u8) -> Option<i32>;
}

impl<M: Heights> HeightSource for M {
    #[inline(always)]
    fn height_of(&self, cell: Cell, _: u8) -> Option<i32> {
        self.height(cell)
    }
}

impl HeightSource for Packed {
    #[inline(always)]
    fn height_of(&self, _: Cell, byte: u8) -> Option<i32> {
        Some(i32::from(byte >> STATE_BITS))
    }
}

pub struct Field<'a, M> {
    pub size: Size,
    map: M,
    bytes: &'a mut [u8],
    /// The last search saw nothing further than `radius` rows or columns from `centre`.
    centre: Cell,
    pub radius: u32,
}

impl<'a, M: HeightSource> Field<'a, M> {
    pub fn new(map: M, size: Size, bytes: &'a mut [u8]) -> Self {
        bytes.fill(0);
        Self { size, map, bytes, centre: Cell::default(), radius: 0 }
    }

    /// Forgets the last search, and marks `from` as the start of the next.
    pub fn restart(&mut self, from: Cell) {
        let radius = self.radius.min(crate::MAX_SIDE.into()) as u16;
        let around =
            |centre: u16, len: u16| centre.saturating_sub(radius)..len.min(centre + radius + 1);
        let cols = around(self.centre.col, self.size.cols);
        for row in around(self.centre.row, self.size.rows) {
            let [start, end] =
                [cols.start, cols.end].map(|col| self.size.index(Cell::new(row, col)));
            for byte in self.bytes.get_mut(start..end).unwrap_or_default() {
                *byte &= !STATE_MASK;
            }
        }
        (self.centre, self.radius) = (from, 0);
        self.set_state(from, SEEN);
    }

    #[inline(always)]
    fn byte(&self, cell: Cell) -> u8 {
        self.bytes.get(self.size.index(cell)).copied().unwrap_or(SEEN)
    }

    #[inline(always)]
    pub fn height(&self, cell: Cell) -> Option<i32> {
        self.map.height_of(cell, self.byte(cell))
    }

    /// The greatest height that a move from `cell` can land on.
    #[inline(always)]
    pub fn ceiling(&self, cell: Cell, strength: u32) -> i32 {
        self.height(cell).map_or(i32::MIN, |height| height.saturating_add_unsigned(strength))
    }

    /// Marks `cell` as seen, if it is on the map, unseen and no higher than `ceiling`.
    #[inline(always)]
    pub fn enter(&mut self, cell: Cell, ceiling: i32) -> bool {
        if self.size.contains(cell)
            && let Some(byte) = self.bytes.get_mut(self.size.index(cell))
            && *byte & STATE_MASK == UNSEEN
            && self.map.height_of(cell, *byte).is_some_and(|height| height <= ceiling)
        {
            *byte |= SEEN;
            return true;
        }
        false
    }

    pub fn state(&self, cell: Cell) -> u8 {
        self.byte(cell) & STATE_MASK
    }

    pub fn set_state(&mut self, cell: Cell, state: u8) {
        if let Some(byte) = self.bytes.get_mut(self.size.index(cell)) {
            *byte = *byte & !STATE_MASK | state;
        }
    }

    pub fn payload(&self, cell: Cell) -> u8 {
        self.byte(cell) >> STATE_BITS
    }

    pub fn set_payload(&mut self, cell: Cell, payload: u8) {
        if let Some(byte) = self.bytes.get_mut(self.size.index(cell)) {
            *byte = *byte & STATE_MASK | payload << STATE_BITS;
        }
    }
}
