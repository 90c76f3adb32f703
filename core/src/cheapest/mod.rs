//! The route of least total cost, under any [`Rules`].
//!
//! ```
//! use gridhop_core::rules::{Costs, Four};
//! use gridhop_core::{Cell, Queue, Size, cheapest};
//!
//! const SIZE: Size = Size::new(2, 3);
//! let mut storage = [0; cheapest::storage_len(SIZE, 9)];
//! let mut queue = Queue::<16>::new();
//! let mut solver = cheapest::Solver::new(SIZE, 9, &mut storage, &mut queue)?;
//!
//! let marsh: [[u8; 3]; 2] = [[1, 9, 1],
//!                            [1, 2, 1]];
//! let rules = Four(Costs::new(&marsh, 1..=9));
//! let outcome = solver.search(&rules, Cell::new(0, 0), Cell::new(0, 2), None)?;
//! assert_eq!(outcome.found().map(|found| found.cost), Some(5));
//! assert_eq!(solver.route().and_then(|mut route| route.next()), Some(Cell::new(1, 0)));
//! # Ok::<(), gridhop_core::Error>(())
//! ```

// A call here makes a `Search`, which leads the query through the `Engine` that `engine::choose` picks.
// Read `astar` first. docs/architecture.md follows one query all the way.
mod astar;
mod backing_away;
mod bucket_astar;
mod bucket_backtrace;
#[cfg(not(target_os = "none"))]
mod bucket_dijkstra;
mod dimensions;
mod engine;
mod far_ends;
mod fast;
mod find;
mod heuristic;
mod landmarks;
mod link_heuristic;
mod linked_astar;
mod mode;
mod moves;
mod nearest;
#[cfg(feature = "alloc")]
mod needs;
mod open_list;
mod parents;
mod query;
mod route;
#[cfg(not(target_os = "none"))]
mod sealed_goal;
mod search;
mod states;
mod storage;
mod table;
mod table_starts;
mod tabulate;

use core::fmt;

use self::dimensions::Dimensions;
pub use self::landmarks::Landmarks;
use self::mode::{Callback, Field, InOrder, Mode, Range, ToGoal};
#[cfg(feature = "alloc")]
pub(crate) use self::needs::Needs;
use self::query::{Ends, Query};
pub use self::route::Route;
use self::search::{Driver, Search};
pub use self::storage::Storage;
pub use self::table::{Downhill, Table};
use crate::rules::{self, Rules};
use crate::storage::Memory;
use crate::{Cell, Error, Outcome, Queue, Size};

/// The bytes that a [`Solver`] needs, routes included, for rules whose
/// [`max_cost`](Rules::max_cost) is at most `max_cost`.
///
/// For costs up to 1, that is 1.02 bytes a cell. For greater ones, a microcontroller takes 2.04 up to 511
/// and 4.07 above, and a desktop takes 4.5, which makes it faster. It grows in steps of 65 bytes.
/// Mind that [`Eight`](crate::rules::Eight) multiplies costs by
/// [`DIAGONAL`](crate::rules::DIAGONAL). A size that the solver refuses needs 0.
pub const fn storage_len(size: Size, max_cost: u32) -> usize {
    storage_len_with_states(size, max_cost, 1)
}

/// As [`storage_len`], for rules with so many [`states`](Rules::states).
///
/// Each state of a cell takes 2.04 bytes if `max_cost` is below 512 divided by the states, rounded up
/// to a power of two, and else 4.07.
pub const fn storage_len_with_states(size: Size, max_cost: u32, states: u16) -> usize {
    let dimensions = Dimensions::new(size, max_cost, states);
    if size.is_valid() { Memory::storage_len(dimensions.bytes_to_lend()) } else { 0 }
}

/// As [`storage_len_with_states`], for rules with [links](crate::rules::Linked) and any costs: 12.2 bytes
/// for each state of a cell, and a little more on a desktop.
pub const fn storage_len_with_links(size: Size, states: u16) -> usize {
    let dimensions = Dimensions::new(size, 0, states).with_links(0);
    if size.is_valid() { Memory::storage_len(dimensions.bytes_to_lend()) } else { 0 }
}

/// The memory for any number of searches, one at a time: each replaces the route, range or field
/// of the last. It holds no map, and each query is given the rules.
///
/// In every query:
///
/// - `from`, `to` and `goals` are each one [`Cell`], or an array or slice of any number.
/// - `limit` is the most that a route may cost, or `None`.
/// - The cost is the same on every target. The route is the same with every queue, and on every
///   desktop or wasm target; a microcontroller may pick another of the same cost.
/// - An end is [`Error::OffMap`] or [`Error::Blocked`] unless it is a free cell, but a blocked goal is
///   passed over if another is free.
/// - Rules beyond the limits get [`Error::BadSize`], [`Error::TooManyMoves`], [`Error::TooManyStates`],
///   [`Error::CostTooGreat`] or [`Error::CostTooGreatForStates`]. A field under rules with states gets [`Error::HasStates`].
/// - A map with more cells than the storage has bytes gets [`Error::StorageTooSmall`]. Other rules
///   that need more than was lent get [`Error::RulesNeedMore`].
/// - A search that comes within a few moves of a total of `u32::MAX` is [`Error::Overflow`].
pub struct Solver<'a> {
    memory: Memory<'a>,
    search: Option<Search>,
}

