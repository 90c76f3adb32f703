//! Flow fields and distance fields: searches from the goals, against the moves.

use gridhop_core::Cell;
use gridhop_core::cheapest::{Downhill, Solver};
use gridhop_core::rules::Rules;

use super::costs::{CostTable, Visit, with_table};
use super::handle::gridhop_cheapest;
use super::rules_types::{Fastest, Layered};
use crate::cell::{self, gridhop_cell};
use crate::dispatch::{Operation, RulesType};
use crate::pointers;
use crate::results::{self, limit_of};
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};
use crate::table::gridhop_table;

/// The calls for a flow field.
enum Field<'a> {
    Start { goals: &'a [Cell], limit: u32 },
    Spread { work: u32, visit: Visit<'a>, is_over: &'a mut bool },
}

impl Operation for (&mut Solver<'_>, Field<'_>) {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        match &mut self.1 {
            Field::Start { goals, limit } => self.0.start_field(rules, *goals, limit_of(*limit))?,
            Field::Spread { work, visit, is_over } => {
                **is_over = self.0.spread(rules, *work, &mut **visit)?;
            }
        }
        Ok(())
    }
}

/// The calls for relaxing a table, whose cells are starts with costs of their own.
enum Relax<'a> {
    Start { limit: u32 },
    Advance { work: u32, costs: CostTable<'a> },
}

impl Operation for (&mut Solver<'_>, Relax<'_>) {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        match &mut self.1 {
            Relax::Start { limit } => Ok(self.0.start_relax(rules, limit_of(*limit))?),
            Relax::Advance { work, costs } => {
                over_if(with_table!(costs, |table| self.0.advance_relax(rules, *work, table))?)
            }
        }
    }
}

impl gridhop_cheapest {
    #[inline(never)]
    fn field(&mut self, operation: Field<'_>) -> Result {
        Fastest::run(&self.setup, (&mut self.solver, operation))
    }

    /// The core has only one engine for this, so knowing the rules' structure would gain nothing.
    #[inline(never)]
    fn relax(&mut self, operation: Relax<'_>) -> Result {
        Layered::run(&self.setup, (&mut self.solver, operation))
    }

    /// # Safety
    ///
    /// As in [`pointers`].
    unsafe fn table<'a>(&self, costs: *const gridhop_table) -> Result<CostTable<'a>> {
        // SAFETY: the caller's promise.
        unsafe { CostTable::new(costs, self.setup.rules.size()) }
    }
}

fn over_if(is_over: bool) -> Result {
    if is_over { Ok(()) } else { Err(GRIDHOP_SEARCHING) }
}

/// Finds the way to the nearest of the `goals` from each cell within `limit`, for any number of units
/// to follow. It replaces what `costs` holds with the cost of each way, unless that is null.
///
/// Fields are not for a solver with turns or states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_field(
    solver: *mut gridhop_cheapest,
    goals: *const gridhop_cell,
    goals_len: usize,
    limit: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_cheapest_start_field(solver, goals, goals_len, limit, costs) {
            GRIDHOP_OK => {
                results::finish(|| gridhop_cheapest_advance_field(solver, u32::MAX, costs))
            }
            error => error,
        }
    }
}

/// Begins a field that `gridhop_cheapest_advance_field` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_start_field(
    solver: *mut gridhop_cheapest,
    goals: *const gridhop_cell,
    goals_len: usize,
    limit: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, goals) = (pointers::one_mut(solver)?, cell::cells(goals, goals_len)?);
        let costs = (!costs.is_null()).then(|| solver.table(costs)).transpose()?;
        solver.field(Field::Start { goals, limit })?;
        if let Some(mut costs) = costs {
            costs.clear();
        }
        Ok(())
    })
}

/// As `gridhop_cheapest_advance`, for a field and the same `costs`.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_advance_field(
    solver: *mut gridhop_cheapest,
    work: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, mut is_over) = (pointers::one_mut(solver)?, false);
        let costs = (!costs.is_null()).then(|| solver.table(costs)).transpose()?;
        let mut spread =
            |visit: Visit<'_>| solver.field(Field::Spread { work, visit, is_over: &mut is_over });
        match costs {
            Some(mut costs) => costs.fill_from(spread)?,
            None => spread(&mut |_, _| {})?,
        }
        over_if(is_over)
    })
}

/// As `gridhop_cheapest_field`, but the goals are the cells that have a cost in `costs`, and ending
/// on one costs that much. A wall, or a cell over the limit, loses its cost.
///
/// For a map to flee by, make a field, turn each cost `c` into such as `1000 - c * 6 / 5`, and relax.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_relax(
    solver: *mut gridhop_cheapest,
    limit: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_cheapest_start_relax(solver, limit) {
            GRIDHOP_OK => {
                results::finish(|| gridhop_cheapest_advance_relax(solver, u32::MAX, costs))
            }
            error => error,
        }
    }
}

/// Begins what `gridhop_cheapest_advance_relax` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_start_relax(
    solver: *mut gridhop_cheapest,
    limit: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe { pointers::one_mut(solver) }?.relax(Relax::Start { limit }))
}

/// As `gridhop_cheapest_advance`, for relaxing `costs`. Leave them alone in between.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_advance_relax(
    solver: *mut gridhop_cheapest,
    work: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let solver = pointers::one_mut(solver)?;
        solver.relax(Relax::Advance { work, costs: solver.table(costs)? })
    })
}

/// Writes the next cell on the way from `cell` in the last field. That is `cell` itself on a goal, and
/// where no goal is within the limit: only the first has a cost in the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_next_move(
    solver: *const gridhop_cheapest,
    cell: gridhop_cell,
    next: *mut gridhop_cell,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, next) = (pointers::one(solver)?, results::slot(next)?);
        next.write(solver.solver.next_move(cell.into())?.map_or(cell, Into::into));
        Ok(())
    })
}

/// Writes the best move from `cell` to a cell that is lower in `costs`, or `cell` itself if there is
/// none. It returns `GRIDHOP_UNREACHABLE` if neither the cell nor a neighbour has a cost.
///
/// It reads the map as it is now, and so steps round units that have become walls. It does not
/// search, and cannot cross ground where moves cost 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_downhill(
    solver: *const gridhop_cheapest,
    costs: *const gridhop_table,
    cell: gridhop_cell,
    next: *mut gridhop_cell,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let solver = pointers::one(solver)?;
        let (costs, next) = (solver.table(costs)?, results::slot(next)?.write(cell));
        solver.setup.rules.map.check_contains(&[cell.into()])?;
        solver.setup.with_rules(&mut |rules| {
            if rules.states() > 1 {
                return Err(GRIDHOP_BAD_RULES);
            }
            match with_table!(&costs, |table| table.downhill(rules, cell.into())) {
                Downhill::To(lower) => *next = lower.into(),
                Downhill::Bottom => {}
                Downhill::Unreachable => return Err(GRIDHOP_UNREACHABLE),
            }
            Ok(())
        })
    })
}
