//! One byte per cell: a wall, or the most jumps left with which the cell has been reached.

use core::ops::Range;

use crate::arch::{SWEEP_OVERRUN, take_flagged};
use crate::chessboard::{Layout, NO_JUMPS_LEFT, UNSEEN, WALL};
use crate::miss::NeverMisses;
use crate::{Cell, MAX_SIDE};

/// The cells that share a flag.
pub const BLOCK: usize = 32;
/// The block needs clearing before the next search.
pub const WRITTEN: u8 = 1;
/// The block holds a frontier cell that found the queue full.
pub const SPILLED: u8 = 2;
/// A sweep's write can run on into the next block.
pub const NOTED: usize = BLOCK + SWEEP_OVERRUN;

/// What `moves` is left at if a caller's callback panics, when some writes are not yet noted.
pub const INTERRUPTED: u32 = u32::MAX;

pub struct Plane<'a> {
    pub layout: Layout,
    pub cells: &'a mut [u8],
    /// A byte per block, so that clearing costs what a search explored.
    pub flags: &'a mut [u8],
    /// The index at which the last search began.
    start: usize,
    /// It wrote nothing more moves than this from its start.
    pub moves: u32,
}

impl<'a> Plane<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        layout.len() / BLOCK + layout.len()
    }

    #[inline]
    pub fn new(layout: Layout, storage: &'a mut [u8], is_wall: impl Fn(Cell) -> bool) -> Self {
        let (flags, cells) =
            storage.split_at_mut_checked(layout.len() / BLOCK).never_misses().unwrap_or_default();
        flags.fill(0);
        cells.fill(WALL);
        let plane = Self { layout, cells, flags, start: 0, moves: 0 };
        for row in 0..layout.size.rows {
            for first in 0..2 {
                let values =
                    plane.cells.get_mut(layout.index(Cell::new(row, first))..).never_misses();
                let count = usize::from((layout.size.cols + 1 - first) / 2);
                for (nth, value) in values.unwrap_or_default().iter_mut().take(count).enumerate() {
                    *value = blank(is_wall(Cell::new(row, first + 2 * nth as u16)));
                }
            }
        }
        plane
    }

    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        if let Some(value) = self.cells.get_mut(self.layout.index(cell)).never_misses() {
            *value = blank(wall);
        }
    }

    pub fn value(&self, cell: Cell) -> u8 {
        self.cells.get(self.layout.index(cell)).never_misses().copied().unwrap_or(WALL)
    }

    /// Writes to a free cell within `moves` of the start.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: u8) {
        let index = self.layout.index(cell);
        if let Some(held) = self.cells.get_mut(index).never_misses() {
            *held = value;
        }
        note_write(self.flags, index);
    }

    /// Writes `value` to `cell` if that is news to it, and says whether it was.
    pub fn improve(&mut self, cell: Cell, value: u8) -> bool {
        let index = self.layout.index(cell);
        let Some(held) = self.cells.get_mut(index).never_misses().filter(|held| **held < value)
        else {
            return false;
        };
        *held = value;
        note_write(self.flags, index);
        true
    }

    /// Forgets the last search, and marks `from` as the start of the next.
    pub fn restart(&mut self, from: Cell, jumps: u8) {
        if self.moves == INTERRUPTED {
            self.flags.fill(WRITTEN);
        }
        for colour in 0..2 {
            let mut blocks = self.blocks_in_reach(colour);
            while let Some(block) = take_flagged(self.flags, &mut blocks, WRITTEN) {
                let values =
                    self.cells.get_mut(block * BLOCK..).and_then(<[u8]>::first_chunk_mut::<NOTED>);
                if let (Some(values), Some(flag)) =
                    (values.never_misses(), self.flags.get_mut(block).never_misses())
                {
                    values.iter_mut().for_each(|value| *value = blank(*value == WALL));
                    *flag = 0;
                }
            }
        }
        (self.start, self.moves) = (self.layout.index(from), 0);
        self.improve(from, NO_JUMPS_LEFT + jumps);
    }

    /// The blocks that the search wrote in the colour of its last level, in order.
    pub fn written_blocks(&self) -> impl Iterator<Item = usize> {
        let mut blocks = self.blocks_in_reach(self.last_colour());
        core::iter::from_fn(move || take_flagged(self.flags, &mut blocks, WRITTEN))
    }

    /// False only if the search wrote none of the cells of [`block`](Self::block).
    pub fn may_have_written(&self, block: usize) -> bool {
        let overlap = SWEEP_OVERRUN.div_ceil(BLOCK);
        (block.saturating_sub(overlap)..block + overlap + 1)
            .any(|near| self.flags.get(near).is_some_and(|&flag| flag != 0))
    }

    /// All the cells that a block's flag stands for.
    pub fn block(&self, block: usize) -> Option<&[u8; NOTED]> {
        self.cells.get(block * BLOCK..).and_then(<[u8]>::first_chunk).never_misses()
    }

    /// The colour of the cells that the last level wrote.
    pub fn last_colour(&self) -> usize {
        usize::from(self.start >= self.layout.half) ^ (self.moves as usize % 2)
    }

    /// All of one colour that the last search can have written.
    fn blocks_in_reach(&self, colour: usize) -> Range<usize> {
        let Layout { half, .. } = self.layout;
        let centre = if self.start < half { self.start } else { self.start - half };
        let radius = (self.moves.min(MAX_SIDE.into()) as usize + 1) * self.layout.margin();
        let block = |index| (colour * half + index) / BLOCK;
        block(centre.saturating_sub(radius))
            ..block((centre + radius).min(half + self.layout.margin()))
    }
}

#[inline(always)]
pub fn note_write(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK).never_misses() {
        *flag |= WRITTEN;
    }
}

/// As [`note_write`] while nothing is spilled, when there is no flag to keep.
#[inline(always)]
pub fn note_unspilled_write(flags: &mut [u8], index: usize) {
    if let Some(flag) = flags.get_mut(index / BLOCK).never_misses() {
        *flag = WRITTEN;
    }
}

/// For a cell that is no wall.
#[inline(always)]
pub fn is_seen(cells: &[u8], index: usize) -> bool {
    cells.get(index).is_some_and(|&value| value != UNSEEN)
}

fn blank(wall: bool) -> u8 {
    if wall { WALL } else { UNSEEN }
}
