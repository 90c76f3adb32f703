//! The search for the cheapest cell that passes the caller's test.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gridhop_core::Cell;
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::Rules;

use super::handle::gridhop_cheapest;
use super::rules_types::Fastest;
use crate::cell::{self, gridhop_cell, gridhop_goal_fn};
use crate::dispatch::{Operation, RulesType};
use crate::pointers;
use crate::results::{self, gridhop_found, limit_of};
use crate::status::gridhop_status::{self, GRIDHOP_OK};
use crate::status::{Result, status_of};

enum Find<'a> {
    Start {
        from: &'a [Cell],
        limit: u32,
    },
    Advance {
        work: u32,
        is_goal: &'a dyn Fn(Cell) -> bool,
        found: &'a mut MaybeUninit<gridhop_found>,
    },
}

impl Operation for (&mut Solver<'_>, Find<'_>) {
    #[inline]
    fn run(&mut self, rules: &impl Rules) -> Result {
        match &mut self.1 {
            Find::Start { from, limit } => Ok(self.0.start_find(rules, *from, limit_of(*limit))?),
            Find::Advance { work, is_goal, found } => {
                results::write_outcome(self.0.advance_find(rules, *work, *is_goal)?, found)
            }
        }
    }
}

impl gridhop_cheapest {
    #[inline(never)]
    fn find(&mut self, operation: Find<'_>) -> Result {
        Fastest::run(&self.setup, (&mut self.solver, operation))
    }
}

/// As `gridhop_cheapest_search`, but the goals are all cells that pass `is_goal`, such as those that
/// are unknown. It explores outwards from the starts, and only as far as the cheapest of them. A goal
/// must be a cell that a route may enter, and may be a start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_cheapest_find(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    limit: u32,
    is_goal: gridhop_goal_fn,
    context: *mut c_void,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    unsafe {
        match gridhop_cheapest_start_find(solver, from, from_len, limit) {
            GRIDHOP_OK => results::finish(|| {
                gridhop_cheapest_advance_find(solver, u32::MAX, is_goal, context, found)
            }),
            error => error,
        }
    }
}

/// Begins what `gridhop_cheapest_advance_find` carries out in time slices.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_start_find(
    solver: *mut gridhop_cheapest,
    from: *const gridhop_cell,
    from_len: usize,
    limit: u32,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        pointers::one_mut(solver)?.find(Find::Start { from: cell::cells(from, from_len)?, limit })
    })
}

/// As `gridhop_cheapest_advance`, for a find. Give each slice the same test.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn gridhop_cheapest_advance_find(
    solver: *mut gridhop_cheapest,
    work: u32,
    is_goal: gridhop_goal_fn,
    context: *mut c_void,
    found: *mut gridhop_found,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let (is_goal, found) = (&cell::goal_test(is_goal, context)?, results::slot(found)?);
        pointers::one_mut(solver)?.find(Find::Advance { work, is_goal, found })
    })
}
