//! The core's solvers, on memory from the heap.

use gridhop_core::{Error, Queue, Size, cheapest, fewest};

/// Four times the widest climb frontier on open ground. Only the part in use is ever touched.
const QUEUE_LEN: usize = 1 << 16;
/// `cheapest` takes two entries a cell, and over costs its frontier is ragged. It fills its queue
/// when it is made, so only a grid whose rows plus columns are above `LARGE_SIDES` gets this one.
const LONG_QUEUE_LEN: usize = 1 << 18;
const LARGE_SIDES: u16 = 4096;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    pub(super) storage: Vec<u8>,
    pub(super) scratch: Vec<u8>,
    pub(super) queue: Box<Queue<QUEUE_LEN>>,
    long_queue: Option<Box<Queue<LONG_QUEUE_LEN>>>,
}

impl Workspace {
    pub fn cheapest(&mut self, size: Size, max_cost: u32) -> Result<cheapest::Solver<'_>, Error> {
        let storage = grown(&mut self.storage, cheapest::storage_len(size, max_cost));
        if size.rows + size.cols > LARGE_SIDES {
            let queue = self.long_queue.get_or_insert_default();
            return cheapest::Solver::new(size, max_cost, storage, queue);
        }
        cheapest::Solver::new(size, max_cost, storage, &mut self.queue)
    }

    /// With the scratch that its routes need.
    pub fn fewest(&mut self, size: Size) -> Result<(fewest::Solver<'_>, &mut [u8]), Error> {
        let storage = grown(&mut self.storage, fewest::storage_len(size));
        let scratch = grown(&mut self.scratch, fewest::scratch_len(size));
        Ok((fewest::Solver::new(size, storage, &mut self.queue)?, scratch))
    }
}

pub fn grown(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if bytes.len() < len {
        *bytes = vec![0; len];
    }
    bytes
}
