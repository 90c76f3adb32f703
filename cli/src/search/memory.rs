//! The core's solvers, on memory from the heap.

use anyhow::{Context, Result};
use gridhop_core::{Size, cheapest};

use super::landmarks;
use crate::system::try_vec;

/// The queue of a breadth-first search, which is four times climb's widest frontier on open ground.
pub(super) const RING_LEN: usize = 1 << 16;
/// The most words for the frontier of `cheapest`, which may be ragged and hold stale entries.
const MAX_QUEUE_LEN: usize = 1 << 22;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    pub(super) by_cost: Buffers,
    pub(super) by_moves: Buffers,
    pub(super) prepared: Vec<u8>,
    pub(super) landmarks: Vec<[u32; landmarks::COUNT]>,
}

/// What one solver borrows.
#[derive(Default)]
pub(super) struct Buffers {
    storage: Vec<u8>,
    queue: Vec<u32>,
    scratch: Vec<u8>,
}

impl Buffers {
    pub fn cheapest(
        &mut self,
        size: Size,
        max_cost: u32,
        states: u16,
    ) -> Result<cheapest::Solver<'_>> {
        let queue_len = (size.area() * usize::from(states) / 4).clamp(RING_LEN, MAX_QUEUE_LEN);
        let queue = untouched(&mut self.queue, queue_len);
        let storage =
            grown(&mut self.storage, cheapest::storage_len_with_states(size, max_cost, states))?;
        Ok(cheapest::Solver::with_states(size, max_cost, states, storage, queue)?)
    }

    /// The storage, the queue and the scratch of a breadth-first search.
    pub fn breadth_first(
        &mut self,
        storage_len: usize,
        queue_len: usize,
        scratch_len: usize,
    ) -> (&mut [u8], &mut [u32], &mut [u8]) {
        let Self { storage, queue, scratch } = self;
        (
            untouched(storage, storage_len),
            untouched(queue, queue_len),
            untouched(scratch, scratch_len),
        )
    }
}

/// A solver that takes its memory when it is first used, which a distance field may never do.
pub(super) struct LazySolver<'a> {
    memory: Option<&'a mut Buffers>,
    needs: (Size, u32, u16),
    solver: Option<cheapest::Solver<'a>>,
}

impl<'a> LazySolver<'a> {
    pub fn new(memory: &'a mut Buffers, size: Size, max_cost: u32, states: u16) -> Self {
        Self { memory: Some(memory), needs: (size, max_cost, states), solver: None }
    }

    pub fn get(&mut self) -> Result<&mut cheapest::Solver<'a>> {
        if let Some(memory) = self.memory.take() {
            let (size, max_cost, states) = self.needs;
            self.solver = Some(memory.cheapest(size, max_cost, states)?);
        }
        self.solver.as_mut().context("there was no memory for the search")
    }
}

pub fn grown(bytes: &mut Vec<u8>, len: usize) -> Result<&mut [u8]> {
    if bytes.len() < len {
        *bytes = try_vec(0, len)?;
    }
    Ok(bytes)
}

/// The system maps zeroed pages on first use, so the part that stays unused takes no memory.
fn untouched<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> &mut [T] {
    if items.len() < len {
        *items = vec![T::default(); len];
    }
    &mut items[..len]
}
