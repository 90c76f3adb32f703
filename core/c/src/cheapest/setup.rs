//! A solver's rules, and the layers that the `set_` functions put round them.
//!
//! A layer brings its own code, as pointers. So a program links only the layers that it sets.

use gridhop_core::Heading;
use gridhop_core::map::{Clearance, Footprint, Room};
use gridhop_core::rules::{Clear, Rules, Turning};

use super::erased::Erased;
use super::forms::Engine;
use super::states::gridhop_states;
use crate::any_rules::AnyRules;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;
use crate::table::{gridhop_table, with_items};

pub type Then<'a> = &'a mut dyn FnMut(&dyn Rules) -> Result;

/// What makes other rules of some rules.
pub trait Wrap: Copy {
    fn wrap(&self, rules: &dyn Rules, then: Then<'_>) -> Result;
}

#[derive(Clone, Copy)]
pub struct Layer<T> {
    pub settings: T,
    wrap: fn(&T, &dyn Rules, Then<'_>) -> Result,
    /// For when this is the outermost.
    pub engine: &'static Engine,
}

impl<T: Wrap> Layer<T> {
    #[inline(always)]
    pub fn new(settings: T, engine: &'static Engine) -> Self {
        Self { settings, wrap: T::wrap, engine }
    }
}

#[inline(always)]
fn wrapped<T>(layer: &Option<Layer<T>>, rules: &dyn Rules, then: Then<'_>) -> Result {
    match layer {
        Some(Layer { settings, wrap, .. }) => wrap(settings, rules, then),
        None => then(rules),
    }
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub rules: AnyRules,
    /// The one that `init` chose.
    plain: &'static Engine,
    pub with_opened: Option<&'static Engine>,
    /// The layers, from the inside out.
    pub states: Option<Layer<gridhop_states>>,
    pub clear: Option<Layer<Clearing>>,
    pub turns: Option<Layer<Turns>>,
    pub heading: Option<Heading>,
}

impl Setup {
    #[inline(always)]
    pub fn new(rules: AnyRules, plain: &'static Engine) -> Self {
        Self {
            rules,
            plain,
            with_opened: None,
            states: None,
            clear: None,
            turns: None,
            heading: None,
        }
    }

    /// The engine of the outermost layer.
    pub fn engine(&self) -> &'static Engine {
        let (states, clear, turns) = (&self.states, &self.clear, &self.turns);
        (turns.as_ref().map(|layer| layer.engine))
            .or(clear.as_ref().map(|layer| layer.engine))
            .or(states.as_ref().map(|layer| layer.engine))
            .or(self.with_opened)
            .unwrap_or(self.plain)
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let has_layers = self.states.is_some() || self.clear.is_some() || self.turns.is_some();
        !has_layers && self.with_opened.is_none()
    }

    #[inline(always)]
    pub fn turns(&self) -> Result<&Turns> {
        Ok(&self.turns.as_ref().ok_or(GRIDHOP_BAD_RULES)?.settings)
    }

    #[inline(never)]
    pub fn with_unturned_rules(&self, then: Then<'_>) -> Result {
        wrapped(&self.states, &self.rules, &mut |rules| wrapped(&self.clear, rules, then))
    }

    #[inline(never)]
    pub fn with_rules(&self, then: Then<'_>) -> Result {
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
    pub fn round<R: Rules>(&self, rules: R) -> Result<Turning<R>> {
        Ok(Turning::scaled(rules, self.move_scale, self.quarter_turn)?.facing(self.heading)?)
    }
}

impl Wrap for Turns {
    fn wrap(&self, rules: &dyn Rules, then: Then<'_>) -> Result {
        then(&self.round(<Erased>::new(rules))?)
    }
}

#[derive(Clone, Copy)]
pub struct Clearing {
    pub clearance: gridhop_table,
    pub footprint: Footprint,
}

/// Hands `$then` the `$rules`, kept clear of walls.
macro_rules! keep_clear {
    ($clearing:ident, $rules:ident, $then:ident) => {{
        let size = $rules.size();
        with_items!($clearing.clearance, size, [u8, u16, u32], |items| {
            // SAFETY: the table outlives the solver, as the header asks.
            let clearance = Clearance::from_table(size, unsafe { &*items })?;
            $then(&Clear::new($rules, clearance, $clearing.footprint)?)
        })
    }};
}

impl Clearing {
    #[inline(always)]
    pub fn with_room(&self, rules: &AnyRules, then: &mut dyn FnMut(&dyn Room) -> Result) -> Result {
        keep_clear!(self, rules, then)
    }
}

impl Wrap for Clearing {
    fn wrap(&self, rules: &dyn Rules, then: Then<'_>) -> Result {
        let rules = <Erased>::new(rules);
        keep_clear!(self, rules, then)
    }
}
