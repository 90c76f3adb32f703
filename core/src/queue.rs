use core::fmt;

use crate::error::{Error, borrow};
use crate::miss::NeverMisses;

/// Room for `N` cells of a search's frontier, at four bytes each.
///
/// Every `N` from 1 up gives the same answers. It gives the same routes too, except that `fewest`
/// may choose another that is equally good. When the frontier does not fit, the search looks for it
/// in the grid instead, which takes longer. One queue serves any solver.
///
/// For `cheapest`, `4 * (rows + cols)` entries are ample on most maps. With a cost for each cell,
/// allow twice that, and with turn costs `rows * cols`.
///
/// `fewest` is several times as fast on winding routes if the queue holds all that it explores, which
/// takes three entries for each arrival at a cell. `3 * (budget + 1) * (rows * cols + 1)` entries
/// always do, up to a limit of 16 million arrivals, and a search touches only those that it needs.
///
/// For climb, `2 * (rows + cols)` entries hold the frontier on most maps. With too few, each level
/// scans all the ground covered so far. jump's frontier is up to K + 1 times as large, but jump
/// loses much less by a short queue.
///
/// ```
/// let queue = gridhop_core::Queue::<1000>::new();
/// assert!(size_of_val(&queue) <= 4 * 1000 + 24);
/// ```
pub struct Queue<const N: usize>([u32; N]);

impl<const N: usize> Queue<N> {
    /// An empty queue. It can initialise a `static`.
    pub const fn new() -> Self {
        const { assert!(N > 0, "a queue needs at least one entry") };
        Self([0; N])
    }
}

impl<const N: usize> Default for Queue<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Queue<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("capacity", &N).finish_non_exhaustive()
    }
}

/// The entries as plain words, for [`with_states`](crate::cheapest::Solver::with_states).
impl<const N: usize> AsMut<[u32]> for Queue<N> {
    fn as_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}

/// The queue of a breadth-first search: a ring buffer in lent words.
pub(crate) struct Fifo<'a> {
    words: &'a mut [u32],
    front: usize,
    len: usize,
}

impl<'a> Fifo<'a> {
    #[inline]
    pub fn new(words: &'a mut [u32]) -> Result<Self, Error> {
        borrow(words, 1)?;
        Ok(Self { words, front: 0, len: 0 })
    }

    pub fn clear(&mut self) {
        (self.front, self.len) = (0, 0);
    }

    /// All the words, for another use. [`clear`](Self::clear) makes them a queue again.
    pub fn words(&mut self) -> &mut [u32] {
        self.words
    }

    pub fn capacity(&self) -> usize {
        self.words.len()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The entry that is `nth` from the front, where `nth` is less than the length.
    #[inline]
    pub fn get(&self, nth: usize) -> Option<u32> {
        self.words.get(self.wrapped(self.front + nth)).never_misses().copied()
    }

    /// Says whether there was room.
    #[inline]
    pub fn push(&mut self, entry: u32) -> bool {
        let (back, has_room) = (self.wrapped(self.front + self.len), self.len < self.capacity());
        let Some(slot) = self.words.get_mut(back).filter(|_| has_room) else { return false };
        *slot = entry;
        self.len += 1;
        true
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let entry = self.words.get(self.front).never_misses().copied();
        self.front = self.wrapped(self.front + 1);
        entry
    }

    #[inline]
    fn wrapped(&self, place: usize) -> usize {
        place.checked_sub(self.capacity()).unwrap_or(place)
    }
}
