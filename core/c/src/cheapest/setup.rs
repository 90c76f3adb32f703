//! A solver's rules, and the layers that the `set_` functions put round them.
//!
//! A layer brings its own code, as pointers. So a program links only the layers that it sets.

use gridhop_core::Heading;
use gridhop_core::map::{Clearance, Footprint, Room};
use gridhop_core::rules::{Clear, Rules, Turning};

use super::dyn_rules::DynRules;
use super::rules_types::SearchFns;
use super::states::gridhop_states;
use crate::any_rules::AnyRules;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;
use crate::table::{gridhop_table, with_items};

pub type Continuation<'a> = &'a mut dyn FnMut(&dyn Rules) -> Result;

/// What makes other rules of some rules.
pub trait Wrap: Copy {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result;
}

#[derive(Clone, Copy)]
pub struct Layer<T> {
    pub settings: T,
    wrap: fn(&T, &dyn Rules, Continuation<'_>) -> Result,
    /// For when this is the outermost.
    pub search: &'static SearchFns,
}

impl<T: Wrap> Layer<T> {
    #[inline(always)]
    pub fn new(settings: T, search: &'static SearchFns) -> Self {
        Self { settings, wrap: T::wrap, search }
    }
}

#[inline(always)]
fn wrapped<T>(layer: &Option<Layer<T>>, rules: &dyn Rules, then: Continuation<'_>) -> Result {
    match layer {
        Some(Layer { settings, wrap, .. }) => wrap(settings, rules, then),
        None => then(rules),
    }
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub rules: AnyRules,
    /// The one that `init` chose.
    plain_search: &'static SearchFns,
    pub search_with_opened: Option<&'static SearchFns>,
    /// The layers, from the inside out.
    pub states: Option<Layer<gridhop_states>>,
    pub clear: Option<Layer<RobotFootprint>>,
    pub turns: Option<Layer<Turns>>,
    pub heading: Option<Heading>,
}

impl Setup {
    #[inline(always)]
    pub fn new(rules: AnyRules, plain_search: &'static SearchFns) -> Self {
        Self {
            rules,
            plain_search,
            search_with_opened: None,
            states: None,
            clear: None,
            turns: None,
            heading: None,
        }
    }

    /// The engine of the outermost layer.
    pub fn search(&self) -> &'static SearchFns {
        let (states, clear, turns) = (&self.states, &self.clear, &self.turns);
        (turns.as_ref().map(|layer| layer.search))
            .or(clear.as_ref().map(|layer| layer.search))
            .or(states.as_ref().map(|layer| layer.search))
            .or(self.search_with_opened)
            .unwrap_or(self.plain_search)
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let has_layers = self.states.is_some() || self.clear.is_some() || self.turns.is_some();
        !has_layers && self.search_with_opened.is_none()
    }

    #[inline(always)]
    pub fn turns(&self) -> Result<&Turns> {
        Ok(&self.turns.as_ref().ok_or(GRIDHOP_BAD_RULES)?.settings)
    }

    #[inline(never)]
    pub fn with_unturned_rules(&self, then: Continuation<'_>) -> Result {
        wrapped(&self.states, &self.rules, &mut |rules| wrapped(&self.clear, rules, then))
    }

    #[inline(never)]
    pub fn with_rules(&self, then: Continuation<'_>) -> Result {
        self.with_unturned_rules(&mut |rules| wrapped(&self.turns, rules, then))
    }
}

#[derive(Clone, Copy)]
pub struct Turns {
    pub move_scale: u32,
    pub quarter_turn: u32,
    /// A copy of the setup's, which outlasts this layer.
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

#[derive(Clone, Copy)]
pub struct RobotFootprint {
    pub clearance: gridhop_table,
    pub footprint: Footprint,
}

/// Hands `$then` the `$rules`, kept clear of walls.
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
