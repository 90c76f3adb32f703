//! The searches, on memory that they size and keep themselves.

use alloc::vec::Vec;
use core::fmt;
use core::task::Poll;

use super::cells::{ToCell, ToCells};
use super::results::{FlowField, Path, Reachable};
use super::solvers::{Cheapest, Fewest};
use crate::cheapest::{self, Needs};
use crate::rules::{self, Rules};
use crate::{Cell, Error, fewest};

/// How many cells' moves one step of a time slice copies into a flow field.
const CELLS_PER_STEP: usize = 8;

/// [`cheapest`] and [`fewest`] under any [`Rules`], with no memory to size or lend. Its buffers grow when a
/// larger query comes, and are otherwise reused. Keep one for each thread.
///
/// Starts and goals are each a [`Cell`] or a tuple `(row, col)`, or any number of those. `None` means that
/// there is no route. An end that is off the map or a wall is an error, as the [`cheapest::Solver`] lists
/// them, and so is a lack of memory. See [`Grid`](crate::Grid) for an example.
#[derive(Default)]
pub struct Pathfinder {
    cheapest: Cheapest,
    fewest: Fewest,
    /// The flow field that is being made in time slices.
    field: Option<FlowField>,
    /// The map's count of edits when the last search began. `None` if one in time slices was refused.
    edits: Option<u32>,
}

impl Pathfinder {
    /// It takes no memory until its first query.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest route from any start to any goal.
    pub fn route(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        to: impl ToCells,
    ) -> Result<Option<Path>, Error> {
        self.route_within(rules, from, to, None)
    }

    /// As [`route`](Self::route), but `None` too if that costs more than `limit`. It explores no further.
    pub fn route_within(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        to: impl ToCells,
        limit: impl Into<Option<u32>>,
    ) -> Result<Option<Path>, Error> {
        let (from, to, limit) = (from.to_cells()?, to.to_cells()?, limit.into());
        self.with_solver(rules, |solver| {
            let outcome = solver.search(rules, &from, &to, limit)?;
            Ok(Path::of_last_search(solver, outcome.found()))
        })
    }

    /// The route for a click: to the goal, or if that is a wall or cut off, to the
    /// [nearest](cheapest::Solver::nearest) cell that can be reached. It is `None` only with no start.
    pub fn nearest(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        to: impl ToCell,
    ) -> Result<Option<Path>, Error> {
        let (from, to) = (from.to_cells()?, to.to_cell()?);
        self.with_solver(rules, |solver| {
            let found = solver.nearest(rules, &from, to, None)?;
            Ok(Path::of_last_search(solver, found))
        })
    }

    /// The cheapest route to any cell that `is_goal`, as [`cheapest::Solver::find`] finds it.
    pub fn find(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        limit: impl Into<Option<u32>>,
        is_goal: impl FnMut(Cell) -> bool,
    ) -> Result<Option<Path>, Error> {
        let (from, limit) = (from.to_cells()?, limit.into());
        self.with_solver(rules, |solver| {
            let outcome = solver.find(rules, &from, limit, is_goal)?;
            Ok(Path::of_last_search(solver, outcome.found()))
        })
    }

    /// Begins a [`route`](Self::route) that [`advance`](Self::advance) carries out in time slices. Any other
    /// search by cost ends it.
    pub fn start(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        to: impl ToCells,
    ) -> Result<(), Error> {
        self.edits = None;
        let (from, to) = (from.to_cells()?, to.to_cells()?);
        self.with_solver(rules, |solver| solver.start(rules, &from, &to, None))
    }

    /// Does at most `work` [steps](cheapest::Solver::advance), under the same rules over an unchanged map.
    /// After any edit of a [`Grid`](crate::Grid) it is [`Error::BrokenRules`], and the search must start again.
    pub fn advance(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
    ) -> Result<Poll<Option<Path>>, Error> {
        self.check_unedited(rules)?;
        self.cheapest.last()?.with_dependent_mut(|_, solver| {
            Ok(match solver.advance(rules, work)? {
                Some(outcome) => Poll::Ready(Path::of_last_search(solver, outcome.found())),
                None => Poll::Pending,
            })
        })
    }

    /// Each cell that costs at most `limit` to reach: a unit's range.
    pub fn range(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        limit: impl Into<Option<u32>>,
    ) -> Result<Reachable, Error> {
        let (from, limit, mut cells) = (from.to_cells()?, limit.into(), Vec::new());
        let visit = |cell, cost| cells.push((cell, cost));
        self.with_solver(rules, |solver| solver.range(rules, &from, limit, visit))?;
        Ok(Reachable::new(cells))
    }

