//! From rules that C picks at run time to a search that was compiled for their type.
//!
//! The core's searches are generic, and a closure cannot be. So a call is written as an [`Operation`],
//! and a [`RulesType`] makes the rules and hands them to it.

use core::mem::MaybeUninit;

use gridhop_core::Cell;
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::Rules;

use crate::results::{self, gridhop_found, limit_of};
use crate::status::Result;

/// A call to the solver, which works under rules of any type.
pub trait Operation {
    fn run(&mut self, rules: &impl Rules) -> Result;
}

/// A way to make rules from a `Source`, such as a solver's setup.
pub trait RulesType<Source> {
    const SEARCH: SearchFns<Source> = SearchFns {
        start: |source, solver, from, to, limit| {
            Self::run(source, Start { solver, from, to, limit })
        },
        advance: |source, solver, work, found| Self::run(source, Advance { solver, work, found }),
    };

    fn run(source: &Source, operation: impl Operation) -> Result;
}

/// The search for a route, compiled for one [`RulesType`]. The linker drops the code of those that
/// nothing points to, which is how a program holds only what it calls.
pub struct SearchFns<Source> {
    pub start: fn(&Source, &mut Solver<'_>, &[Cell], &[Cell], u32) -> Result,
    pub advance: fn(&Source, &mut Solver<'_>, u32, &mut MaybeUninit<gridhop_found>) -> Result,
}

struct Start<'a, 'm> {
    solver: &'a mut Solver<'m>,
    from: &'a [Cell],
    to: &'a [Cell],
    limit: u32,
}

impl Operation for Start<'_, '_> {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        Ok(self.solver.start(rules, self.from, self.to, limit_of(self.limit))?)
    }
}

struct Advance<'a, 'm> {
    solver: &'a mut Solver<'m>,
    work: u32,
    found: &'a mut MaybeUninit<gridhop_found>,
}

impl Operation for Advance<'_, '_> {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        results::write_outcome(self.solver.advance(rules, self.work)?, self.found)
    }
}
