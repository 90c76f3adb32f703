//! A solver's rules, and the layers that the `set_` functions put round them.
//!
//! A layer's code is reached only through the pointers that its `set_` function stores. So a program
//! links only the layers that it sets.

use gridhop_core::Heading;
use gridhop_core::rules::{Links, Rules};

use super::dyn_rules::{Continuation, Wrap};
use super::footprint::RobotFootprint;
use super::states::gridhop_states;
use super::turns::Turns;
use crate::any_rules::AnyRules;
use crate::dispatch::SearchFns;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;

#[derive(Clone, Copy)]
pub struct Layer<T> {
    pub settings: T,
    wrap: fn(&T, &dyn Rules, Continuation<'_>) -> Result,
    /// The search to use while this layer is the outermost.
    pub search: &'static SearchFns<Setup>,
}

impl<T: Wrap> Layer<T> {
    #[inline(always)]
    pub fn new(settings: T, search: &'static SearchFns<Setup>) -> Self {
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
    /// The search that `init` chose, for when there are no layers and no opened cells.
    plain_search: &'static SearchFns<Setup>,
    pub search_with_opened: Option<&'static SearchFns<Setup>>,
    /// The layers, from the inside out.
    pub states: Option<Layer<gridhop_states>>,
    pub clear: Option<Layer<RobotFootprint>>,
    pub turns: Option<Layer<Turns>>,
    pub links: Option<Layer<&'static Links<'static>>>,
    pub heading: Option<Heading>,
}

impl Setup {
    #[inline(always)]
    pub fn new(rules: AnyRules, plain_search: &'static SearchFns<Setup>) -> Self {
        Self {
            rules,
            plain_search,
            search_with_opened: None,
            states: None,
            clear: None,
            turns: None,
            links: None,
            heading: None,
        }
    }

    /// The search that suits the outermost layer.
    pub fn search(&self) -> &'static SearchFns<Setup> {
        let (states, clear, turns) = (&self.states, &self.clear, &self.turns);
        (self.links.as_ref().map(|layer| layer.search))
            .or(turns.as_ref().map(|layer| layer.search))
            .or(clear.as_ref().map(|layer| layer.search))
            .or(states.as_ref().map(|layer| layer.search))
            .or(self.search_with_opened)
            .unwrap_or(self.plain_search)
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let has_layers = self.states.is_some() || self.clear.is_some() || self.turns.is_some();
        !has_layers && self.links.is_none() && self.search_with_opened.is_none()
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
        self.with_unturned_rules(&mut |rules| {
            wrapped(&self.turns, rules, &mut |rules| wrapped(&self.links, rules, then))
        })
    }
}