    /// The way to the nearest goal, from each cell where that costs at most `limit`.
    pub fn flow_field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        goals: impl ToCells,
        limit: impl Into<Option<u32>>,
    ) -> Result<FlowField, Error> {
        let (goals, limit, mut field) =
            (goals.to_cells()?, limit.into(), FlowField::blank(rules.size())?);
        self.with_solver(rules, |solver| {
            field
                .costs
                .with_dependent_mut(|_, table| solver.field_costs(rules, &goals, limit, table))?;
            field.copy_moves(solver, usize::MAX)
        })?;
        Ok(field)
    }

    /// A flow field in which each cell that has a `price` is a goal, and ending there costs that much. To
    /// flee, price each cell the lower the further it is from the danger.
    pub fn priced_flow_field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut price: impl FnMut(Cell) -> Option<u32>,
    ) -> Result<FlowField, Error> {
        let (size, mut field) = (rules.size(), FlowField::blank(rules.size())?);
        self.with_solver(rules, |solver| {
            field.costs.with_dependent_mut(|_, table| {
                size.cells(0..size.area())
                    .try_for_each(|(_, cell)| table.set(cell, price(cell)))?;
                solver.relax(rules, None, table)
            })?;
            field.copy_moves(solver, usize::MAX)
        })?;
        Ok(field)
    }

    /// Begins a [`flow_field`](Self::flow_field) that [`advance_flow_field`](Self::advance_flow_field)
    /// carries out in time slices. Any other search by cost ends it.
    pub fn start_flow_field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        goals: impl ToCells,
        limit: impl Into<Option<u32>>,
    ) -> Result<(), Error> {
        self.edits = None;
        let (goals, limit) = (goals.to_cells()?, limit.into());
        self.with_solver(rules, |solver| solver.start_field(rules, &goals, limit))?;
        self.field = Some(FlowField::blank(rules.size())?);
        Ok(())
    }

    /// As [`advance`](Self::advance). Once it has given the field, it is [`Error::NoSearch`].
    pub fn advance_flow_field(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
    ) -> Result<Poll<FlowField>, Error> {
        self.check_unedited(rules)?;
        let (mut field, mut written) = (self.field.take().ok_or(Error::NoSearch)?, Ok(()));
        let is_over = self.cheapest.last()?.with_dependent_mut(|_, solver| {
            let has_costs = field.costs.with_dependent_mut(|_, table| {
                solver
                    .spread(rules, work, |cell, cost| written = written.and(table.set(cell, cost)))
            })?;
            let cells = CELLS_PER_STEP.saturating_mul(work.max(1) as usize);
            Ok(has_costs && field.copy_moves(solver, cells)?)
        })?;
        written?;
        if is_over {
            return Ok(Poll::Ready(field));
        }
        self.field = Some(field);
        Ok(Poll::Pending)
    }

    fn check_unedited(&self, rules: &(impl Rules + ?Sized)) -> Result<(), Error> {
        let is_unedited = self.edits.ok_or(Error::NoSearch)? == rules.edits();
        is_unedited.then_some(()).ok_or(Error::BrokenRules)
    }

    /// The route of [`fewest`] moves that costs at most `budget`.
    pub fn fewest_moves(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl ToCells,
        to: impl ToCells,
        budget: u32,
    ) -> Result<Option<Path>, Error> {
        let (from, to) = (from.to_cells()?, to.to_cells()?);
        self.with_fewest_solver(rules, |solver, scratch| {
            // It checks the ends, which must come before the regions are asked about them.
            solver.start(rules, &from, &to, budget, None)?;
            if rules::is_cut_off(rules, &from, &to) {
                return Ok(None);
            }
            let found = solver.search(rules, &from, &to, budget, None)?.found();
            Ok(found
                .zip(solver.route(rules, scratch)?)
                .map(|(found, route)| Path::new(found, route)))
        })
    }

    /// Lends a solver with room for `rules`, for any call that is not offered here. It still holds the last
    /// search, unless it had to grow.
    pub fn with_solver<T, E: From<Error>>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        call: impl FnOnce(&mut cheapest::Solver<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.field = None;
        let solver = self.cheapest.grown_to(Needs::of(rules)?)?;
        self.edits = Some(rules.edits());
        solver.with_dependent_mut(|_, solver| call(solver))
    }

    /// The same for the time slices and the ranges of [`fewest`], with the scratch for its routes.
    pub fn with_fewest_solver<T, E: From<Error>>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        call: impl FnOnce(&mut fewest::Solver<'_>, &mut [u8]) -> Result<T, E>,
    ) -> Result<T, E> {
        let (solver, scratch) = self.fewest.grown_to(rules.size())?;
        solver.with_dependent_mut(|_, solver| call(solver, scratch))
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder").finish_non_exhaustive()
    }
}
