//! Lent bytes with a flag for each block of them, so that a search clears, and looks for spilled
//! cells in, only the blocks that were written.

use core::mem;
use core::ops::Range;

use crate::error::borrow;
use crate::miss::NeverMisses;
use crate::{Error, arch};

/// The bytes that share a flag.
pub const BLOCK: usize = 64;

/// Searches take turns with these two bits, so that one can begin before the last is cleared away.
const WRITTEN: [u8; 2] = [1, 2];
/// The block may hold a frontier cell that found the queue full. `fewest` has one for each of two
/// levels.
pub const SPILLED: [u8; 2] = [4, 8];

/// The flags that one step of a time slice may pass over.
const STRIDE: usize = 128;

const NONE: Range<usize> = Range { start: usize::MAX, end: 0 };

pub struct Blocks<'a> {
    pub bytes: &'a mut [u8],
    flags: &'a mut [u8],
    /// This search's bit of [`WRITTEN`].
    turn: u8,
    written: Range<usize>,
    /// What the last search wrote, and is yet to be cleared.
    stale: Range<usize>,
}

impl<'a> Blocks<'a> {
    pub const fn storage_len(bytes: usize) -> usize {
        bytes.div_ceil(BLOCK) * (BLOCK + 1)
    }

    /// At least `bytes` zeros.
    pub fn new(bytes: usize, storage: &'a mut [u8]) -> Result<Self, Error> {
        let storage = borrow(storage, Self::storage_len(bytes))?;
        storage.fill(0);
        let (bytes, flags) =
            storage.split_at_mut_checked(bytes.div_ceil(BLOCK) * BLOCK).unwrap_or_default();
        Ok(Self { bytes, flags, turn: WRITTEN[0], written: NONE, stale: NONE })
    }

    pub fn check_room(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.bytes.len() {
            let given = Self::storage_len(self.bytes.len());
            return Err(Error::StorageTooSmall { needed: Self::storage_len(bytes), given });
        }
        Ok(())
    }

    /// Begins a search. Until [`clear_some`](Self::clear_some) has finished, only bytes that were
    /// [`claim`](Self::claim)ed may be used.
    pub fn restart(&mut self) {
        // Anything is left only if the last search was dropped in its first slices.
        self.clear_all();
        self.stale = mem::replace(&mut self.written, NONE);
        self.turn ^= WRITTEN[0] | WRITTEN[1];
    }

    pub fn clear_all(&mut self) {
        self.clear_some(&mut { u32::MAX });
    }

    /// Whether the last search is all cleared away, after at most `work` steps.
    #[inline(never)]
    pub fn clear_some(&mut self, work: &mut u32) -> bool {
        let last_turn = self.turn ^ (WRITTEN[0] | WRITTEN[1]);
        while !self.stale.is_empty() {
            if !spend(work) {
                return false;
            }
            if let Some(block) = next_flagged(self.flags, &mut self.stale, last_turn) {
                self.clear(block);
            }
        }
        true
    }

    #[inline]
    fn clear(&mut self, block: usize) {
        let bytes = self.bytes.as_chunks_mut::<BLOCK>().0.get_mut(block);
        debug_assert!(bytes.is_some());
        if let (Some(bytes), Some(flag)) = (bytes, self.flags.get_mut(block)) {
            (*bytes, *flag) = ([0; BLOCK], 0);
        }
    }

    /// As [`note_write`](Self::note_write), but the last search may still be in the block.
    pub fn claim(&mut self, index: usize) {
        if self.flags.get(index / BLOCK).is_some_and(|flag| flag & self.turn == 0) {
            self.clear(index / BLOCK);
            self.note_write(index);
        }
    }

    /// Comes before any write to `bytes[index]`.
    #[inline(always)]
    pub fn note_write(&mut self, index: usize) {
        self.parts().1.note_write(index);
    }

    /// For a hot loop, which can then keep both in registers.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [u8], Flags<'_>) {
        (self.bytes, Flags { flags: self.flags, turn: self.turn, written: &mut self.written })
    }

    /// The blocks that this search has written lie among these.
    pub fn written(&self) -> Range<usize> {
        self.written.clone()
    }

    /// Sets or clears one of [`SPILLED`], for the block that holds `bytes[index]`.
    pub fn set_spilled(&mut self, index: usize, bit: u8, is_spilled: bool) {
        debug_assert!(self.written.contains(&(index / BLOCK)));
        if let Some(flag) = self.flags.get_mut(index / BLOCK) {
            *flag = if is_spilled { *flag | bit } else { *flag & !bit };
        }
    }

    /// Takes a few blocks off the front of `blocks`. If it comes to one with `bit` of [`SPILLED`],
    /// it stops there and returns the index of its first byte.
    pub fn next_spilled(&self, blocks: &mut Range<usize>, bit: u8) -> Option<usize> {
        next_flagged(self.flags, blocks, bit).map(|block| block * BLOCK)
    }

    /// As [`next_spilled`](Self::next_spilled), for any block that this search has written.
    pub fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        self.next_spilled(blocks, self.turn)
    }
}

/// The flags alone, by the index of a byte.
pub struct Flags<'a> {
    flags: &'a mut [u8],
    turn: u8,
    written: &'a mut Range<usize>,
}

impl Flags<'_> {
    #[inline(always)]
    pub fn note_write(&mut self, index: usize) {
        let block = index / BLOCK;
        if let Some(flag @ 0) = self.flags.get_mut(block).never_misses() {
            *flag = self.turn;
            *self.written = self.written.start.min(block)..self.written.end.max(block + 1);
        }
    }

    #[inline(always)]
    pub fn set_spilled(&mut self, index: usize) {
        if let Some(flag) = self.flags.get_mut(index / BLOCK).never_misses() {
            *flag |= SPILLED[0];
        }
    }
}

#[inline(never)]
fn next_flagged(flags: &[u8], blocks: &mut Range<usize>, bit: u8) -> Option<usize> {
    let mut near = blocks.start..blocks.end.min(blocks.start.saturating_add(STRIDE));
    let found = arch::take_flagged(flags, &mut near, bit);
    blocks.start = found.map_or(near.end.max(blocks.start), |block| block + 1);
    found
}

/// Takes one step's worth off `work`, if it has any left.
#[inline(always)]
pub fn spend(work: &mut u32) -> bool {
    work.checked_sub(1).map(|left| *work = left).is_some()
}
