//! The layer that keeps a round robot clear of walls.

use gridhop_core::map::{Clearance, Footprint, Room};
use gridhop_core::rules::{Clear, Rules};

use super::dyn_rules::{Continuation, DynRules, Wrap};
use crate::any_rules::AnyRules;
use crate::status::Result;
use crate::table::{gridhop_table, with_items};

#[derive(Clone, Copy)]
pub struct RobotFootprint {
    pub clearance: gridhop_table,
    pub footprint: Footprint,
}

/// Calls `$then` with `$rules` inside a [`Clear`], whose type depends on the table's items.
macro_rules! keep_clear {
    ($robot:ident, $rules:ident, $then:ident) => {{
        let size = $rules.size();
        with_items!($robot.clearance, size, [u8, u16, u32], |items| {
            // SAFETY: the table outlives the solver, as the header asks.
            let clearance = Clearance::from_table(size, unsafe { &*items })?;
            $then(&Clear::new($rules, clearance, $robot.footprint)?)
        })
    }};
}

impl RobotFootprint {
    #[inline(always)]
    pub fn with_room(&self, rules: &AnyRules, then: &mut dyn FnMut(&dyn Room) -> Result) -> Result {
        keep_clear!(self, rules, then)
    }
}

impl Wrap for RobotFootprint {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result {
        let rules = <DynRules>::new(rules);
        keep_clear!(self, rules, then)
    }
}
