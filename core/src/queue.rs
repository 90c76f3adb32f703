use heapless::Deque;
use heapless::deque::DequeView;

/// Room for `N` cells of a search's frontier, at five bytes each.
///
/// Every `N` from 1 up gives the same answers and the same routes. When the frontier does not
/// fit, the search looks for it in the grid instead, which is slower on a chip. One queue serves
/// either solver.
///
/// ```
/// let queue = gridhop_core::Queue::<1000>::new();
/// assert!(size_of_val(&queue) <= 5 * 1000 + 24);
/// ```
#[derive(Debug, Default)]
pub struct Queue<const N: usize>(Deque<Entry, N>);

impl<const N: usize> Queue<N> {
    /// An empty queue. It can initialise a `static`.
    pub const fn new() -> Self {
        Self(Deque::new())
    }

    pub(crate) fn view(&mut self) -> &mut QueueView {
        &mut self.0
    }
}

pub(crate) type QueueView = DequeView<Entry>;

/// Packed, because padding would take three eighths of a chip's queue.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Entry {
    pub place: u32,
    pub value: u8,
}

impl Entry {
    pub fn at(cell: crate::Cell, value: u8) -> Self {
        Self { place: u32::from(cell.row) << 16 | u32::from(cell.col), value }
    }

    /// The cell of an entry made by [`Entry::at`].
    pub fn cell(self) -> crate::Cell {
        crate::Cell::new((self.place >> 16) as u16, self.place as u16)
    }
}

/// Uses the queue as a stack that forgets its oldest entry when it is full.
pub(crate) fn push_forgetting(stack: &mut QueueView, entry: Entry) {
    if stack.is_full() {
        stack.pop_front();
    }
    let _ = stack.push_back(entry);
}
