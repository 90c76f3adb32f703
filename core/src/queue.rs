use heapless::Deque;
use heapless::deque::DequeView;

/// Room for `N` cells of a search's frontier, at four bytes each.
///
/// Every `N` from 1 up gives the same answers and the same routes. When the frontier does not
/// fit, the search looks for it in the grid instead, which takes longer. One queue serves any
/// solver.
///
/// For `cheapest`, `4 * (rows + cols)` entries are ample on most maps.
///
/// For climb, `2 * (rows + cols)` entries hold the frontier on most maps. With too few, each level
/// scans all the ground covered so far. jump's frontier is up to K + 1 times as large, but jump
/// loses much less by a short queue.
///
/// ```
/// let queue = gridhop_core::Queue::<1000>::new();
/// assert!(size_of_val(&queue) <= 4 * 1000 + 24);
/// ```
#[derive(Debug, Default)]
pub struct Queue<const N: usize>(Deque<u32, N>);

impl<const N: usize> Queue<N> {
    /// An empty queue. It can initialise a `static`.
    pub const fn new() -> Self {
        Self(Deque::new())
    }

    pub(crate) fn view(&mut self) -> &mut QueueView {
        &mut self.0
    }
}

/// Each search has its own way to name a cell in 32 bits.
pub(crate) type QueueView = DequeView<u32>;

/// All the room, for a frontier that is not first in, first out.
pub(crate) fn entries(queue: &mut QueueView) -> &mut [u32] {
    queue.clear();
    while queue.push_back(0).is_ok() {}
    queue.as_mut_slices().0
}

/// Uses the queue as a stack that forgets its oldest entry when it is full.
pub(crate) fn push_forgetting(stack: &mut QueueView, entry: u32) {
    if stack.is_full() {
        stack.pop_front();
    }
    let _ = stack.push_back(entry);
}
