//! States of the caller's own.

use core::ffi::c_void;

use gridhop_core::rules::{Offset, Rules, forward};
use gridhop_core::{Cell, Size};

use super::dyn_rules::{Continuation, DynRules, Wrap};
use crate::cell::gridhop_cell;
use crate::rules::{GRIDHOP_MAX_COST, GRIDHOP_NO_MOVE};
use crate::status::Result;

/// Gets a move that the rules allow, and the state before it, which it may change. It returns what
/// the move costs on top of the rules' own cost, or `GRIDHOP_NO_MOVE`.
pub type gridhop_step_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        from: gridhop_cell,
        to: gridhop_cell,
        state: *mut u8,
    ) -> u32,
>;

/// Returns 0 if a route may not end in `state`.
pub type gridhop_may_end_fn = Option<unsafe extern "C" fn(context: *mut c_void, state: u8) -> u32>;

/// What a traveller carries and a move changes, such as the keys held. They are numbered from 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_states {
    /// From 2 to 256. With turns, that is for this times the 4 or 8 headings.
    pub count: u32,
    /// The state at the start.
    pub first: u32,
    /// The most that `step` adds.
    pub max_cost: u32,
    pub step: gridhop_step_fn,
    /// If it is null, any state will do.
    pub may_end: gridhop_may_end_fn,
    /// Handed to both.
    pub context: *mut c_void,
}

impl Wrap for gridhop_states {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result {
        then(&WithStates { rules: DynRules::new(rules), states: self })
    }
}

struct WithStates<'a> {
    rules: DynRules<'a>,
    states: &'a gridhop_states,
}

impl Rules for WithStates<'_> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        lower_bound(from: Cell, to: Cell) -> u32;
        is_blocked(cell: Cell) -> bool;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
    }

    fn max_cost(&self) -> u32 {
        self.rules.max_cost().saturating_add(self.states.max_cost)
    }

    fn states(&self) -> u16 {
        self.states.count as u16
    }

    fn step(&self, from: Cell, to: Cell, mut state: u8) -> Option<(u32, u8)> {
        let (cost, states) = (self.rules.cost(from, to)?, self.states);
        // SAFETY: the header's rules.
        let extra = unsafe { states.step?(states.context, from.into(), to.into(), &mut state) };
        // An outer layer could hide a state that is out of range. An impossible cost gets through any
        // layer, and makes the search report broken rules.
        let is_broken = extra > states.max_cost || u32::from(state) >= states.count;
        let cost = if is_broken { GRIDHOP_MAX_COST + 1 } else { cost.saturating_add(extra) };
        (extra != GRIDHOP_NO_MOVE).then_some((cost, state))
    }

    fn may_start(&self, cell: Cell, state: u8) -> bool {
        u32::from(state) == self.states.first && self.rules.may_start(cell, 0)
    }

    fn may_end(&self, state: u8) -> bool {
        // SAFETY: the header's rules.
        self.states
            .may_end
            .is_none_or(|may_end| unsafe { may_end(self.states.context, state) } != 0)
    }
}
