//! The data structures that searches keep in lent memory. They know a node by its index, and know
//! nothing of cells or rules.
//!
//! The caller lends two things. The *storage* holds a [record](records) for each node, and the
//! *queue* holds the open list: a [heap] or a [bucket queue](bucket_queue).
//!
//! The queue may be any size. An open node that does not fit is *spilled*: its record still says that
//! it is open, and a flag on its [block](dirty_blocks) says where to look for it when its turn comes.

pub mod bucket_queue;
pub mod dirty_blocks;
pub mod heap;
pub mod records;
pub mod spill_index;

use self::dirty_blocks::{BLOCK, DirtyBlocks};
use self::spill_index::SpillIndex;
use crate::Error;

/// All that was lent to a solver of `cheapest`.
pub struct Memory<'a> {
    /// The node records.
    pub blocks: DirtyBlocks<'a>,
    /// The bytes of a [`SpillIndex`].
    pub spill_index: &'a mut [u8],
    /// For an engine's own use. They begin as zeros, and are not cleared between searches.
    pub scratch: &'a mut [u8],
    pub queue: &'a mut [u32],
}

impl<'a> Memory<'a> {
    /// The storage for records, and scratch, of so many bytes in all.
    pub const fn storage_len((record_bytes, scratch_bytes): (usize, usize)) -> usize {
        if record_bytes > isize::MAX as usize {
            return usize::MAX;
        }
        DirtyBlocks::storage_len(record_bytes)
            + SpillIndex::storage_len(record_bytes)
            + scratch_bytes
    }

    #[inline]
    pub fn new(
        bytes: (usize, usize),
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        let mut memory = Self::of_zeros(bytes, storage, queue)?;
        memory.blocks.wipe();
        memory.scratch.fill(0);
        Ok(memory)
    }

    /// For `storage` that is all zeros. Fresh pages of a heap then take no time until a search comes to them.
    #[inline]
    pub fn of_zeros(
        (record_bytes, scratch_bytes): (usize, usize),
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        let (needed, given) = (Self::storage_len((record_bytes, scratch_bytes)), storage.len());
        let too_small = Error::StorageTooSmall { needed, given };
        let mut rest = storage.get_mut(..needed).ok_or(too_small)?;
        let blocks = DirtyBlocks::take(record_bytes, &mut rest).ok_or(too_small)?;
        let scratch = rest.split_off_mut(..scratch_bytes).ok_or(too_small)?;
        Ok(Self { blocks, spill_index: rest, scratch, queue })
    }

    /// The bytes of storage that it took.
    pub fn len(&self) -> usize {
        self.blocks.bytes.len()
            + self.blocks.bytes.len() / BLOCK
            + self.spill_index.len()
            + self.scratch.len()
    }
}

/// Takes one step off the `work` that is left in a time slice. False if there is none.
#[inline]
pub fn spend(work: &mut u32) -> bool {
    work.checked_sub(1).map(|left| *work = left).is_some()
}
