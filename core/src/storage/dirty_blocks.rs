//! Lent bytes in blocks of 64, with a flag for each block that says whether it is dirty.
//!
//! A search starts from zeros. Only the blocks that the last search wrote are cleared for it, so a
//! short query on a large map stays short. That clearing can be spread over time slices.
//!
//! A dirty block's flag also has room for a *note*, in which an open list marks its spilled nodes.

use core::ops::Range;
use core::{hint, mem};

use super::spend;
use crate::arch;
use crate::miss::NeverMisses;

/// The bytes that share a flag.
pub const BLOCK: usize = 64;

// A flag is 0 for a block of zeros, and else `| generation | note: 7 bits |`. The note is never 0.

/// Every other search sets this bit, which tells its blocks from those of the search before.
const GENERATION: u8 = 0x80;
/// The note of a block that holds no spilled node.
pub const PLAIN: u8 = 1;
/// In a note: the block may hold a spilled node. The open list may use the bits below this one.
pub const SPILLED: u8 = 0x40;

/// The flags that one step of a time slice may pass over.
const FLAGS_PER_STEP: usize = 256;

const NO_BLOCKS: Range<usize> = Range { start: usize::MAX, end: 0 };

pub struct DirtyBlocks<'a> {
    pub bytes: &'a mut [u8],
    flags: &'a mut [u8],
    /// The flag that this search gives a block when it first writes there.
    fresh: u8,
    /// The blocks that this search has written lie among these.
    written: Range<usize>,
    /// Those that the last search wrote, and that are yet to be cleared, lie among these.
    stale: Range<usize>,
}

impl<'a> DirtyBlocks<'a> {
    pub const fn storage_len(bytes: usize) -> usize {
        bytes.div_ceil(BLOCK) * (BLOCK + 1)
    }

    /// Takes [`storage_len`](Self::storage_len) bytes off the front of `storage`. Unless they are zeros,
    /// [`wipe`](Self::wipe) must come next.
    #[inline]
    pub fn take(bytes: usize, storage: &mut &'a mut [u8]) -> Option<Self> {
        let blocks = bytes.div_ceil(BLOCK);
        let bytes = storage.split_off_mut(..blocks * BLOCK)?;
        let flags = storage.split_off_mut(..blocks)?;
        Some(Self { bytes, flags, fresh: PLAIN, written: NO_BLOCKS, stale: NO_BLOCKS })
    }

    #[inline]
    pub fn wipe(&mut self) {
        self.bytes.fill(0);
        self.flags.fill(0);
    }

    /// Begins a search. Until [`clear_some`](Self::clear_some) has finished, it may use only the bytes
    /// that it has [`claim`](Self::claim)ed.
    pub fn restart(&mut self) {
        // Anything is left to clear only if the last search was dropped in its first slices.
        self.clear_all();
        self.stale = mem::replace(&mut self.written, NO_BLOCKS);
        self.fresh ^= GENERATION;
    }

    pub fn clear_all(&mut self) {
        self.clear_some(&mut { u32::MAX });
    }

    /// Clears the last search away for at most `work` steps, and says whether that is finished.
    #[inline(never)]
    pub fn clear_some(&mut self, work: &mut u32) -> bool {
        let (mut stale, mut work_left) = (self.stale.clone(), *work);
        while !stale.is_empty() && spend(&mut work_left) {
            let mut near = near_start(&stale);
            let blocks = arch::take_some_flagged(self.flags, &mut near);
            blocks.into_iter().for_each(|block| self.clear_if_stale(block));
            stale.start = near.start;
        }
        (self.stale, *work) = (stale, work_left);
        self.stale.is_empty()
    }

    #[inline]
    fn clear_if_stale(&mut self, block: usize) {
        let bytes = self.bytes.as_chunks_mut::<BLOCK>().0.get_mut(block).never_misses();
        if let (Some(bytes), Some(flag)) = (bytes, self.flags.get_mut(block))
            && (*flag ^ self.fresh) & GENERATION != 0
        {
            (*bytes, *flag) = ([0; BLOCK], 0);
        }
    }

    /// As [`note_write`](Self::note_write), but it first clears the last search from the block.
    pub fn claim(&mut self, byte: usize) {
        self.clear_if_stale(byte / BLOCK);
        self.note_write(byte);
    }

    /// [Claims](Self::claim) the `nth` four bytes, and writes them.
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    pub fn set_word(&mut self, nth: usize, word: u32) {
        self.claim(4 * nth);
        if let Some(bytes) = self.bytes.as_chunks_mut().0.get_mut(nth).never_misses() {
            *bytes = word.to_le_bytes();
        }
    }

    /// Comes before any write to `bytes[byte]`.
    #[inline]
    pub fn note_write(&mut self, byte: usize) {
        self.parts().1.note_write(byte);
    }

    /// The bytes and the flags apart, so that a hot loop can keep both in registers.
    #[inline]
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

/// The flags of some [`DirtyBlocks`].
pub struct Flags<'a> {
    flags: &'a mut [u8],
    fresh: u8,
    written: &'a mut Range<usize>,
}

