//! What `cheapest` and `fewest` keep in lent memory. It knows nodes by their index, and nothing of
//! cells or rules.
//!
//! A node that finds the queue full is *spilled*: its word still says that it waits, its block is
//! flagged, and it is looked for there when its turn comes.

pub mod blocks;
pub mod heap;
pub mod stacks;
mod tournament;
pub mod words;

use crate::Error;

/// All that was lent to a solver of `cheapest`.
pub struct Memory<'a> {
    pub blocks: blocks::Blocks<'a>,
    /// For the heap's tournament.
    pub tree: &'a mut [u8],
    pub queue: &'a mut [u32],
}

impl<'a> Memory<'a> {
    /// The storage for words of so many bytes in all.
    pub const fn storage_len(bytes: usize) -> usize {
        if bytes > isize::MAX as usize {
            return usize::MAX;
        }
        blocks::Blocks::storage_len(bytes) + tournament::Tournament::storage_len(bytes)
    }

    /// The storage that it took.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.blocks.bytes.len() + self.blocks.bytes.len() / blocks::BLOCK + self.tree.len()
    }

    #[inline(always)]
    pub fn new(bytes: usize, storage: &'a mut [u8], queue: &'a mut [u32]) -> Result<Self, Error> {
        let (needed, given) = (Self::storage_len(bytes), storage.len());
        let too_small = Error::StorageTooSmall { needed, given };
        let mut rest = storage.get_mut(..needed).ok_or(too_small)?;
        // `take` would leave the tree behind, but that takes more flash on a Cortex-M0.
        let tree = rest.split_off_mut(blocks::Blocks::storage_len(bytes)..).ok_or(too_small)?;
        let blocks = blocks::Blocks::take(bytes, &mut rest).ok_or(too_small)?;
        Ok(Self { blocks, tree, queue })
    }
}

/// Takes one step's worth off `work`, if it has any left.
#[inline(always)]
pub fn spend(work: &mut u32) -> bool {
    work.checked_sub(1).map(|left| *work = left).is_some()
}
