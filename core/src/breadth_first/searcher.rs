//! The queries that jump and climb share, on top of either one's flood.

use core::fmt;

use crate::error::borrow;
use crate::miss::NeverMisses;
use crate::{Cell, Distance, Error, Progress, Query, Size};

/// A [`jump::Solver`](crate::jump::Solver) or a [`climb::Solver`](crate::climb::Solver), with the
/// queries that both answer. Name it to write code for either:
///
/// ```
/// use gridhop_core::{Engine, Query, Searcher};
///
/// fn is_near(solver: &mut Searcher<impl Engine>, query: Query) -> bool {
///     matches!(solver.distance(query), Ok(Some(..10)))
/// }
/// ```
///
/// Every search returns [`Error::OffMap`] or [`Error::Blocked`] for an end that cannot be entered.
pub struct Searcher<E> {
    pub(crate) engine: E,
    /// The goal of the search that `advance` continues.
    sliced_goal: Option<Cell>,
}

/// The search inside a [`Searcher`]. Only this crate implements it.
#[expect(private_bounds, reason = "this seals the trait and hides its methods")]
pub trait Engine: Queries {}

/// Every query that these methods get has been checked.
pub(crate) trait Queries {
    fn size(&self) -> Size;

    /// For a cell on the map.
    fn can_enter(&self, cell: Cell) -> bool;

    fn check_map(&self) -> Result<(), Error> {
        Ok(())
    }

    fn check_budget(_budget: u32) -> Result<(), Error> {
        Ok(())
    }

    fn distance(&mut self, query: Query) -> Option<u32>;

    fn begin(&mut self, from: Cell, budget: u32);

    /// Goes on until it has a result, or for `levels` more moves.
    fn run(&mut self, goal: Cell, levels: u32) -> Progress;

    /// Goes on to the end, and tells `visit` of each new cell and the moves to it.
    fn run_out(&mut self, visit: impl FnMut(Cell, u32));
}

impl<E: Engine> Searcher<E> {
    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.engine.size()
    }

    /// The fewest moves, or `None` if the goal cannot be reached. A start that is the goal takes
    /// 0 moves, even with no budget.
    pub fn distance(&mut self, query: Query) -> Result<Option<u32>, Error> {
        Ok(self.prepare(query)?.distance(query))
    }

    /// Begins a search that [`advance`](Self::advance) carries out in time slices.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Progress, Query, Queue, Size, jump};
    /// # const SIZE: Size = Size::new(8, 8);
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
        self.prepare(query)?.begin(query.from, query.budget);
        self.sliced_goal = Some(query.to);
        Ok(())
    }

    /// Searches one move further. Once there is a result, each call repeats it.
    ///
    /// The result is a distance only. A later `route` repeats the whole search, and not in slices.
    ///
    /// # Errors
    ///
    /// [`Error::NoSearch`] before [`start`](Self::start), or after another search or a change to
    /// the map. [`Error::MapResized`] if climb's map has changed its size by itself.
    pub fn advance(&mut self) -> Result<Progress, Error> {
        let goal = self.sliced_goal.ok_or(Error::NoSearch)?;
        self.engine.check_map()?;
        Ok(self.engine.run(goal, 1))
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
        let engine = self.prepare(Query { from, to: from, budget })?;
        engine.begin(from, budget);
        visit(from, 0);
        engine.run_out(visit);
        Ok(())
    }

    /// Writes the fewest moves to each cell into `table`, row by row, or [`UNREACHED`].
    /// [`distances_as`](Self::distances_as) takes a smaller table.
    ///
    /// # Errors
    ///
    /// Also [`Error::StorageTooSmall`] if `table` is shorter than [`Size::area`].
    ///
    /// [`UNREACHED`]: crate::UNREACHED
    pub fn distances(&mut self, from: Cell, budget: u32, table: &mut [u32]) -> Result<(), Error> {
        self.distances_as(from, budget, table)
    }

    /// As [`distances`](Self::distances), in a byte or two per cell. A cell that cannot be reached
    /// gets the type's `MAX`.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Queue, Size, jump};
    /// # const SIZE: Size = Size::new(2, 2);
    /// # let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::<16>::new());
    /// let mut solver = jump::Solver::from_map(&[[0, 1], [0, 0]], &mut storage, &mut queue)?;
    /// let mut table = [0_u8; 4];
    /// solver.distances_as(Cell::new(0, 0), 0, &mut table)?;
    /// assert_eq!(table, [0, u8::MAX, 1, 2]);
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also [`Error::DistanceTooGreat`] if a cell is `MAX` moves away or more. Such cells then hold
    /// `MAX`, and the rest of the table is right.
    pub fn distances_as<T: Distance>(
        &mut self,
        from: Cell,
        budget: u32,
        table: &mut [T],
    ) -> Result<(), Error> {
        let size = self.size();
        let table = borrow(table, size.area())?;
        table.fill(T::MAX);
        let mut furthest = 0;
        self.reach(from, budget, |cell, moves| {
            furthest = moves;
            if let Some(slot) = table.get_mut(size.index(cell)).never_misses() {
                *slot = moves.try_into().unwrap_or(T::MAX);
            }
        })?;
        let limit = T::MAX.into() - 1;
        if furthest > limit { Err(Error::DistanceTooGreat { limit }) } else { Ok(()) }
    }

    /// The reachable cell nearest to the goal, which here need not be one that can be entered.
    ///
    /// Nearness is rows plus columns apart. Ties go to fewer moves, then to the first row by row.
    pub fn nearest(&mut self, query: Query) -> Result<Cell, Error> {
        self.interrupt().size().check_contains(query.to)?;
        let mut best = (u32::MAX, u32::MAX, query.from);
        self.reach(query.from, query.budget, |cell, moves| {
            best = best.min((cell.steps_to(query.to), moves, cell));
        })?;
        Ok(best.2)
    }

    pub(crate) fn with(engine: E) -> Self {
        Self { engine, sliced_goal: None }
    }

    /// Ends any sliced search.
    pub(crate) fn interrupt(&mut self) -> &mut E {
        self.sliced_goal = None;
        &mut self.engine
    }

    /// Ends any sliced search, and checks `query`.
    pub(crate) fn prepare(&mut self, query: Query) -> Result<&mut E, Error> {
        let engine = self.interrupt();
        engine.check_map()?;
        for cell in [query.from, query.to] {
            engine.size().check_contains(cell)?;
            if !engine.can_enter(cell) {
                return Err(Error::Blocked { cell });
            }
        }
        E::check_budget(query.budget)?;
        Ok(engine)
    }
}

impl<E: fmt::Debug> fmt::Debug for Searcher<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.engine.fmt(f)
    }
}