impl<'a> Solver<'a> {
    /// A solver for any rules that need no more than `size` and `max_cost` do. What `storage` and
    /// `queue` hold does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`].
    pub fn new<const N: usize>(
        size: Size,
        max_cost: u32,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::with_states(size, max_cost, 1, storage, queue)
    }

    /// As [`new`](Self::new), with any number of plain words for a queue.
    #[inline]
    pub fn with_words(
        size: Size,
        max_cost: u32,
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        Self::with_states(size, max_cost, 1, storage, queue)
    }

    /// As [`new`](Self::new), for rules with so many [`states`](Rules::states), and storage of
    /// [`storage_len_with_states`]. `queue` is a [`Queue`] or plain words.
    #[inline]
    pub fn with_states(
        size: Size,
        max_cost: u32,
        states: u16,
        storage: &'a mut [u8],
        queue: &'a mut (impl AsMut<[u32]> + ?Sized),
    ) -> Result<Self, Error> {
        Self::of(Dimensions::new(size, max_cost, states), storage, queue.as_mut())
    }

    /// As [`with_states`](Self::with_states), for rules with [links](crate::rules::Linked), and storage of
    /// [`storage_len_with_links`].
    #[inline]
    pub fn with_links(
        size: Size,
        states: u16,
        storage: &'a mut [u8],
        queue: &'a mut (impl AsMut<[u32]> + ?Sized),
    ) -> Result<Self, Error> {
        Self::of(Dimensions::new(size, 0, states).with_links(0), storage, queue.as_mut())
    }

    #[inline]
    fn of(
        dimensions: Dimensions,
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        dimensions.size.check()?;
        Ok(Self { memory: Memory::new(dimensions.bytes_to_lend(), storage, queue)?, search: None })
    }

    /// The cheapest route from any start to any goal. [`route`](Self::route) then gives its cells.
    #[inline]
    pub fn search(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        limit: Option<u32>,
    ) -> Result<Outcome, Error> {
        let ends = Ends { starts: from.as_ref(), goals: to.as_ref() };
        self.run_whole(rules, &mut ToGoal, ends, limit)?;
        Ok(self.parts()?.0.outcome())
    }

