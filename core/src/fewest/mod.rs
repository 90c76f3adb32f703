//! The fewest moves whose total cost is within a budget, under any [`Rules`]. Among such routes it
//! finds one of least cost.
//!
//! ```
//! use gridhop_core::rules::{Breakable, Four};
//! use gridhop_core::{Cell, Queue, Size, fewest};
//!
//! const SIZE: Size = Size::new(2, 3);
//! let mut storage = [0; fewest::storage_len(SIZE)];
//! let mut queue = Queue::<16>::new();
//! let mut solver = fewest::Solver::new(SIZE, &mut storage, &mut queue)?;
//!
//! let walls: [[u8; 3]; 2] = [[0, 1, 0],
//!                            [0, 0, 0]];
//! let (rules, from, to) = (Four(Breakable(&walls)), Cell::new(0, 0), Cell::new(0, 2));
//! let moves = |outcome: gridhop_core::Outcome| outcome.found().map(|found| found.moves);
//! assert_eq!(moves(solver.search(&rules, from, to, 0, None)?), Some(4));
//! assert_eq!(moves(solver.search(&rules, from, to, 1, None)?), Some(2));
//!
//! let mut scratch = [0; fewest::scratch_len(SIZE)];
//! let route = solver.route(&rules, &mut scratch)?.expect("there is a route");
//! assert!(route.eq([Cell::new(0, 1), Cell::new(0, 2)]));
//! # Ok::<(), gridhop_core::Error>(())
//! ```

mod arrivals;
mod astar;
mod flood;
mod heuristic;
mod route;
mod sweep;

use core::fmt;

use self::astar::{AStar, Solution, Stop};
use self::flood::{BestGoal, Flood, Target, ignore};
use self::heuristic::Heuristic;
pub use self::route::Route;
use crate::breadth_first::halving::Segment;
use crate::error::borrow;
pub use crate::limits::MAX_BUDGET;
use crate::queue::Ring;
use crate::rules::{self, Rules, Structure};
use crate::storage::dirty_blocks::DirtyBlocks;
use crate::{Cell, Error, Found, Outcome, Queue, Size};

/// The bytes that a [`Solver`] needs for a grid, whatever the budget: 2.04 a cell, in steps of 65
/// bytes. A size that the solver refuses needs 0.
pub const fn storage_len(size: Size) -> usize {
    if size.is_valid() { DirtyBlocks::storage_len(2 * size.area()) } else { 0 }
}

/// The further bytes that [`Solver::route`] needs: 1.04 a cell, in steps of 33 bytes.
pub const fn scratch_len(size: Size) -> usize {
    if size.is_valid() { route::scratch_len(size) } else { 0 }
}

#[derive(Clone, Copy)]
enum Phase {
    /// There was no search, or it was a range, or it ended in an error.
    Idle,
    /// From one start to one goal, while the queue has room.
    AStar(AStar),
    Flooding,
    /// Back from the goal that was found, to learn which start leads there.
    FindingStart(Found),
    /// With its solution, if A* found the route.
    Done(Outcome, Option<Solution>),
}

/// The memory for any number of searches, one at a time: each replaces the result of the last. It
/// holds no map, and each query is given the rules.
///
/// In every query:
///
/// - `from` and `to` are each one [`Cell`], or an array or slice of any number.
/// - `budget` is the most that a route may cost. Above [`MAX_BUDGET`] it is
///   [`Error::BudgetTooGreat`].
/// - `limit` is the most moves that a route may have, or `None`.
/// - The result is the same with every queue. Which of the best routes is given may depend on the
///   queue's length, but not on the target.
/// - An end is [`Error::OffMap`] or [`Error::Blocked`] unless it is a free cell, but a blocked goal
///   is passed over if another is free.
/// - Rules beyond the limits get [`Error::BadSize`], [`Error::TooManyMoves`],
///   [`Error::HasStates`] or [`Error::HasLinks`], and a map with more cells than the solver has room for gets
///   [`Error::StorageTooSmall`].
pub struct Solver<'a> {
    flood: Flood<'a>,
    phase: Phase,
    /// Whether the last search began with `start`, so that `advance` may continue it.
    is_sliced: bool,
    /// The start, if there is just one.
    start: Option<Cell>,
    budget: u8,
    limit: u32,
}

impl<'a> Solver<'a> {
    /// A solver for maps with as many cells as `size` has. What `storage` and `queue` hold does not
    /// matter.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] below [`storage_len`].
    pub fn new<const N: usize>(
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut Queue<N>,
    ) -> Result<Self, Error> {
        Self::with_words(size, storage, queue.as_mut())
    }

