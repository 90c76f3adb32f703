//! Searches outwards from the starts, with no goal.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gridhop_core::cheapest::Solver;
use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Outcome};

use super::costs::{CostTable, Visit};
use super::handle::gridhop_cheapest;
use super::rules_types::{Fastest, General};
use crate::cell::{self, gridhop_cell};
use crate::dispatch::{Operation, RulesType};
use crate::pointers;
use crate::results::{self, OutputArray, gridhop_found, gridhop_visit_fn, limit_of};
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};
use crate::table::gridhop_table;

struct Range<'a, 'm> {
    solver: &'a mut Solver<'m>,
    from: &'a [Cell],
    limit: u32,
    visit: Visit<'a>,
}

impl Operation for Range<'_, '_> {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        Ok(self.solver.range(rules, self.from, limit_of(self.limit), &mut *self.visit)?)
    }
}

struct Nearest<'a, 'm> {
    solver: &'a mut Solver<'m>,
    from: &'a [Cell],
    to: Cell,
    limit: u32,
    found: &'a mut MaybeUninit<gridhop_found>,
}

impl Operation for Nearest<'_, '_> {
    fn run(&mut self, rules: &impl Rules) -> Result {
        let found = self.solver.nearest(rules, self.from, self.to, limit_of(self.limit))?;
        results::write_outcome(Some(found.map_or(Outcome::Unreachable, Outcome::Found)), self.found)
    }
}

impl gridhop_cheapest {
    /// Both kinds of range call this, so that its search is linked once.
    #[inline(never)]
    fn range(&mut self, from: &[Cell], limit: u32, visit: Visit<'_>) -> Result {
        Fastest::run(&self.setup, Range { solver: &mut self.solver, from, limit, visit })
    }
}

/// Calls `visit` once for each cell that costs at most `limit` to reach, the cheapest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_range(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    limit: u32,
    visit: gridhop_visit_fn,
    context: *mut c_void,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, from) = (pointers::one_mut(solver)?, cell::cells(from, from_len)?);
        solver.range(from, limit, &mut results::visitor(visit, context)?)
    })
}

/// The same, but it replaces what `costs` holds with the cost of reaching each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_range_costs(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    limit: u32,
    costs: *const gridhop_table,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (solver, from) = (pointers::one_mut(solver)?, cell::cells(from, from_len)?);
        let mut costs = CostTable::new(costs, solver.setup.rules.size())?;
        costs.clear();
        costs.fill_from(|visit| solver.range(from, limit, visit))
    })
}

/// After a range, writes the route to any cell with no further search, as `gridhop_cheapest_route`
/// does, or returns `GRIDHOP_UNREACHABLE`. It is then the route that legs and waypoints are of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_route_to(
    solver: *mut gridhop_cheapest,
    cell: gridhop_cell,
    route: *mut gridhop_cell,
    capacity: usize,
    moves: *mut u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut out = OutputArray::new(route, capacity, moves)?;
        out.write(
            pointers::one_mut(solver)?.solver.route_to(cell.into())?.ok_or(GRIDHOP_UNREACHABLE)?,
        )
    })
}

/// As `gridhop_cheapest_search`, but if `to` is cut off, over the limit or a wall, it finds the route
/// to the nearest cell that can be reached: `found->to`. That is the one with the fewest rows plus
/// columns to go, then the cheaper, then the first row by row. An open cell comes before any shut one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_nearest(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    to: gridhop_cell,
    limit: u32,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let gridhop_cheapest { setup, solver, .. } = pointers::one_mut(solver)?;
        let (from, found) = (cell::cells(from, from_len)?, results::slot(found)?);
        General::run(setup, Nearest { solver, from, to: to.into(), limit, found })
    })
}
