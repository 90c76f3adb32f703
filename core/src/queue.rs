use core::fmt;

use heapless::Deque;
use heapless::deque::DequeView;

use crate::error::{Error, borrow};
use crate::miss::NeverMisses;

/// Room for `N` cells of a search's frontier, at four bytes each, in a [`heapless::Deque`].
///
/// Every `N` from 1 up gives the same answers. When the frontier does not fit, the search looks for it
/// in the grid instead, which takes longer. The routes are the same too, except those of `fewest`: with
/// another `N`, it may choose another route that is equally good. One queue serves any solver.
///
/// For `cheapest`, `4 * (rows + cols)` entries are ample on most maps. With a cost for each cell,
/// allow twice that, and with turn costs `rows * cols`.
///
/// `fewest` is several times as fast on winding routes if the queue holds all that it explores, which
/// takes three entries for each arrival at a cell. `3 * (budget + 1) * (rows * cols + 1)` entries are
/// always enough, and its A* never uses more than about 50 million.
///
/// For climb, `2 * (rows + cols)` entries hold the frontier on most maps. With too few, each level
/// scans all the ground covered so far. jump's frontier is up to K + 1 times as large, but jump
/// loses much less by a short queue.
///
/// ```
/// let queue = gridhop_core::Queue::<1000>::new();
/// assert!(size_of_val(&queue) <= 4 * 1000 + 24);
/// ```
pub struct Queue<const N: usize>(Deque<u32, N>);

impl<const N: usize> Queue<N> {
    /// An empty queue. It can initialise a `static`.
    pub const fn new() -> Self {
        const { assert!(N > 0, "a queue needs at least one entry") };
        Self(Deque::new())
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
        // A deque lends only the entries that it holds, so it must be full and not wrap round.
        if self.0.as_slices().0.len() < N {
            self.0.clear();
            // For zeros, a microcontroller would link one more routine to clear memory.
            while self.0.push_back(1).is_ok() {}
        }
        self.0.as_mut_slices().0
    }
}

/// The queue of jump and climb: the deque of a [`Queue`], or the words given to `with_words`.
pub(crate) enum Fifo<'a> {
    Deque(&'a mut DequeView<u32>),
    Words(Ring<'a>),
}

impl<'a, const N: usize> From<&'a mut Queue<N>> for Fifo<'a> {
    fn from(queue: &'a mut Queue<N>) -> Self {
        Self::Deque(&mut queue.0)
    }
}

impl Fifo<'_> {
    pub fn clear(&mut self) {
        match self {
            Self::Deque(deque) => deque.clear(),
            Self::Words(ring) => ring.clear(),
        }
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        match self {
            Self::Deque(deque) => deque.storage_capacity(),
            Self::Words(ring) => ring.capacity(),
        }
    }

    /// Says whether there was room.
    #[inline]
    pub fn push(&mut self, entry: u32) -> bool {
        match self {
            Self::Deque(deque) => deque.push_back(entry).is_ok(),
            Self::Words(ring) => ring.push(entry),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        match self {
            Self::Deque(deque) => deque.pop_front(),
            Self::Words(ring) => ring.pop(),
        }
    }
}

/// A ring buffer in lent words.
pub(crate) struct Ring<'a> {
    words: &'a mut [u32],
    front: usize,
    len: usize,
}

impl<'a> Ring<'a> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_the_words_are_lent_in_any_state_of_the_deque() {
        for (pops, pushes) in (0..=4).flat_map(|pops| (0..=pops).map(move |pushes| (pops, pushes)))
        {
            let mut queue = Queue::<4>::new();
            queue.as_mut().copy_from_slice(&[5, 6, 7, 8]);
            assert_eq!(queue.as_mut(), [5, 6, 7, 8]);
            let mut fifo = Fifo::from(&mut queue);
            (0..pops).for_each(|nth| assert_eq!(fifo.pop(), Some(5 + nth)));
            (0..pushes).for_each(|entry| assert!(fifo.push(entry)));
            assert_eq!(queue.as_mut().len(), 4);
        }
    }
}
