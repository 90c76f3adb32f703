//! The types of rules that the searches are compiled for. Each one compiles several of the core's
//! engines, so a type is here only if it gains speed, or lets a small program link less.
//!
//! All find the same routes, because each reports the same `Structure` as the core's own rules.

use gridhop_core::map::Heights;
use gridhop_core::rules::{Costs, Eight, Four, Maze, Movement, Unseen};

use super::dyn_rules::DynRules;
use super::setup::Setup;
use crate::any_rules::{AnyRules, IS_HOSTED};
use crate::dispatch::{Operation, RulesType, SearchFns};
use crate::rules::gridhop_ground::*;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;

/// Four steps past walls, in any format.
pub struct FourWay;

impl RulesType<Setup> for FourWay {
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

/// Eight-way moves past walls that are not prepared.
pub struct EightWay;

impl RulesType<Setup> for EightWay {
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

/// Eight-way moves past prepared walls, by the search that their header points to.
pub const PREPARED_EIGHT_WAY: SearchFns<Setup> = SearchFns {
    start: |setup, solver, from, to, limit| {
        let header = setup.rules.map.header().ok_or(GRIDHOP_BAD_RULES)?;
        (header.eight_way.start)(&header.prepared, solver, from, to, limit)
    },
    advance: |setup, solver, work, found| {
        let header = setup.rules.map.header().ok_or(GRIDHOP_BAD_RULES)?;
        (header.eight_way.advance)(&header.prepared, solver, work, found)
    },
};

#[inline(always)]
fn costs(setup: &Setup) -> Result<Costs<impl Heights>> {
    let bytes = setup.rules.map.as_slice().ok_or(GRIDHOP_BAD_RULES)?;
    // `init` has checked this range. Showing it to the compiler leaves out the engines for other costs.
    Ok(Costs::new(bytes, 1..=setup.rules.max_entry_cost.clamp(1, 255) as u16))
}

/// Four steps over costs in bytes.
pub struct FourOverCosts;

impl RulesType<Setup> for FourOverCosts {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&Four(costs(setup)?))
    }
}

/// A maze with no layers.
pub struct InMaze;

impl RulesType<Setup> for InMaze {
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

/// A maze whose only layer is turns.
pub struct MazeWithTurns;

impl RulesType<Setup> for MazeWithTurns {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        operation.run(&setup.turns()?.around(setup.rules.maze()?)?)
    }
}

/// Any setup with turns. The rules inside the turns are behind `dyn`.
pub struct WithTurns;

impl RulesType<Setup> for WithTurns {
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

/// Any setup, behind `dyn` and with no structure. That links only A* from a heap, which is all that
/// callbacks and layers can use.
pub struct Layered;

impl RulesType<Setup> for Layered {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        setup.with_rules(&mut |rules| operation.run(&DynRules::<false, true>::new(rules)))
    }
}

/// As [`Layered`], for a setup that has no links. That leaves their engine out.
pub struct Unlinked;

impl RulesType<Setup> for Unlinked {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        setup.with_rules(&mut |rules| operation.run(&<DynRules>::new(rules)))
    }
}

/// Any setup, behind `dyn` and with its structure.
pub struct General;

impl RulesType<Setup> for General {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        setup.with_rules(&mut |rules| operation.run(&DynRules::<true, true>::new(rules)))
    }
}

/// Any setup, as the fastest type that suits it. A microcontroller has room only for [`General`].
pub struct Fastest;

impl RulesType<Setup> for Fastest {
    #[inline(always)]
    fn run(setup: &Setup, mut operation: impl Operation) -> Result {
        let AnyRules { map, movement, ground, .. } = &setup.rules;
        match (movement, ground) {
            _ if !IS_HOSTED || !setup.is_plain() => General::run(setup, operation),
            (Movement::Four, GRIDHOP_WALLS) => FourWay::run(setup, operation),
            (Movement::Eight, GRIDHOP_WALLS) => EightWay::run(setup, operation),
            (Movement::Four, GRIDHOP_COSTS) if map.is_of_bytes() => {
                FourOverCosts::run(setup, operation)
            }
            (Movement::Eight, GRIDHOP_COSTS) if map.is_of_bytes() => {
                operation.run(&Eight(costs(setup)?))
            }
            (_, GRIDHOP_MAZE) => InMaze::run(setup, operation),
            _ => General::run(setup, operation),
        }
    }
}