    /// As [`new`](Self::new), with one or more plain words for a queue.
    #[inline]
    pub fn with_words(
        size: Size,
        storage: &'a mut [u8],
        queue: &'a mut [u32],
    ) -> Result<Self, Error> {
        size.check()?;
        let too_small = Error::StorageTooSmall { needed: storage_len(size), given: storage.len() };
        let mut blocks = DirtyBlocks::take(2 * size.area(), &mut { storage }).ok_or(too_small)?;
        blocks.wipe();
        let flood = Flood::new(size, blocks, Ring::new(queue)?);
        Ok(Self { flood, phase: Phase::Idle, is_sliced: false, start: None, budget: 0, limit: 0 })
    }

    /// The fewest moves from any start to any goal. [`route`](Self::route) then gives the cells.
    ///
    /// A goal that the budget does not reach is [`Outcome::Unreachable`].
    pub fn search(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        budget: u32,
        limit: Option<u32>,
    ) -> Result<Outcome, Error> {
        self.start(rules, from, to, budget, limit)?;
        loop {
            if let Some(outcome) = self.advance(rules, u32::MAX)? {
                self.is_sliced = false;
                return Ok(outcome);
            }
        }
    }

    /// The route that the last search found, under the same rules. `None` if it found none, or is
    /// not over. It is ready at once if the search had one start, one goal and room in the
    /// [`Queue`]. Otherwise taking it searches again, which cannot be sliced.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] if `scratch` is shorter than [`scratch_len`]. What it holds does
    /// not matter. [`Error::BrokenRules`] if the map was edited after the search began, so that
    /// what it found no longer holds.
    pub fn route<'s, R: Rules + ?Sized>(
        &'s mut self,
        rules: &'s R,
        scratch: &'s mut [u8],
    ) -> Result<Option<Route<'s, 'a, R>>, Error> {
        let Phase::Done(Outcome::Found(found), solution) = self.phase else { return Ok(None) };
        self.check_size(rules)?;
        let scratch = borrow(scratch, scratch_len(self.flood.size))?;
        Route::new(&mut self.flood, rules, scratch, found, solution)
            .map(Some)
            .ok_or(Error::BrokenRules)
    }

    /// Begins a [`search`](Self::search) that [`advance`](Self::advance) carries out in time
    /// slices. This call only marks the ends.
    pub fn start(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        budget: u32,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        let (starts, goals) = (from.as_ref(), to.as_ref());
        self.begin(rules, starts, goals, budget, limit)?;
        self.phase = if let (&[from], &[to]) = (starts, goals) {
            let query = Segment { from, to, moves: self.limit, budget: self.budget };
            Phase::AStar(AStar::new(query, rules, self.flood.memory()))
        } else {
            self.flood.restart(None);
            for &goal in goals.iter().filter(|&&goal| !rules.is_blocked(goal)) {
                self.flood.add_goal(goal);
            }
            self.add_starts(starts, ignore);
            Phase::Flooding
        };
        self.is_sliced = true;
        Ok(())
    }

    /// Does at most `work` steps, and gives the outcome once there is one. Later calls repeat it.
    /// The rules must be those given to [`start`](Self::start), over an unchanged map.
    ///
    /// A step expands one cell, looks through 64 bytes of the storage, or goes once through the queue
    /// or along a row. A `work` of 0 counts as 1.
    ///
    /// # Errors
    ///
    /// Also [`Error::NoSearch`] unless the last search began with `start`, and has had no error.
    pub fn advance(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
    ) -> Result<Option<Outcome>, Error> {
        if !self.is_sliced {
            return Err(Error::NoSearch);
        }
        let work = &mut work.max(1);
        while *work > 0 {
            let phase = self.phase;
            if let Phase::Idle = phase {
                return Err(Error::NoSearch);
            } else if let Phase::Done(..) = phase {
                break;
            }
            // An error, or a panic in the caller's code, leaves it so.
            self.phase = Phase::Idle;
            self.check_size(rules)?;
            self.phase = match phase {
                Phase::AStar(astar) => self.run_astar(rules, astar, work),
                Phase::FindingStart(found) => self.find_start(rules, found, work)?,
                _ => self.find_goal(rules, work),
            };
        }
        Ok(if let Phase::Done(outcome, _) = self.phase { Some(outcome) } else { None })
    }

    /// Calls `visit` once for each cell within `limit` moves of a start, with the fewest moves to
    /// it.
    ///
    /// Nearer cells come first, and equally near ones in no fixed order.
    pub fn range(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        budget: u32,
        limit: Option<u32>,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        self.begin(rules, from.as_ref(), &[], budget, limit)?;
        self.flood.restart(None);
        self.add_starts(from.as_ref(), &mut visit);
        while !self.flood.run::<false>(rules, self.limit, &mut { u32::MAX }, &mut visit) {}
        Ok(())
    }

    fn begin(
        &mut self,
        rules: &(impl Rules + ?Sized),
        starts: &[Cell],
        goals: &[Cell],
        budget: u32,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        self.phase = Phase::Idle;
        let size = rules.size();
        rules::check(rules, size, starts, goals)?;
        if rules.states() != 1 {
            return Err(Error::HasStates);
        } else if rules.links().is_some() {
            return Err(Error::HasLinks);
        } else if budget > MAX_BUDGET {
            return Err(Error::BudgetTooGreat);
        } else if starts.iter().any(|&start| lacks_costs(rules, size, start)) {
            return Err(Error::BrokenRules);
        }
        if 2 * size.area() > self.flood.blocks.bytes.len() {
            let given = DirtyBlocks::storage_len(self.flood.blocks.bytes.len());
            return Err(Error::StorageTooSmall { needed: storage_len(size), given });
        }
        self.start = if let [start] = *starts { Some(start) } else { None };
        (self.flood.size, self.budget, self.limit) =
            (size, budget as u8, limit.unwrap_or(u32::MAX));
        Ok(())
    }

    fn add_starts(&mut self, starts: &[Cell], mut visit: impl FnMut(Cell, u32)) {
        for &start in starts {
            if self.flood.add_start(start, self.budget) {
                visit(start, 0);
            }
        }
    }

    fn check_size(&self, rules: &(impl Rules + ?Sized)) -> Result<(), Error> {
        if rules.size() == self.flood.size { Ok(()) } else { Err(Error::BrokenRules) }
    }

    fn run_astar(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut astar: AStar,
        work: &mut u32,
    ) -> Phase {
        let Segment { from, to, .. } = astar.query;
        match astar.run(rules, self.flood.memory(), work) {
            Stop::Paused => Phase::AStar(astar),
            Stop::Found(solution) => {
                let found = Found { from, to, cost: solution.cost.into(), moves: solution.moves };
                Phase::Done(Outcome::Found(found), Some(solution))
            }
            Stop::Unreachable => Phase::Done(Outcome::Unreachable, None),
            // Past the limit too the flood decides, so that every queue tells `OverLimit` from
            // `Unreachable` alike.
            Stop::GaveUp { f_min } => {
                // Many routes have just h moves, and a flood that prunes all others finds those soonest.
                // Under four-way rules, the sweep has ruled them out.
                let heuristic = Heuristic::of(rules.moves());
                let moves = heuristic.fewest_moves(from, to);
                let may_be_direct =
                    f_min == moves && moves < self.limit && !rules::are_steps(rules);
                let target = may_be_direct.then_some(Target { cell: to, moves, heuristic });
                self.flood.restart_between(from, to, self.budget, target);
                Phase::Flooding
            }
        }
    }

    fn find_goal(&mut self, rules: &(impl Rules + ?Sized), work: &mut u32) -> Phase {
        let target = self.flood.target;
        let last_move = target.map_or(self.limit, |target| target.moves);
        if !self.flood.run::<false>(rules, last_move, work, ignore) {
            return Phase::Flooding;
        }
        if let Some(BestGoal { goal, left }) = self.flood.best_goal {
            let (cost, moves) = (self.budget - left, self.flood.moves);
            let found =
                Found { from: self.start.unwrap_or(goal), to: goal, cost: cost.into(), moves };
            if self.start.is_some() {
                return Phase::Done(Outcome::Found(found), None);
            }
            self.flood.swap_ends();
            self.flood.add_start(goal, cost);
            return Phase::FindingStart(found);
        }
        match (target, self.start) {
            (Some(target), Some(start)) if self.flood.has_pruned || !self.flood.is_exhausted() => {
                self.flood.restart_between(start, target.cell, self.budget, None);
                Phase::Flooding
            }
            _ if self.flood.is_exhausted() => Phase::Done(Outcome::Unreachable, None),
            _ => Phase::Done(Outcome::OverLimit, None),
        }
    }

    fn find_start(
        &mut self,
        rules: &(impl Rules + ?Sized),
        found: Found,
        work: &mut u32,
    ) -> Result<Phase, Error> {
        if !self.flood.run::<true>(rules, found.moves, work, ignore) {
            return Ok(Phase::FindingStart(found));
        }
        let from = self.flood.best_goal.ok_or(Error::BrokenRules)?.goal;
        Ok(Phase::Done(Outcome::Found(Found { from, ..found }), None))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// Whether the rules have left [`Rules::cost`] out, so that every move would seem to be over the budget.
#[inline]
fn lacks_costs(rules: &(impl Rules + ?Sized), size: Size, start: Cell) -> bool {
    let neighbours = rules.moves().iter().map(|&offset| rules::across(start, offset, false));
    let mut costs = neighbours.filter(|&to| size.contains(to)).map(|to| rules.cost(start, to));
    matches!(rules.structure(), Structure::Any) && costs.any(|cost| cost == Some(u32::MAX))
}
