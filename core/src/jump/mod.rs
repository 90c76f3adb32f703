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
//! assert!(route.map(|m| m.kind).eq([MoveKind::Step, MoveKind::Jump]));
//! # Ok::<(), gridhop_core::Error>(())
//! ```

mod expand;
mod flags;
mod flood;
mod layout;
mod plane;
mod probe;
mod route;
mod spilled;
mod sweep;
mod tiles;

use core::fmt;

use self::flood::Flood;
use self::layout::Layout;
use self::plane::{Plane, WALL};
use self::route::Route;
use crate::error::borrow;
use crate::map::{FnMap, Walls};
use crate::reach::{Nearest, table_writer};
use crate::{Cell, Error, Move, Progress, Query, Queue, Size};

/// The largest budget of jumps.
pub const MAX_JUMPS: u32 = 250;

/// The bytes that a [`Solver`] needs for a grid, whatever the budget.
///
/// That is roughly one per cell, counting a border of three rows and two columns, plus 200.
/// The exact figure depends on the target. Storage for one size also serves every size with no more
/// rows and no more columns. A size that the solver refuses needs 0.
pub const fn storage_len(size: Size) -> usize {
    if size.is_valid() { scratch_len(size) + Flood::storage_len(size) } else { 0 }
}

/// The further bytes that [`Solver::route`] needs: no more than [`storage_len`].
pub const fn scratch_len(size: Size) -> usize {
    // This could overflow for a size that no solver takes.
    if size.is_valid() { Plane::storage_len(Layout::new(size)) } else { 0 }
}

