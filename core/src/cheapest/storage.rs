//! A solver's memory as one value of constant size.

use core::fmt;

use super::Solver;
use super::dimensions::Dimensions;
use crate::rules::Rules;
use crate::{Error, Queue};

/// The storage and the queue of a [`Solver`] in one value, which can initialise a `static`. `BYTES` comes
/// from [`storage_len`](super::storage_len) or its kin, and `QUEUE` is as for a [`Queue`].
///
/// ```
/// # use gridhop_core::cheapest::{Storage, storage_len};
/// # use gridhop_core::{Cell, Size, rules::Four};
/// # let rules = Four([[false; 16]; 16]);
/// let mut storage = Storage::<{ storage_len(Size::new(16, 16), 1) }, 64>::new();
/// let mut solver = storage.solver(&rules)?;
/// solver.search(&rules, Cell::new(0, 0), Cell::new(7, 7), None)?;
/// assert_eq!(solver.route().map(|route| route.len()), Some(14));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
pub struct Storage<const BYTES: usize, const QUEUE: usize> {
    bytes: [u8; BYTES],
    queue: Queue<QUEUE>,
}

impl<const BYTES: usize, const QUEUE: usize> Storage<BYTES, QUEUE> {
    /// All zeros, so a `static` takes no flash.
    pub const fn new() -> Self {
        Self { bytes: [0; BYTES], queue: Queue::new() }
    }

    /// A solver for any rules that need no more than these do. It clears the storage, so keep the solver
    /// for several queries.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] with the `BYTES` that the rules need.
    #[inline]
    pub fn solver(&mut self, rules: &(impl Rules + ?Sized)) -> Result<Solver<'_>, Error> {
        Solver::of(Dimensions::of(rules), &mut self.bytes, self.queue.as_mut())
    }
}

impl<const BYTES: usize, const QUEUE: usize> Default for Storage<BYTES, QUEUE> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const BYTES: usize, const QUEUE: usize> fmt::Debug for Storage<BYTES, QUEUE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Storage").field("bytes", &BYTES).field("queue", &QUEUE).finish()
    }
}
