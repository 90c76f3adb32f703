//! The core's solvers, on memory from the heap.

use gridhop_core::Pathfinder;

use super::landmarks;

/// The queue of a breadth-first search, which is four times climb's widest frontier on open ground.
pub(super) const RING_LEN: usize = 1 << 16;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    pub(super) by_cost: Pathfinder,
    pub(super) by_moves: Buffers,
    pub(super) prepared: Vec<u8>,
    pub(super) landmarks: landmarks::Index,
    pub(super) regions: Vec<u32>,
}

/// What a solver of `fewest`, jump or climb borrows.
#[derive(Default)]
pub(super) struct Buffers {
    storage: Vec<u8>,
    queue: Vec<u32>,
    scratch: Vec<u8>,
}

impl Buffers {
    /// The storage, the queue and the scratch of a breadth-first search.
    pub fn breadth_first(
        &mut self,
        storage_len: usize,
        queue_len: usize,
        scratch_len: usize,
    ) -> (&mut [u8], &mut [u32], &mut [u8]) {
        let Self { storage, queue, scratch } = self;
        (grown(storage, storage_len), grown(queue, queue_len), grown(scratch, scratch_len))
    }
}

/// The system maps zeroed pages on first use, so the part that stays unused takes no memory.
pub fn grown<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> &mut [T] {
    if items.len() < len {
        *items = vec![T::default(); len];
    }
    &mut items[..len]
}
