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

mod field;
mod flood;
mod probe;
mod route;
mod seal;
mod spilled;

use core::fmt;

use self::field::HeightSource;
use self::flood::Flood;
use self::route::Route;
use crate::error::borrow;
use crate::map::Heights;
use crate::reach::{Nearest, table_writer};
use crate::target::IS_DESKTOP;
use crate::{Cell, Error, Move, Progress, Query, Queue, Size};

/// The greatest height that a [`Packed`] grid holds.
pub const MAX_PACKED_HEIGHT: u32 = 63;

/// The bytes that a [`Solver`] needs for a grid, routes included: one per cell.
pub const fn storage_len(size: Size) -> usize {
    size.area()
}

/// Heights from 0 to [`MAX_PACKED_HEIGHT`], kept in the solver's own storage.
///
/// Grid and search then take one byte per cell together, which leaves no room for routes.
///
/// ```
/// use gridhop_core::{Cell, Query, Queue, Size, climb};
///
/// const SIZE: Size = Size { rows: 1, cols: 2 };
/// let (mut storage, mut queue) = ([0; climb::storage_len(SIZE)], Queue::<16>::new());
/// let mut solver = climb::Solver::packed(SIZE, &mut storage, &mut queue)?;
/// solver.set_height(Cell::new(0, 1), 50)?;
/// let query = Query { from: Cell::new(0, 0), to: Cell::new(0, 1), budget: 49 };
/// assert_eq!(solver.distance(query)?, None);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed;

/// A height map, and the memory to search it any number of times. `M` is your [`Heights`], or
/// [`Packed`].
///
/// Every search returns [`Error::OffMap`] or [`Error::Blocked`] for an end that has no height.
pub struct Solver<'a, M> {
    flood: Flood<'a, M>,
    /// The goal of the search that `advance` continues.
    sliced_goal: Option<Cell>,
}

impl<'a> Solver<'a, Packed> {
    /// A grid whose heights are all 0. The errors are those of [`Solver::from_map`].
    pub fn packed<const N: usize>(
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::new(Packed, size, storage, queue)
    }

    /// Changes one height.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`] or [`Error::HeightTooGreat`].
    pub fn set_height(&mut self, cell: Cell, height: u32) -> Result<(), Error> {
        self.flood.size.check_contains(cell)?;
        if height > MAX_PACKED_HEIGHT {
            return Err(Error::HeightTooGreat);
        }
        self.sliced_goal = None;
        self.flood.field().set_payload(cell, height as u8);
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
        let size = map.size();
        Self::new(map, size, storage, queue)
    }

    /// The moves of a shortest route in order from the start, or `None` if there is no route.
    ///
    /// It is the same on every target and with every queue.
    pub fn route(
        &mut self,
        query: Query,
    ) -> Result<Option<impl ExactSizeIterator<Item = Move>>, Error> {
        self.prepare(query)?;
        Ok(Route::find(&mut self.flood, query))
    }
}

impl<'a, M: HeightSource> Solver<'a, M> {
    fn new<const N: usize>(
        map: M,
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        size.check()?;
        let bytes = borrow(storage, storage_len(size))?;
        Ok(Self { flood: Flood::new(map, size, bytes, queue.view()), sliced_goal: None })
    }

    /// The fewest moves, or `None` if the goal cannot be reached. A start that is the goal takes
    /// 0 moves, even with no strength.
    pub fn distance(&mut self, query: Query) -> Result<Option<u32>, Error> {
        self.prepare(query)?;
        let bound = query.from.steps_to(query.to);
        if bound > query.budget {
            return Ok(None);
        }
        // On a chip, the two short cuts would cost too much flash.
        if IS_DESKTOP && probe::finds_direct_route(&mut self.flood, query, bound) {
            return Ok(Some(bound));
        }
        if IS_DESKTOP && seal::shuts_goal_off(&mut self.flood, query, bound) {
            return Ok(None);
        }
        self.flood.start(query.from, query.budget);
        Ok(self.flood.run(query.to, u32::MAX).moves())
    }

    /// Begins a search that [`advance`](Self::advance) carries out in time slices, as
    /// [`jump::Solver::start`](crate::jump::Solver::start) shows.
    pub fn start(&mut self, query: Query) -> Result<(), Error> {
        self.prepare(query)?;
        self.flood.start(query.from, query.budget);
        self.sliced_goal = Some(query.to);
        Ok(())
    }

    /// Searches one move further. Once there is a result, each call repeats it.
    ///
    /// # Errors
    ///
    /// [`Error::NoSearch`] before [`start`](Self::start), or after another search or a change of
    /// height.
    pub fn advance(&mut self) -> Result<Progress, Error> {
        let goal = self.sliced_goal.ok_or(Error::NoSearch)?;
        Ok(self.flood.run(goal, self.flood.moves + 1))
    }

    /// Calls `visit` once for each reachable cell, with the fewest moves to it.
    ///
    /// Nearer cells come first, starting with `from`. Equally near cells come in no fixed order.
    pub fn reach(
        &mut self,
        from: Cell,
        budget: u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        self.prepare(Query { from, to: from, budget })?;
        self.flood.start(from, budget);
        visit(from, 0);
        self.flood.run_with(None, u32::MAX, |_, cell, moves| visit(cell, moves));
        Ok(())
    }

    /// Writes the fewest moves to each cell into `table`, row by row, or
    /// [`UNREACHED`](crate::UNREACHED).
    ///
    /// # Errors
    ///
    /// Also [`Error::StorageTooSmall`] if `table` is shorter than [`Size::area`].
    pub fn distances(&mut self, from: Cell, budget: u32, table: &mut [u32]) -> Result<(), Error> {
        self.reach(from, budget, table_writer(self.flood.size, table)?)
    }

    /// The reachable cell nearest to the goal, which here may have no height.
    ///
    /// Nearness is rows plus columns apart. Ties go to fewer moves, then to the first row by row.
    pub fn nearest(&mut self, query: Query) -> Result<Cell, Error> {
        self.sliced_goal = None;
        self.flood.size.check_contains(query.to)?;
        let mut nearest = Nearest::to(query.to);
        self.reach(query.from, query.budget, |cell, moves| nearest.offer(cell, moves))?;
        Ok(nearest.cell())
    }

    /// Ends any sliced search, and checks `query`.
    fn prepare(&mut self, query: Query) -> Result<(), Error> {
        self.sliced_goal = None;
        for cell in [query.from, query.to] {
            self.flood.size.check_contains(cell)?;
            self.flood.field().height(cell).ok_or(Error::Blocked { cell })?;
        }
        Ok(())
    }
}

impl<M> fmt::Debug for Solver<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.flood.size).finish_non_exhaustive()
    }
}