/// A grid of walls, and the memory to search it any number of times.
///
/// Every search returns [`Error::OffMap`] or [`Error::Blocked`] for an end that is not a free
/// cell, and [`Error::TooManyJumps`] for a budget above [`MAX_JUMPS`].
pub struct Solver<'a> {
    plane: Plane<'a>,
    flood: Flood<'a>,
    /// The goal of the search that `advance` continues.
    sliced_goal: Option<Cell>,
}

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
        let size = map.size();
        size.check()?;
        let storage = borrow(storage, storage_len(size))?;
        let (plane, tiles) = storage.split_at_mut_checked(scratch_len(size)).unwrap_or_default();
        let plane = Plane::new(Layout::new(size), plane, |cell| map.is_wall(cell));
        Ok(Self { flood: Flood::new(size, tiles, queue.view()), plane, sliced_goal: None })
    }

    /// Builds or removes one wall.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.size().check_contains(cell)?;
        self.sliced_goal = None;
        self.plane.set_wall(cell, wall);
        Ok(())
    }

    /// The fewest moves, or `None` if the goal cannot be reached.
    pub fn distance(&mut self, query: Query) -> Result<Option<u32>, Error> {
        let jumps = self.prepare(query)?;
        let Query { from, to, .. } = query;
        let bound = probe::lower_bound(from, to, jumps);
        // Moves are reversible, so two short cuts leave from the goal, where a seal stops them.
        if probe::finds_route(&mut self.plane, self.flood.queue, to, from, jumps, bound, 4) {
            return Ok(Some(bound));
        }
        self.flood.start(&mut self.plane, to, jumps);
        let near_goal = self.flood.run(&mut self.plane, Some(from), bound / 16 + 1);
        if near_goal != Progress::Searching {
            return Ok(near_goal.moves());
        }
        // A flood costs more with each jump, and so is worth more tries to avoid.
        let tries = jumps.into();
        if probe::finds_route(&mut self.plane, self.flood.queue, from, to, jumps, bound, tries) {
            return Ok(Some(bound));
        }
        Ok(self.flood_to_goal(query, jumps))
    }

    /// The moves of a shortest route in order from the start, or `None` if there is no route.
    ///
    /// Among the shortest routes it has the fewest jumps, and it is the same on every target and
    /// with every queue. Moves are worked out as they are taken, so stopping early saves time.
    ///
    /// # Errors
    ///
    /// Also [`Error::StorageTooSmall`] if `scratch` is shorter than [`scratch_len`].
    pub fn route(
        &mut self,
        query: Query,
        scratch: &mut [u8],
    ) -> Result<Option<impl ExactSizeIterator<Item = Move>>, Error> {
        let jumps = self.prepare(query)?;
        let scratch = borrow(scratch, scratch_len(self.size()))?;
        let moves = self.flood_to_goal(query, jumps);
        Ok(moves.map(|moves| Route::new(self, scratch, query, moves)))
    }

    /// Begins a search that [`advance`](Self::advance) carries out in time slices.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Progress, Query, Queue, Size, jump};
    /// # const SIZE: Size = Size { rows: 8, cols: 8 };
    /// # let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::<16>::new());
    /// # let mut solver = jump::Solver::new(SIZE, &mut storage, &mut queue)?;
    /// solver.start(Query { from: Cell::new(0, 0), to: Cell::new(7, 7), budget: 2 })?;
    /// while solver.advance()? == Progress::Searching {
    ///     // Read the sensors, draw a frame.
    /// }
    /// assert_eq!(solver.advance()?, Progress::Found(10));
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    pub fn start(&mut self, query: Query) -> Result<(), Error> {
        let jumps = self.prepare(query)?;
        self.flood.start(&mut self.plane, query.from, jumps);
        self.sliced_goal = Some(query.to);
        Ok(())
    }

    /// Searches one move further. Once there is a result, each call repeats it.
    ///
    /// # Errors
    ///
    /// [`Error::NoSearch`] before [`start`](Self::start), or after another search or a change of
    /// walls.
    pub fn advance(&mut self) -> Result<Progress, Error> {
        let goal = self.sliced_goal.ok_or(Error::NoSearch)?;
        let moves = self.plane.moves + 1;
        Ok(self.flood.run(&mut self.plane, Some(goal), moves))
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
        let jumps = self.prepare(Query { from, to: from, budget })?;
        let layout = self.plane.layout;
        self.flood.start(&mut self.plane, from, jumps);
        visit(from, 0);
        self.flood.run_out(&mut self.plane, |index, moves| visit(layout.cell(index), moves));
        Ok(())
    }

    /// Writes the fewest moves to each cell into `table`, row by row, or
    /// [`UNREACHED`](crate::UNREACHED).
    ///
    /// # Errors
    ///
    /// Also [`Error::StorageTooSmall`] if `table` is shorter than [`Size::area`].
    pub fn distances(&mut self, from: Cell, budget: u32, table: &mut [u32]) -> Result<(), Error> {
        self.reach(from, budget, table_writer(self.size(), table)?)
    }

    /// The reachable cell nearest to the goal, which here may be a wall.
    ///
    /// Nearness is rows plus columns apart. Ties go to fewer moves, then to the first row by row.
    pub fn nearest(&mut self, query: Query) -> Result<Cell, Error> {
        self.sliced_goal = None;
        self.size().check_contains(query.to)?;
        let mut nearest = Nearest::to(query.to);
        self.reach(query.from, query.budget, |cell, moves| nearest.offer(cell, moves))?;
        Ok(nearest.cell())
    }

    /// Ends any sliced search, checks `query` and returns its jumps.
    fn prepare(&mut self, query: Query) -> Result<u8, Error> {
        self.sliced_goal = None;
        for cell in [query.from, query.to] {
            self.size().check_contains(cell)?;
            if self.plane.value(cell) == WALL {
                return Err(Error::Blocked { cell });
            }
        }
        if query.budget > MAX_JUMPS {
            return Err(Error::TooManyJumps);
        }
        Ok(query.budget as u8)
    }

    fn flood_to_goal(&mut self, query: Query, jumps: u8) -> Option<u32> {
        self.flood.start(&mut self.plane, query.from, jumps);
        self.flood.run(&mut self.plane, Some(query.to), u32::MAX).moves()
    }
}

/// Reads the solver's walls back.
impl Walls for Solver<'_> {
    fn size(&self) -> Size {
        self.plane.layout.size
    }

    fn is_wall(&self, cell: Cell) -> bool {
        !self.size().contains(cell) || self.plane.value(cell) == WALL
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &self.size()).finish_non_exhaustive()
    }
}
