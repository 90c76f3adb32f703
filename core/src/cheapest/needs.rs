//! The memory of a solver that grows to suit whatever rules come.

use super::Solver;
use super::dimensions::Dimensions;
use crate::Error;
use crate::rules::Rules;
use crate::storage::Memory;

/// Up to this many cells, plain four-way rules get four bytes a cell and not one, for the sake of jump
/// points.
const MAX_ROOMY_CELLS: usize = 4096 * 4096;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Needs {
    record_bytes: usize,
    scratch_bytes: usize,
    pub queue_len: usize,
}

impl Needs {
    /// Refuses rules that are beyond the limits, before any memory is taken for them.
    pub fn of(rules: &(impl Rules + ?Sized)) -> Result<Self, Error> {
        Self::of_dimensions(Dimensions::of(rules))
    }

    fn of_dimensions(mut dimensions: Dimensions) -> Result<Self, Error> {
        dimensions.size.check()?;
        match dimensions.check(&Memory::new((0, 0), &mut [], &mut [])?) {
            Ok(()) | Err(Error::StorageTooSmall { .. }) => {}
            Err(error) => return Err(error),
        }
        if dimensions.size.area() <= MAX_ROOMY_CELLS {
            dimensions.max_cost = dimensions.max_cost.max(2);
        }
        let (record_bytes, scratch_bytes) = dimensions.bytes_to_lend();
        // The open list may be ragged and hold stale entries. A search touches only the words that it uses.
        let nodes = dimensions.size.area().saturating_mul(dimensions.states.into());
        let queue_len = (nodes / 4).clamp(1 << 16, 1 << 22).min(nodes.saturating_mul(16).max(4096));
        Ok(Self { record_bytes, scratch_bytes, queue_len })
    }

    /// Enough for both.
    pub fn with(self, other: Self) -> Self {
        Self {
            record_bytes: self.record_bytes.max(other.record_bytes),
            scratch_bytes: self.scratch_bytes.max(other.scratch_bytes),
            queue_len: self.queue_len.max(other.queue_len),
        }
    }

    pub fn storage_len(self) -> usize {
        Memory::storage_len((self.record_bytes, self.scratch_bytes))
    }

    /// `storage` is all zeros.
    pub fn solver<'a>(
        self,
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Solver<'a>, Error> {
        let memory = Memory::of_zeros((self.record_bytes, self.scratch_bytes), storage, queue)?;
        Ok(Solver { memory, search: None })
    }
}
