use heapless::Deque;
use heapless::deque::DequeView;

use crate::error::{Error, borrow};
use crate::miss::NeverMisses;

/// Room for `N` cells of a search's frontier, at four bytes each.
///
/// Every `N` from 1 up gives the same answers and the same routes. When the frontier does not
/// fit, the search looks for it in the grid instead, which takes longer. One queue serves any
/// solver.
///
/// For `cheapest`, `4 * (rows + cols)` entries are ample on most maps. With a cost for each cell,
/// allow twice that, and with turn costs `rows * cols`.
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

/// The entries as plain words, for [`with_states`](crate::cheapest::Solver::with_states).
impl<const N: usize> AsMut<[u32]> for Queue<N> {
    #[inline]
    fn as_mut(&mut self) -> &mut [u32] {
        self.0.clear();
        // For zeros, a chip would link one more routine to clear memory.
        while self.0.push_back(1).is_ok() {}
        self.0.as_mut_slices().0
    }
}

pub(crate) type QueueView = DequeView<u32>;

/// Lent words, first in and first out. Its methods are named after the deque's.
pub(crate) struct WordQueue<'a> {
    words: &'a mut [u32],
    front: usize,
    len: usize,
}

impl<'a> WordQueue<'a> {
    pub fn new(words: &'a mut [u32]) -> Result<Self, Error> {
        borrow(words, 1)?;
        Ok(Self { words, front: 0, len: 0 })
    }

    pub fn clear(&mut self) {
        (self.front, self.len) = (0, 0);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, nth: usize) -> Option<&u32> {
        self.words.get(self.wrapped(self.front + nth))
    }

    #[inline(always)]
    pub fn push_back(&mut self, entry: u32) -> Result<(), u32> {
        let back = self.wrapped(self.front + self.len);
        let has_room = self.len < self.words.len();
        *self.words.get_mut(back).filter(|_| has_room).ok_or(entry)? = entry;
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let entry = self.words.get(self.front).never_misses().copied();
        self.front = self.wrapped(self.front + 1);
        entry
    }

    #[inline(always)]
    fn wrapped(&self, place: usize) -> usize {
        place.checked_sub(self.words.len()).unwrap_or(place)
    }
}

/// The queue of a breadth-first search, in either form that it can be lent in.
pub(crate) enum Fifo<'a> {
    Deque(&'a mut QueueView),
    Words(WordQueue<'a>),
}

impl Fifo<'_> {
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        match self {
            Self::Deque(queue) => queue.storage_capacity(),
            Self::Words(queue) => queue.words.len(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Deque(queue) => queue.storage_len(),
            Self::Words(queue) => queue.len(),
        }
    }

    pub fn clear(&mut self) {
        match self {
            Self::Deque(queue) => queue.clear(),
            Self::Words(queue) => queue.clear(),
        }
    }

    /// Says whether there was room.
    #[inline]
    pub fn push(&mut self, entry: u32) -> bool {
        match self {
            Self::Deque(queue) => queue.push_back(entry).is_ok(),
            Self::Words(queue) => queue.push_back(entry).is_ok(),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        match self {
            Self::Deque(queue) => queue.pop_front(),
            Self::Words(queue) => queue.pop_front(),
        }
    }
}
