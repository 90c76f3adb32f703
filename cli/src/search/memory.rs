//! The core's solvers, on memory from the heap.

use gridhop_core::rules::Rules;
use gridhop_core::{Error, cheapest};

/// Four times the widest climb frontier on open ground.
const RING_LEN: usize = 1 << 16;
/// The most words for the frontier of `cheapest`, which may be ragged and hold stale entries.
const MAX_QUEUE_LEN: usize = 1 << 22;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    pub(super) by_cost: Lent,
    pub(super) by_moves: Lent,
    pub(super) prepared: Vec<u8>,
}

/// What one solver borrows.
#[derive(Default)]
pub(super) struct Lent {
    storage: Vec<u8>,
    queue: Vec<u32>,
    scratch: Vec<u8>,
}

impl Lent {
    /// For moves of up to `max_cost` on the map of `rules`.
    pub fn cheapest(
        &mut self,
        rules: &dyn Rules,
        max_cost: u32,
    ) -> Result<cheapest::Solver<'_>, Error> {
        let (size, states) = (rules.size(), rules.states());
        let storage_len = cheapest::storage_len_with_states(size, max_cost, states);
        let queue_len = (size.area() * usize::from(states) / 4).clamp(RING_LEN, MAX_QUEUE_LEN);
        let (storage, queue) =
            (grown(&mut self.storage, storage_len), grown(&mut self.queue, queue_len));
        cheapest::Solver::with_states(size, max_cost, states, storage, queue)
    }

    /// The storage, the queue and the scratch of a breadth-first search.
    pub fn breadth_first(
        &mut self,
        storage_len: usize,
        scratch_len: usize,
    ) -> (&mut [u8], &mut [u32], &mut [u8]) {
        let Self { storage, queue, scratch } = self;
        (grown(storage, storage_len), grown(queue, RING_LEN), grown(scratch, scratch_len))
    }
}

/// The system gives zeros for nothing, so only the part that is used takes memory.
pub fn grown<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> &mut [T] {
    if items.len() < len {
        *items = vec![T::default(); len];
    }
    &mut items[..len]
}