impl Flags<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> Flags<'_> {
        Flags { flags: self.flags, fresh: self.fresh, written: self.written }
    }

    /// Comes before any write to that byte.
    #[inline]
    pub fn note_write(&mut self, byte: usize) {
        let block = byte / BLOCK;
        // On a desktop, a branch on the flag would often be mispredicted.
        if let Some(flag) = self.flags.get_mut(block).never_misses()
            && (arch::IS_DESKTOP || *flag == 0)
        {
            *flag = hint::select_unpredictable(*flag == 0, self.fresh, *flag);
            *self.written = self.written.start.min(block)..self.written.end.max(block + 1);
        }
    }

    /// As [`note_write`](Self::note_write) for the bytes `near` and `far` to either side of `byte`,
    /// where there are any. It does not branch on their flags.
    #[inline]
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

    /// As [`note_write`](Self::note_write) for `len` bytes, at most a block's, in each of so many `rows`.
    /// It does not branch on their flags.
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    #[inline]
    pub fn note_rectangle(&mut self, first: usize, len: usize, stride: usize, rows: usize) {
        for row in 0..rows {
            for byte in [first + row * stride, first + row * stride + len - 1] {
                if let Some(flag) = self.flags.get_mut(byte / BLOCK) {
                    *flag = self.fresh;
                }
            }
        }
        let end = self.flags.len().min((first + (rows - 1) * stride + len).div_ceil(BLOCK));
        *self.written = self.written.start.min(first / BLOCK)..self.written.end.max(end);
    }

    /// The blocks that this search has written lie among these.
    #[inline]
    pub fn written(&self) -> Range<usize> {
        self.written.clone()
    }

    #[inline]
    pub fn note(&self, block: usize) -> u8 {
        self.flags.get(block).never_misses().map_or(0, |flag| flag & !GENERATION)
    }

    /// For a block that this search has written.
    #[inline]
    pub fn set_note(&mut self, block: usize, note: u8) {
        debug_assert!(self.written.contains(&block) && (1..GENERATION).contains(&note));
        if let Some(flag) = self.flags.get_mut(block) {
            *flag = *flag & GENERATION | note;
        }
    }

    /// As [`set_note`](Self::set_note), for one `bit` other than [`PLAIN`].
    #[inline]
    pub fn set_note_bit(&mut self, block: usize, bit: u8, is_set: bool) {
        debug_assert!(self.note(block) & PLAIN != 0);
        if let Some(flag) = self.flags.get_mut(block) {
            *flag = if is_set { *flag | bit } else { *flag & !bit };
        }
    }

    /// Takes a few blocks off the front of `blocks`, and stops at one whose note has any of `bits`.
    #[inline]
    pub fn next_noted(&self, blocks: &mut Range<usize>, bits: u8) -> Option<usize> {
        next_flagged(self.flags, blocks, bits)
    }
}

/// Those that one step may pass over.
#[inline]
fn near_start(blocks: &Range<usize>) -> Range<usize> {
    blocks.start..blocks.end.min(blocks.start.wrapping_add(FLAGS_PER_STEP))
}

#[inline]
fn next_flagged(flags: &[u8], blocks: &mut Range<usize>, bits: u8) -> Option<usize> {
    let mut near = near_start(blocks);
    let found = arch::take_flagged(flags, &mut near, bits);
    blocks.start = found.map_or(near.end.max(blocks.start), |block| block + 1);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: usize = 1000 * BLOCK;

    fn with_blocks(test: impl FnOnce(&mut DirtyBlocks<'_>)) {
        let mut storage = [0; DirtyBlocks::storage_len(BYTES)];
        test(&mut DirtyBlocks::take(BYTES, &mut &mut storage[..]).unwrap());
    }

    fn write(blocks: &mut DirtyBlocks<'_>, byte: usize) {
        blocks.note_write(byte);
        blocks.bytes[byte] = 7;
    }

    #[test]
    fn clearing_takes_a_step_for_each_far_block_that_was_written() {
        with_blocks(|blocks| {
            for byte in [500 * BLOCK, 500 * BLOCK + 1, 600 * BLOCK] {
                write(blocks, byte);
            }
            blocks.restart();
            assert!(!blocks.clear_some(&mut 1));
            assert!(blocks.clear_some(&mut 1));
            assert!(blocks.bytes.iter().all(|&byte| byte == 0));
        });
    }

    #[test]
    fn a_claimed_block_is_cleared_at_once_and_not_again() {
        with_blocks(|blocks| {
            write(blocks, 0);
            write(blocks, BLOCK);
            blocks.restart();
            blocks.claim(1);
            assert_eq!((blocks.bytes[0], blocks.bytes[BLOCK]), (0, 7));
            blocks.bytes[1] = 9;
            blocks.clear_all();
            assert_eq!((blocks.bytes[1], blocks.bytes[BLOCK]), (9, 0));
        });
    }

    #[test]
    fn a_note_leads_back_to_its_block() {
        with_blocks(|blocks| {
            write(blocks, 3 * BLOCK);
            write(blocks, 9 * BLOCK);
            let mut flags = blocks.parts().1;
            flags.set_note(9, SPILLED | 5);
            let mut written = flags.written();
            assert_eq!(flags.next_noted(&mut written, SPILLED), Some(9));
            assert_eq!((flags.note(3), flags.note(9)), (PLAIN, SPILLED | 5));
            assert!(written.is_empty());
        });
    }
}
