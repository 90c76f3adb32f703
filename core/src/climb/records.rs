//! climb's node records, a byte for each cell. The low two bits are the search's state. The high six, the
//! *payload*, hold a packed height or the direction of the cell's parent.

use core::ops::Range;

use crate::arch::take_flagged;
use crate::map::Heights;
use crate::miss::NeverMisses;
use crate::{Cell, Size};

const STATE_BITS: u32 = 2;
const STATE_MASK: u8 = (1 << STATE_BITS) - 1;

pub const UNSEEN: u8 = 0;
pub const SEEN: u8 = 1;
/// This bit is set in the two states of a spilled cell.
const SPILLED: u8 = 2;

/// Odd and even levels differ, as one level's cells are taken while the next one's are marked.
pub fn spilled_state(moves: u32) -> u8 {
    SPILLED + (moves % 2) as u8
}

/// Heights from 0 to [`MAX_PACKED_HEIGHT`](super::MAX_PACKED_HEIGHT), kept in the solver's own storage.
///
/// Grid and search then take one byte per cell together, which leaves no room for routes.
///
/// ```
/// use gridhop_core::{Cell, Query, Queue, Size, climb};
///
/// const SIZE: Size = Size { rows: 1, cols: 2 };
/// let (mut storage, mut queue) = ([0; climb::storage_len(SIZE)], Queue::<16>::new());
/// let mut solver = climb::Solver::packed(SIZE, &mut storage, &mut queue)?;
/// solver.set_height(Cell::new(0, 1), 50)?;
/// let query = Query { from: Cell::new(0, 0), to: Cell::new(0, 1), budget: 49 };
/// assert_eq!(solver.distance(query)?, None);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed;

/// Where a solver gets a cell's height: from [`Heights`], or from the byte of a [`Packed`] grid.
pub trait HeightSource {
    fn height_of(&self, cell: Cell, index: usize, byte: u8) -> Option<i32>;

    fn has_size(&self, size: Size) -> bool;
}

impl<M: Heights> HeightSource for M {
    #[inline]
    fn height_of(&self, cell: Cell, index: usize, _: u8) -> Option<i32> {
        self.height_by_index(cell, index)
    }

    fn has_size(&self, size: Size) -> bool {
        self.size() == size
    }
}

impl HeightSource for Packed {
    #[inline]
    fn height_of(&self, _: Cell, _: usize, byte: u8) -> Option<i32> {
        Some(i32::from(byte >> STATE_BITS))
    }

    fn has_size(&self, _: Size) -> bool {
        true
    }
}

/// A view of the solver's grid. Passed by value, its fields stay in registers.
pub struct Records<'a, M> {
    pub size: Size,
    pub map: &'a M,
    pub bytes: &'a mut [u8],
}

impl<M: HeightSource> Records<'_, M> {
    /// Forgets a search that saw nothing more than `moves` moves from `centre`.
    pub fn clear(&mut self, centre: Cell, moves: u32) {
        let rows = within(moves, centre.row, self.size.rows);
        let (cols, stride) =
            (within(moves, centre.col, self.size.cols), usize::from(self.size.cols));
        for row in rows {
            let bytes = self.bytes.get_mut(row * stride + cols.start..row * stride + cols.end);
            bytes
                .never_misses()
                .unwrap_or_default()
                .iter_mut()
                .for_each(|byte| *byte &= !STATE_MASK);
        }
    }

    /// Takes packed cells off the front of `among`, up to and including one that was spilled
    /// `moves` moves from `centre`.
    #[inline]
    pub fn take_spilled(
        &mut self,
        among: &mut Range<u32>,
        centre: Cell,
        moves: u32,
    ) -> Option<u32> {
        while among.start < among.end {
            let Cell { row, col } = Cell::unpack(among.start);
            let across = moves.saturating_sub(row.abs_diff(centre.row).into());
            let cols = within(across, centre.col, self.size.cols);
            let first = self.size.index(Cell::new(row, 0));
            let mut rest = first + cols.start.max(col.into())..first + cols.end;
            let Some(index) = take_flagged(self.bytes, &mut rest, SPILLED) else {
                among.start = Cell::new(row + 1, 0).pack();
                continue;
            };
            let cell = Cell::new(row, (index - first) as u16);
            among.start = cell.pack() + 1;
            if self.state(cell) == spilled_state(moves) {
                self.set_state(cell, SEEN);
                return Some(cell.pack());
            }
        }
        None
    }

    #[inline]
    fn byte(&self, cell: Cell) -> u8 {
        self.bytes.get(self.size.index(cell)).never_misses().copied().unwrap_or(SEEN)
    }

    #[inline]
    pub fn height(&self, cell: Cell) -> Option<i32> {
        self.map.height_of(cell, self.size.index(cell), self.byte(cell))
    }

    /// The greatest height that a move from `cell` can land on.
    #[inline]
    pub fn max_height(&self, cell: Cell, strength: u32) -> i64 {
        self.height(cell).map_or(i64::MIN, i64::from) + i64::from(strength)
    }

    /// Marks the neighbour one `step` away as seen and returns it, if it is on the map, unseen and
    /// no higher than `max_height`. `index` is that of `from`.
    #[inline]
    pub fn enter(
        &mut self,
        from: Cell,
        index: usize,
        step: (i16, i16),
        max_height: i64,
    ) -> Option<Cell> {
        let (cell, cols) = (from.moved(step), usize::from(self.size.cols));
        let is_in_row = match step.1 {
            0 => true,
            1 => usize::from(from.col) + 1 < cols,
            _ => from.col > 0,
        };
        if !is_in_row {
            return None;
        }
        // A step past the top or the bottom leaves the bytes.
        let index =
            index.wrapping_add_signed(isize::from(step.0) * cols as isize + isize::from(step.1));
        let byte = self.bytes.get_mut(index)?;
        (*byte & STATE_MASK == UNSEEN
            && i64::from(self.map.height_of(cell, index, *byte)?) <= max_height)
            .then(|| {
                *byte |= SEEN;
                cell
            })
    }

    #[inline]
    pub fn is_seen(&self, index: usize) -> bool {
        self.bytes.get(index).is_some_and(|byte| byte & STATE_MASK != UNSEEN)
    }

    pub fn state(&self, cell: Cell) -> u8 {
        self.byte(cell) & STATE_MASK
    }

    pub fn set_state(&mut self, cell: Cell, state: u8) {
        if let Some(byte) = self.bytes.get_mut(self.size.index(cell)).never_misses() {
            *byte = *byte & !STATE_MASK | state;
        }
    }

    pub fn payload(&self, cell: Cell) -> u8 {
        self.byte(cell) >> STATE_BITS
    }

    pub fn set_payload(&mut self, cell: Cell, payload: u8) {
        if let Some(byte) = self.bytes.get_mut(self.size.index(cell)).never_misses() {
            *byte = *byte & STATE_MASK | payload << STATE_BITS;
        }
    }
}

/// Those of `len` rows, or columns, that are at most `moves` from `centre`.
#[inline]
fn within(moves: u32, centre: u16, len: u16) -> Range<usize> {
    let centre = u32::from(centre);
    centre.saturating_sub(moves) as usize
        ..u32::from(len).min(moves.saturating_add(centre + 1)) as usize
}
