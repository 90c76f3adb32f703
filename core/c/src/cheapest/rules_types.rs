//! The types of rules that the searches are compiled for. Each costs flash where it is linked, and
//! build time always. All give the same routes, as each reports the structure of the core's own form.

use core::mem::MaybeUninit;

use gridhop_core::Cell;
use gridhop_core::cheapest::Solver;
use gridhop_core::map::Heights;
use gridhop_core::rules::{Costs, Eight, Four, Maze, Rules, Unseen};

use super::dyn_rules::DynRules;
use super::setup::Setup;
use crate::any_rules::AnyRules;
use crate::results::{self, gridhop_found, limit_of};
use crate::rules::gridhop_ground::*;
use crate::rules::gridhop_moves::*;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;

/// Whether there is room to link a search for each kind of map, where one would do.
const IS_HOSTED: bool = cfg!(not(target_os = "none"));

/// Something to do under rules of any type.
pub trait Operation {
    fn run(&mut self, rules: &impl Rules) -> Result;
}

pub trait RulesType: Sized {
    const SEARCH: SearchFns = SearchFns {
        start: |setup, solver, from, to, limit| Self::run(setup, Start { solver, from, to, limit }),
        advance: |setup, solver, work, found| Self::run(setup, Advance { solver, work, found }),
    };

    fn run(setup: &Setup, operation: impl Operation) -> Result;
}

/// The search for a route in one [`RulesType`]. The linker drops those that nothing points to.
pub struct SearchFns {
    pub start: fn(&Setup, &mut Solver<'_>, &[Cell], &[Cell], u32) -> Result,
    pub advance: fn(&Setup, &mut Solver<'_>, u32, &mut MaybeUninit<gridhop_found>) -> Result,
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

pub struct FourWay;

impl RulesType for FourWay {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        let map = setup.rules.map;
        if IS_HOSTED && let Some(bytes) = map.as_slice() {
            operation.run(&Four(bytes))
        } else if IS_HOSTED && let Some(header) = map.header() {
            operation.run(&Four(&header.prepared))
        } else {
            operation.run(&Four(map))
        }
    }
}

pub struct EightWay;

impl RulesType for EightWay {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        let map = setup.rules.map;
        if IS_HOSTED && let Some(bytes) = map.as_slice() {
            operation.run(&Eight(bytes))
        } else {
            operation.run(&Eight(map))
        }
    }
}

pub struct PreparedEightWay;

impl RulesType for PreparedEightWay {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&Eight(&setup.rules.map.header().ok_or(GRIDHOP_BAD_RULES)?.prepared))
    }
}

/// The map must be of bytes.
#[inline(always)]
fn costs(setup: &Setup) -> Result<Costs<impl Heights>> {
    let bytes = setup.rules.map.as_slice().ok_or(GRIDHOP_BAD_RULES)?;
    Ok(Costs::new(bytes, 1..=(setup.rules.max_entry_cost as u8).into()))
}

pub struct FourOverCosts;

impl RulesType for FourOverCosts {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&Four(costs(setup)?))
    }
}

pub struct InMaze;

impl RulesType for InMaze {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        let AnyRules { map, unseen, .. } = &setup.rules;
        if IS_HOSTED && *unseen == Unseen::Open {
            operation.run(&Maze::new(map.size, map.bytes())?)
        } else {
            operation.run(&setup.rules.maze()?)
        }
    }
}

/// For a maze whose only layer is turns.
pub struct MazeWithTurns;

impl RulesType for MazeWithTurns {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&setup.turns()?.around(setup.rules.maze()?)?)
    }
}

/// For any setup with turns.
pub struct WithTurns;

impl RulesType for WithTurns {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        if IS_HOSTED && setup.rules.ground == GRIDHOP_MAZE && setup.states.is_none() {
            return MazeWithTurns::run(setup, operation);
        }
        let turns = setup.turns()?;
        setup
            .with_unturned_rules(&mut |rules| operation.run(&turns.around(<DynRules>::new(rules))?))
    }
}

/// For any setup that has no structure, as with any layer.
pub struct Layered;

impl RulesType for Layered {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        setup.with_rules(&mut |rules| operation.run(&<DynRules>::new(rules)))
    }
}

/// For any setup, with one copy of the search.
pub struct General;

impl RulesType for General {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        setup.with_rules(&mut |rules| operation.run(&DynRules::<true>::new(rules)))
    }
}

/// For any setup. Where there is room, the usual rules over bytes have a copy of their own.
pub struct Fastest;

impl RulesType for Fastest {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        if IS_HOSTED
            && setup.is_plain()
            && let Some(bytes) = setup.rules.map.as_slice()
        {
            match (setup.rules.moves, setup.rules.ground) {
                (GRIDHOP_FOUR, GRIDHOP_WALLS) => return operation.run(&Four(bytes)),
                (GRIDHOP_EIGHT, GRIDHOP_WALLS) => return operation.run(&Eight(bytes)),
                (GRIDHOP_FOUR, GRIDHOP_COSTS) => return FourOverCosts::run(setup, operation),
                (_, GRIDHOP_MAZE) => return InMaze::run(setup, operation),
                _ => {}
            }
        }
        General::run(setup, operation)
    }
}

pub struct EightOverCosts;

impl RulesType for EightOverCosts {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&Eight(costs(setup)?))
    }
}

/// The fastest engine that there is room for.
#[inline(always)]
pub fn search_for(rules: &AnyRules) -> &'static SearchFns {
    match (rules.moves, rules.ground) {
        _ if !IS_HOSTED => &General::SEARCH,
        (GRIDHOP_FOUR, GRIDHOP_WALLS) => &FourWay::SEARCH,
        (GRIDHOP_EIGHT, GRIDHOP_WALLS) => &EightWay::SEARCH,
        (GRIDHOP_FOUR, GRIDHOP_COSTS) if rules.map.is_of_bytes() => &FourOverCosts::SEARCH,
        (GRIDHOP_EIGHT, GRIDHOP_COSTS) if rules.map.is_of_bytes() => &EightOverCosts::SEARCH,
        (_, GRIDHOP_MAZE) => &InMaze::SEARCH,
        _ => &General::SEARCH,
    }
}