    /// The route that the last search found, with no further search. `None` if it found none, or is
    /// not over.
    #[inline]
    pub fn route(&self) -> Option<Route<'_>> {
        self.search.as_ref()?.route(&self.memory)
    }

    /// Begins a [`search`](Self::search) that [`advance`](Self::advance) carries out in time
    /// slices. This call only marks the ends.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Queue, Size, cheapest, rules::Four};
    /// # const SIZE: Size = Size::new(8, 8);
    /// # let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<16>::new());
    /// # let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
    /// let walls = [[false; 8]; 8];
    /// solver.start(&Four(&walls), Cell::new(0, 0), Cell::new(7, 7), None)?;
    /// while solver.advance(&Four(&walls), 10)?.is_none() {
    ///     // Read the sensors, draw a frame.
    /// }
    /// assert_eq!(solver.route().map(|route| route.len()), Some(14));
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    #[inline]
    pub fn start(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        let ends = Ends { starts: from.as_ref(), goals: to.as_ref() };
        self.begin_sliced(rules, &mut ToGoal, ends, limit)
    }

    /// Does at most `work` steps, and gives the outcome once there is one. Later calls repeat it.
    /// The rules must be those given to [`start`](Self::start), over an unchanged map.
    ///
    /// A step expands one cell or a square of 64, takes the route one move back, looks through 64 bytes
    /// of the storage or goes through the queue once. A `work` of 0 counts as 1. The last slice also
    /// checks each move of the route against the rules.
    ///
    /// # Errors
    ///
    /// Also [`Error::NoSearch`] unless the last search began with `start`, and has had no error.
    /// [`Error::BrokenRules`] if the route that it finds is blocked, or has another cost, after an edit
    /// between slices. It cannot see every edit of a map that is lent, so start again after one.
    #[inline]
    pub fn advance(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
    ) -> Result<Option<Outcome>, Error> {
        self.advance_route(rules, &mut ToGoal, work)
    }

    /// Calls `visit` once for each cell within `limit` of a start, with its least cost: a unit's
    /// range. [`route_to`](Self::route_to) then gives the way to any of them.
    ///
    /// Cheaper cells come first, and equally cheap ones in no fixed order.
    #[inline]
    pub fn range(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        limit: Option<u32>,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        let visitor: InOrder = Callback(&mut visit);
        self.run_whole(rules, &mut Range(visitor), Ends::without_goals(from.as_ref()), limit)
    }

    /// The cheapest route to a cell of the last [`range`](Self::range), with no further search.
    /// `None` if the cell is not in it.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`], or [`Error::NoSearch`] unless the last search was a finished range.
    pub fn route_to(&mut self, cell: Cell) -> Result<Option<Route<'_>>, Error> {
        let (search, memory) = self.parts()?;
        search.pick_route(memory, cell, 0)?;
        Ok(self.route())
    }

    /// Makes a flow field: searches from the goals, against the moves, so that any number of units can then ask for
    /// their [`next_move`](Self::next_move).
    ///
    /// It calls `visit` as [`range`](Self::range) does, with the cost from each cell to a goal.
    #[inline]
    pub fn field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        goals: impl AsRef<[Cell]>,
        limit: Option<u32>,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        let visitor: InOrder = Callback(&mut visit);
        self.run_whole(rules, &mut Field(visitor), Ends::without_goals(goals.as_ref()), limit)
    }

    /// The next cell on a cheapest route from `cell` to a goal of the last [`field`](Self::field).
    /// `None` on a goal, and where no goal is within the limit.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`], or [`Error::NoSearch`] unless the last search was a finished field.
    pub fn next_move(&self, cell: Cell) -> Result<Option<Cell>, Error> {
        self.search.as_ref().ok_or(Error::NoSearch)?.next_move(&self.memory, cell)
    }

    /// Begins a [`field`](Self::field) that [`spread`](Self::spread) carries out in time slices.
    pub fn start_field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        goals: impl AsRef<[Cell]>,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        let visitor: InOrder = Callback(&mut |_, _| {});
        self.begin_sliced(rules, &mut Field(visitor), Ends::without_goals(goals.as_ref()), limit)
    }

    /// As [`advance`](Self::advance), for a field. True once that is finished.
    pub fn spread(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<bool, Error> {
        let visitor: InOrder = Callback(&mut visit);
        self.run_slice(rules, &mut Field(visitor), work)
    }

    /// Checks a query and marks its ends. The driver that it returns carries it out.
    #[inline(always)]
    fn begin<R: Rules + ?Sized, M: Mode>(
        &mut self,
        rules: &R,
        mode: &mut M,
        ends: Ends<'_>,
        limit: Option<u32>,
    ) -> Result<Driver<R, M>, Error> {
        let dimensions = Dimensions::of(rules);
        self.search = None;
        Query::check::<M>(rules, dimensions, &self.memory, ends)?;
        let driver: Driver<R, M> =
            engine::choose::<M, _>(rules, dimensions, &self.memory, ends.are_one_to_one(rules));
        (driver.begin)(&mut self.search, rules, mode, &mut self.memory, (dimensions, ends, limit))?;
        if M::HAS_GOAL && rules::is_cut_off(rules, ends.starts, ends.goals) {
            self.parts()?.0.give_up();
        }
        Ok(driver)
    }

    /// Carries out a query that has begun, with no pause.
    #[inline(always)]
    fn finish<R: Rules + ?Sized, M: Mode>(
        &mut self,
        driver: Driver<R, M>,
        rules: &R,
        mode: &mut M,
    ) -> Result<(), Error> {
        let (search, memory) = self.parts()?;
        while !(driver.advance)(search, rules, mode, memory, u32::MAX)? {}
        Ok(())
    }

    #[inline(always)]
    fn run_whole<M: Mode>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        ends: Ends<'_>,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        let driver = self.begin(rules, mode, ends, limit)?;
        self.finish(driver, rules, mode)
    }

    #[inline(always)]
    fn begin_sliced<M: Mode>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        ends: Ends<'_>,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        self.begin(rules, mode, ends, limit)?;
        self.parts()?.0.is_sliced = true;
        Ok(())
    }

    /// Says whether the query is over.
    #[inline(always)]
    fn run_slice<R: Rules + ?Sized, M: Mode>(
        &mut self,
        rules: &R,
        mode: &mut M,
        work: u32,
    ) -> Result<bool, Error> {
        let ((search, memory), dimensions) = (self.parts()?, Dimensions::of(rules));
        let is_one_to_one = search.resume(M::KIND)?;
        let driver: Driver<R, M> = engine::choose::<M, _>(rules, dimensions, memory, is_one_to_one);
        (driver.advance)(search, rules, mode, memory, work.max(1))
    }

    /// One time slice of a query for a route.
    #[inline]
    fn advance_route<M: Mode>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        work: u32,
    ) -> Result<Option<Outcome>, Error> {
        if !self.run_slice(rules, mode, work)? {
            return Ok(None);
        }
        let (search, memory) = self.parts()?;
        search.check_route(rules, memory)?;
        Ok(Some(search.outcome()))
    }

    #[inline]
    fn parts(&mut self) -> Result<(&mut Search, &mut Memory<'a>), Error> {
        Ok((self.search.as_mut().ok_or(Error::NoSearch)?, &mut self.memory))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
