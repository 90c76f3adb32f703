//! The types of rules that the searches are compiled for. Each costs flash where it is linked, and
//! build time always. All give the same routes, as each reports the structure of the core's own form.

use core::mem::MaybeUninit;

use gridhop_core::Cell;
use gridhop_core::cheapest::Solver;
use gridhop_core::map::Heights;
use gridhop_core::rules::{Costs, Eight, Four, Maze, Rules, Unseen};

use super::erased::Erased;
use super::setup::Setup;
use crate::any_rules::AnyRules;
use crate::results::{self, gridhop_found, limit_of};
use crate::rules::gridhop_ground::*;
use crate::rules::gridhop_moves::*;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_BAD_RULES;

/// Whether there is room to link a search for each kind of map, where one would do.
const IS_ROOMY: bool = cfg!(not(target_os = "none"));

/// Something to do under rules of any type.
pub trait Task {
    fn run(&mut self, rules: &impl Rules) -> Result;
}

pub trait Form: Sized {
    const ENGINE: Engine = Engine {
        start: |setup, solver, from, to, limit| Self::run(setup, Start { solver, from, to, limit }),
        advance: |setup, solver, work, found| Self::run(setup, Advance { solver, work, found }),
    };

    fn run(setup: &Setup, task: impl Task) -> Result;
}

/// The search for a route in one [`Form`]. The linker drops those that nothing points to.
pub struct Engine {
    pub start: fn(&Setup, &mut Solver<'_>, &[Cell], &[Cell], u32) -> Result,
    pub advance: fn(&Setup, &mut Solver<'_>, u32, &mut MaybeUninit<gridhop_found>) -> Result,
}

struct Start<'a, 'm> {
    solver: &'a mut Solver<'m>,
    from: &'a [Cell],
    to: &'a [Cell],
    limit: u32,
}

impl Task for Start<'_, '_> {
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

impl Task for Advance<'_, '_> {
    #[inline(always)]
    fn run(&mut self, rules: &impl Rules) -> Result {
        results::give_outcome(self.solver.advance(rules, self.work)?, self.found)
    }
}

pub struct FourWay;

impl Form for FourWay {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        let map = setup.rules.map;
        if IS_ROOMY && let Some(bytes) = map.as_slice() {
            task.run(&Four(bytes))
        } else if IS_ROOMY && let Some(head) = map.head() {
            task.run(&Four(&head.prepared))
        } else {
            task.run(&Four(map))
        }
    }
}

pub struct EightWay;

impl Form for EightWay {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        let map = setup.rules.map;
        if IS_ROOMY && let Some(bytes) = map.as_slice() {
            task.run(&Eight(bytes))
        } else {
            task.run(&Eight(map))
        }
    }
}

pub struct PreparedEightWay;

impl Form for PreparedEightWay {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        task.run(&Eight(&setup.rules.map.head().ok_or(GRIDHOP_BAD_RULES)?.prepared))
    }
}

/// The map must be of bytes.
#[inline(always)]
fn costs(setup: &Setup) -> Result<Costs<impl Heights>> {
    let bytes = setup.rules.map.as_slice().ok_or(GRIDHOP_BAD_RULES)?;
    Ok(Costs::new(bytes, 1..=(setup.rules.dearest as u8).into()))
}

pub struct FourOverCosts;

impl Form for FourOverCosts {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        task.run(&Four(costs(setup)?))
    }
}

pub struct InMaze;

impl Form for InMaze {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        let AnyRules { map, unseen, .. } = &setup.rules;
        if IS_ROOMY && *unseen == Unseen::Open {
            task.run(&Maze::new(map.size, map.bytes())?)
        } else {
            task.run(&setup.rules.maze()?)
        }
    }
}

/// For a maze whose only layer is turns.
pub struct TurnedMaze;

impl Form for TurnedMaze {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        task.run(&setup.turns()?.round(setup.rules.maze()?)?)
    }
}

/// For any setup with turns.
pub struct Turned;

impl Form for Turned {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        if IS_ROOMY && setup.rules.ground == GRIDHOP_MAZE && setup.states.is_none() {
            return TurnedMaze::run(setup, task);
        }
        let turns = setup.turns()?;
        setup.with_unturned_rules(&mut |rules| task.run(&turns.round(<Erased>::new(rules))?))
    }
}

/// For any setup that has no structure, as with any layer.
pub struct Layered;

impl Form for Layered {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        setup.with_rules(&mut |rules| task.run(&<Erased>::new(rules)))
    }
}

/// For any setup, with one copy of the search.
pub struct General;

impl Form for General {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        setup.with_rules(&mut |rules| task.run(&Erased::<true>::new(rules)))
    }
}

/// For any setup. Where there is room, the usual rules over bytes have a copy of their own.
pub struct Usual;

impl Form for Usual {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        if IS_ROOMY
            && setup.is_plain()
            && let Some(bytes) = setup.rules.map.as_slice()
        {
            match (setup.rules.moves, setup.rules.ground) {
                (GRIDHOP_FOUR, GRIDHOP_WALLS) => return task.run(&Four(bytes)),
                (GRIDHOP_EIGHT, GRIDHOP_WALLS) => return task.run(&Eight(bytes)),
                (GRIDHOP_FOUR, GRIDHOP_COSTS) => return FourOverCosts::run(setup, task),
                (_, GRIDHOP_MAZE) => return InMaze::run(setup, task),
                _ => {}
            }
        }
        General::run(setup, task)
    }
}

pub struct EightOverCosts;

impl Form for EightOverCosts {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        task.run(&Eight(costs(setup)?))
    }
}

/// The fastest engine that there is room for.
#[inline(always)]
pub fn engine_for(rules: &AnyRules) -> &'static Engine {
    match (rules.moves, rules.ground) {
        _ if !IS_ROOMY => &General::ENGINE,
        (GRIDHOP_FOUR, GRIDHOP_WALLS) => &FourWay::ENGINE,
        (GRIDHOP_EIGHT, GRIDHOP_WALLS) => &EightWay::ENGINE,
        (GRIDHOP_FOUR, GRIDHOP_COSTS) if rules.map.is_of_bytes() => &FourOverCosts::ENGINE,
        (GRIDHOP_EIGHT, GRIDHOP_COSTS) if rules.map.is_of_bytes() => &EightOverCosts::ENGINE,
        (_, GRIDHOP_MAZE) => &InMaze::ENGINE,
        _ => &General::ENGINE,
    }
}
