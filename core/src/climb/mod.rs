//! Fewest moves across a height map, on limited strength.
//!
//! A move goes to one of the four neighbours. It needs a strength of at least 1 and at least the
//! rise in height, and then costs exactly 1, whatever the rise. Arriving with 0 left is a
//! success. The strength is the [`Query::budget`].
//!
//! ```
//! use gridhop_core::{Cell, MoveKind, Query, Queue, Size, climb, map::SliceMap};
//!
//! const SIZE: Size = Size { rows: 1, cols: 3 };
//! let heights = SliceMap::new(SIZE, &[0, 0, 4])?;
//! let mut storage = [0; climb::storage_len(SIZE)];
//! let mut queue = Queue::<16>::new();
//! let mut solver = climb::Solver::from_map(heights, &mut storage, &mut queue)?;
//!
//! let query = Query { from: Cell::new(0, 0), to: Cell::new(0, 2), budget: 5 };
//! assert_eq!(solver.distance(query)?, Some(2));
//! assert_eq!(solver.distance(Query { budget: 4, ..query })?, None);
//!
//! let route = solver.route(query)?.expect("reachable");
//! assert!(route.map(|m| m.kind).eq([MoveKind::Step, MoveKind::Climb]));
//! # Ok::<(), gridhop_core::Error>(())
//! ```

mod engine;
mod flood;
mod probes;
mod records;
mod route;

use self::flood::Flood;
use self::records::HeightSource;
pub use self::records::Packed;
pub use self::route::Route;
use crate::error::borrow;
pub use crate::limits::MAX_PACKED_HEIGHT;
use crate::map::Heights;
use crate::queue::{Fifo, Ring};
use crate::{Cell, Error, Query, Queue, Searcher, Size};

/// The bytes that a [`Solver`] needs for a grid, routes included: one per cell.
pub const fn storage_len(size: Size) -> usize {
    size.area()
}

/// A height map, and the memory to search it any number of times. `M` is your [`Heights`], or
/// [`Packed`].
///
/// [`Searcher`] has the queries that it shares with jump: `distance`, `start`, `advance`, `reach`,
/// `distances` and `nearest`. Every search returns [`Error::OffMap`] or [`Error::Blocked`] for an end
/// that has no height.
pub type Solver<'a, M> = Searcher<Flood<'a, M>>;

impl<'a> Solver<'a, Packed> {
    /// A grid whose heights are all 0. The errors are those of [`Solver::from_map`].
    pub fn packed<const N: usize>(
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::load(size, Packed, storage, queue.into())
    }

    /// Changes one height.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`] or [`Error::HeightTooGreat`].
    pub fn set_height(&mut self, cell: Cell, height: u32) -> Result<(), Error> {
        self.size().check_contains(cell)?;
        if height > MAX_PACKED_HEIGHT {
            return Err(Error::HeightTooGreat);
        }
        self.interrupt().records().set_payload(cell, height as u8);
        Ok(())
    }
}

impl<'a, M: Heights> Solver<'a, M> {
    /// Searches `map` where it is, with no copy. What `storage` and `queue` hold does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`].
    pub fn from_map<const N: usize>(
        map: M,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::load(map.size(), map, storage, queue.into())
    }

    /// As [`from_map`](Self::from_map), with a queue of plain words, whose length need not be a
    /// constant. An empty one is [`Error::StorageTooSmall`].
    #[inline]
    pub fn with_words(map: M, storage: &'a mut [u8], queue: &'a mut [u32]) -> Result<Self, Error> {
        Self::load(map.size(), map, storage, Fifo::Words(Ring::new(queue)?))
    }

    /// The moves of a shortest route in order from the start, or `None` if there is no route.
    ///
    /// It is the same on every target and with every queue. This call does the whole search, even
    /// after a sliced search did. Each move then takes a moment.
    pub fn route(&mut self, query: Query) -> Result<Option<Route<'_, M>>, Error> {
        Ok(Route::find(self.prepare(query)?, query))
    }

    /// The map that the solver was given.
    pub fn map(&self) -> &M {
        &self.engine.map
    }

    /// The map, to edit or replace. This ends any sliced search. While the map has another size
    /// than at first, searches return [`Error::MapResized`].
    ///
    /// ```
    /// # use gridhop_core::{Query, Queue, climb};
    /// # let (mut storage, mut queue) = ([0; 3], Queue::<16>::new());
    /// let mut solver = climb::Solver::from_map([[0, 9, 0]], &mut storage, &mut queue)?;
    /// let query = Query { from: (0, 0).into(), to: (0, 2).into(), budget: 5 };
    /// assert_eq!(solver.distance(query)?, None);
    /// solver.map_mut()[0][1] = 5;
    /// assert_eq!(solver.distance(query)?, Some(2));
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    pub fn map_mut(&mut self) -> &mut M {
        &mut self.interrupt().map
    }
}

impl<'a, M: HeightSource> Solver<'a, M> {
    #[inline]
    fn load(size: Size, map: M, storage: &'a mut [u8], queue: Fifo<'a>) -> Result<Self, Error> {
        size.check()?;
        let bytes = borrow(storage, storage_len(size))?;
        Ok(Self::with(Flood::new(map, size, bytes, queue)))
    }

    /// The height of `cell`, or `None` if it has none or is off the map.
    pub fn height(&self, cell: Cell) -> Option<i32> {
        let is_on_map = self.size().contains(cell) && self.engine.map.has_size(self.size());
        is_on_map.then(|| self.engine.height(cell))?
    }
}
