//! Fewest moves past walls, where at most K moves are knight jumps.
//!
//! A move is a step to one of the four neighbours, or a chess knight's jump. A jump passes over
//! walls, and no move lands on one. K is the [`Query::budget`].
//!
//! ```
//! use gridhop_core::{Cell, MoveKind, Query, Queue, Size, jump};
//!
//! const SIZE: Size = Size { rows: 2, cols: 3 };
//! let mut storage = [0; jump::storage_len(SIZE)];
//! let mut queue = Queue::<16>::new();
//! let mut solver = jump::Solver::new(SIZE, &mut storage, &mut queue)?;
//! solver.set_wall(Cell::new(0, 1), true)?;
//! solver.set_wall(Cell::new(1, 1), true)?;
//!
//! let query = Query { from: Cell::new(0, 0), to: Cell::new(0, 2), budget: 1 };
//! assert_eq!(solver.distance(query)?, Some(2));
//! assert_eq!(solver.distance(Query { budget: 0, ..query })?, None);
//!
//! let mut scratch = [0; jump::scratch_len(SIZE)];
//! let route = solver.route(query, &mut scratch)?.expect("reachable");
//! assert!(route.map(|m| m.kind).eq([MoveKind::Jump, MoveKind::Step]));
//! # Ok::<(), gridhop_core::Error>(())
//! ```

mod depth_first;
mod engine;
mod expand;
mod flood;
mod heuristic;
mod layout;
mod records;
mod route;
mod sweep;

use self::flood::Flood;
use self::layout::Layout;
use self::records::{Records, WALL};
pub use self::route::Route;
use crate::error::borrow;
pub use crate::limits::MAX_JUMPS;
use crate::map::{FnMap, Walls};
use crate::queue::{Fifo, Ring};
use crate::{Cell, Error, Query, Queue, Searcher, Size};

/// The bytes that a [`Solver`] needs for a grid, whatever the budget.
///
/// That is roughly one per cell, counting a border of three rows and two columns, plus 200.
/// The exact figure depends on the target. Storage for one size also serves every size with no more
/// rows and no more columns. A size that the solver refuses needs 0.
pub const fn storage_len(size: Size) -> usize {
    if size.is_valid() { Flood::storage_len(size) } else { 0 }
}

/// The further bytes that [`Solver::route`] needs: no more than [`storage_len`].
pub const fn scratch_len(size: Size) -> usize {
    // This could overflow for a size that no solver takes.
    if size.is_valid() { Records::storage_len(Layout::new(size)) } else { 0 }
}

/// A grid of walls, and the memory to search it any number of times.
///
/// [`Searcher`] has the queries that it shares with climb: `distance`, `start`, `advance`, `reach`,
/// `distances` and `nearest`. Every search returns [`Error::OffMap`] or [`Error::Blocked`] for an end
/// that is not a free cell, and [`Error::TooManyJumps`] for a budget above [`MAX_JUMPS`].
pub type Solver<'a> = Searcher<Flood<'a>>;

impl<'a> Solver<'a> {
    /// A grid with no walls. What `storage` and `queue` hold does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`].
    pub fn new<const N: usize>(
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::from_map(&FnMap::new(size, |_| false), storage, queue)
    }

    /// A copy of `map`'s walls, made once. The errors are those of [`Solver::new`].
    pub fn from_map<const N: usize>(
        map: &(impl Walls + ?Sized),
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::load(map, storage, queue.into())
    }

    /// As [`from_map`](Self::from_map), with a queue of plain words, whose length need not be a
    /// constant. An empty one is [`Error::StorageTooSmall`].
    #[inline]
    pub fn with_words(
        map: &(impl Walls + ?Sized),
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        Self::load(map, storage, Fifo::Words(Ring::new(queue)?))
    }

    #[inline]
    fn load(
        map: &(impl Walls + ?Sized),
        storage: &'a mut [u8],
        queue: Fifo<'a>,
    ) -> Result<Self, Error> {
        let size = map.size();
        size.check()?;
        let storage = borrow(storage, storage_len(size))?;
        Ok(Self::with(Flood::new(size, storage, queue, |cell| map.is_wall(cell))))
    }

    /// Builds or removes one wall.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.size().check_contains(cell)?;
        self.interrupt().records.set_wall(cell, wall);
        Ok(())
    }

    /// The moves of a shortest route in order from the start, or `None` if there is no route.
    ///
    /// Among the shortest routes it has the fewest jumps, and it is the same on every target and
    /// with every queue. A winding route is worked out as it is taken, so stopping early can save time.
    ///
    /// The work is uneven: this call searches as far as the goal, even after a sliced search did,
    /// and one `next` can take as long again. Where a deadline matters, collect the moves before
    /// you set out.
    ///
    /// # Errors
    ///
    /// Also [`Error::StorageTooSmall`] if `scratch` is shorter than [`scratch_len`].
    pub fn route<'s, 'b>(
        &'s mut self,
        query: Query,
        scratch: &'b mut [u8],
    ) -> Result<Option<Route<'s, 'a, 'b>>, Error> {
        let size = self.size();
        let engine = self.prepare(query)?;
        let scratch = borrow(scratch, scratch_len(size))?;
        Ok(Route::find(engine, scratch, query))
    }
}

/// Reads the solver's walls back.
impl Walls for Solver<'_> {
    fn size(&self) -> Size {
        self.engine.records.layout.size
    }

    fn is_wall(&self, cell: Cell) -> bool {
        !self.size().contains(cell) || self.engine.records.value(cell) == WALL
    }
}
