//! The layer that gives turns a cost.

use gridhop_core::Heading;
use gridhop_core::rules::{Rules, Turning};

use super::dyn_rules::{Continuation, DynRules, Wrap};
use crate::status::Result;

#[derive(Clone, Copy)]
pub struct Turns {
    pub move_scale: u32,
    pub quarter_turn: u32,
    /// A copy of the setup's heading, which is kept when turns are taken away.
    pub heading: Option<Heading>,
}

impl Turns {
    #[inline(always)]
    pub fn around<R: Rules>(&self, rules: R) -> Result<Turning<R>> {
        Ok(Turning::scaled(rules, self.move_scale, self.quarter_turn)?.facing(self.heading)?)
    }
}

impl Wrap for Turns {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result {
        then(&self.around(<DynRules>::new(rules))?)
    }
}
