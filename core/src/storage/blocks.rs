//! Lent bytes with a flag for each block of them, so that a search clears, and looks for spilled
//! nodes in, only the blocks that were written.

use core::mem;
use core::ops::Range;

use super::spend;
use crate::arch;
use crate::miss::NeverMisses;

/// The bytes that share a flag.
pub const BLOCK: usize = 64;

// A flag is 0 for a block of zeros, and else `| turn | note: 7 bits |`. The note is never 0.

/// Searches take turns at setting this, so that one can begin before the last is cleared away.
const TURN: u8 = 0x80;
/// The note of a block that holds nothing of interest.
pub const PLAIN: u8 = 1;
/// In a note: the block may hold a spilled node. The bits below are the frontier's own.
pub const SPILLED: u8 = 0x40;

/// The flags that one step of a time slice may pass over.
const STRIDE: usize = 256;

const NONE: Range<usize> = Range { start: usize::MAX, end: 0 };

pub struct Blocks<'a> {
    pub bytes: &'a mut [u8],
    flags: &'a mut [u8],
    /// The flag that this search gives a block that it writes.
    fresh: u8,
    written: Range<usize>,
    /// What the last search wrote, and is yet to be cleared.
    stale: Range<usize>,
}

impl<'a> Blocks<'a> {
    pub const fn storage_len(bytes: usize) -> usize {
        bytes.div_ceil(BLOCK) * (BLOCK + 1)
    }

    /// At least `bytes` zeros, in [`storage_len`](Self::storage_len) bytes off the front of `storage`.
    #[inline]
    pub fn take(bytes: usize, storage: &mut &'a mut [u8]) -> Option<Self> {
        let blocks = bytes.div_ceil(BLOCK);
        let bytes = storage.split_off_mut(..blocks * BLOCK)?;
        let flags = storage.split_off_mut(..blocks)?;
        bytes.fill(0);
        flags.fill(0);
        Some(Self { bytes, flags, fresh: PLAIN, written: NONE, stale: NONE })
    }

    /// Begins a search. Until [`clear_some`](Self::clear_some) has finished, only bytes that were
    /// [`claim`](Self::claim)ed may be used.
    pub fn restart(&mut self) {
        // Anything is left only if the last search was dropped in its first slices.
        self.clear_all();
        self.stale = mem::replace(&mut self.written, NONE);
        self.fresh ^= TURN;
    }

    pub fn clear_all(&mut self) {
        self.clear_some(&mut { u32::MAX });
    }

    /// Whether the last search is all cleared away, after at most `work` steps.
    #[inline(never)]
    pub fn clear_some(&mut self, work: &mut u32) -> bool {
        let (mut stale, mut work_left) = (self.stale.clone(), *work);
        while !stale.is_empty() && spend(&mut work_left) {
            if let Some(block) = next_flagged(self.flags, &mut stale, u8::MAX) {
                self.clear_if_stale(block);
            }
        }
        (self.stale, *work) = (stale, work_left);
        self.stale.is_empty()
    }

    #[inline]
    fn clear_if_stale(&mut self, block: usize) {
        let bytes = self.bytes.as_chunks_mut::<BLOCK>().0.get_mut(block).never_misses();
        if let (Some(bytes), Some(flag)) = (bytes, self.flags.get_mut(block))
            && (*flag ^ self.fresh) & TURN != 0
        {
            (*bytes, *flag) = ([0; BLOCK], 0);
        }
    }

    /// As [`note_write`](Self::note_write), but the last search may still be in the block.
    pub fn claim(&mut self, byte: usize) {
        self.clear_if_stale(byte / BLOCK);
        self.note_write(byte);
    }

    /// Comes before any write to `bytes[byte]`.
    #[inline(always)]
    pub fn note_write(&mut self, byte: usize) {
        self.parts().1.note_write(byte);
    }

    /// For a hot loop, which can then keep both in registers.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [u8], Flags<'_>) {
        (self.bytes, Flags { flags: self.flags, fresh: self.fresh, written: &mut self.written })
    }

    /// The blocks that this search has written lie among these.
    pub fn written(&self) -> Range<usize> {
        self.written.clone()
    }

    /// Takes a few blocks off the front of `blocks`, and stops at one that this search has written.
    pub fn next_written(&self, blocks: &mut Range<usize>) -> Option<usize> {
        next_flagged(self.flags, blocks, u8::MAX)
    }
}

/// The flags alone.
pub struct Flags<'a> {
    flags: &'a mut [u8],
    fresh: u8,
    written: &'a mut Range<usize>,
}

impl Flags<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Flags<'_> {
        Flags { flags: self.flags, fresh: self.fresh, written: self.written }
    }

    #[inline(always)]
    pub fn note_write(&mut self, byte: usize) {
        let block = byte / BLOCK;
        if let Some(flag @ 0) = self.flags.get_mut(block).never_misses() {
            *flag = self.fresh;
            *self.written = self.written.start.min(block)..self.written.end.max(block + 1);
        }
    }

    /// As [`note_write`](Self::note_write) for the bytes `near` and `far` to either side of `byte`,
    /// where there are any. It does not branch on their flags.
    #[inline(always)]
    pub fn note_writes_around(&mut self, byte: usize, [near, far]: [usize; 2]) {
        for byte in [byte.wrapping_sub(far), byte.wrapping_sub(near), byte + near, byte + far] {
            if let Some(flag) = self.flags.get_mut(byte / BLOCK) {
                *flag |= self.fresh;
            }
        }
        let (first, end) = (byte.saturating_sub(far) / BLOCK, (byte + far) / BLOCK + 1);
        *self.written =
            self.written.start.min(first)..self.written.end.max(end.min(self.flags.len()));
    }

    #[inline(always)]
    pub fn written(&self) -> Range<usize> {
        self.written.clone()
    }

    #[inline(always)]
    pub fn note(&self, block: usize) -> u8 {
        self.flags.get(block).never_misses().map_or(0, |flag| flag & !TURN)
    }

    /// For a block that this search has written.
    #[inline(always)]
    pub fn set_note(&mut self, block: usize, note: u8) {
        debug_assert!(self.written.contains(&block) && (1..TURN).contains(&note));
        if let Some(flag) = self.flags.get_mut(block) {
            *flag = *flag & TURN | note;
        }
    }

    /// Takes a few blocks off the front of `blocks`, and stops at one whose note has any of `bits`.
    #[inline(always)]
    pub fn next_noted(&self, blocks: &mut Range<usize>, bits: u8) -> Option<usize> {
        next_flagged(self.flags, blocks, bits)
    }
}

#[inline]
fn next_flagged(flags: &[u8], blocks: &mut Range<usize>, bits: u8) -> Option<usize> {
    let mut near = blocks.start..blocks.end.min(blocks.start.wrapping_add(STRIDE));
    let found = arch::take_flagged(flags, &mut near, bits);
    blocks.start = found.map_or(near.end.max(blocks.start), |block| block + 1);
    found
}
