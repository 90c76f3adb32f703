//! The types of rules that the searches are compiled for. Each costs flash where it is linked, and
//! build time always. All give the same routes, as each reports the shape of the core's own form.

use core::mem::MaybeUninit;

use gridhop_core::Cell;
use gridhop_core::cheapest::Solver;
use gridhop_core::map::{Heights, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Rules};

use super::erased::Erased;
use super::setup::Setup;
use crate::map::gridhop_format::GRIDHOP_BYTES;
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

/// A form of moves past plain walls.
macro_rules! past_walls {
    ($name:ident, $form:ident) => {
        pub struct $name;

        impl Form for $name {
            #[inline(always)]
            fn run(setup: &Setup, mut task: impl Task) -> Result {
                let map = setup.rules.map;
                if !IS_ROOMY {
                    task.run(&$form(map))
                } else if let Some(bytes) = map.as_slice() {
                    task.run(&$form(bytes))
                } else if let Some(prepared) = map.prepared() {
                    task.run(&$form(prepared))
                } else {
                    task.run(&$form(map))
                }
            }
        }
    };
}
past_walls!(FourWay, Four);
past_walls!(EightWay, Eight);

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
        task.run(&setup.rules.maze()?)
    }
}

/// For any setup whose outermost layer is turns.
pub struct Turned;

impl Form for Turned {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        let turns = &setup.turns.as_ref().ok_or(GRIDHOP_BAD_RULES)?.settings;
        if IS_ROOMY && setup.rules.ground == GRIDHOP_MAZE && setup.is_plain_but_for_turns() {
            return task.run(&turns.round(setup.rules.maze()?)?);
        }
        setup.with_unturned_rules(&mut |rules| task.run(&turns.round(<Erased>::new(rules))?))
    }
}

/// For any setup with a layer, as no layer has a shape.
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

/// For any setup, with the fastest search that there is room for.
pub struct Fastest;

impl Form for Fastest {
    #[inline(always)]
    fn run(setup: &Setup, mut task: impl Task) -> Result {
        if !IS_ROOMY || !setup.is_plain_but_for_turns() || setup.turns.is_some() {
            return General::run(setup, task);
        }
        match (setup.rules.moves, setup.rules.ground, setup.rules.map.format) {
            (GRIDHOP_FOUR, GRIDHOP_WALLS, _) => FourWay::run(setup, task),
            (GRIDHOP_EIGHT, GRIDHOP_WALLS, _) => EightWay::run(setup, task),
            (GRIDHOP_FOUR, GRIDHOP_COSTS, GRIDHOP_BYTES) => FourOverCosts::run(setup, task),
            (GRIDHOP_EIGHT, GRIDHOP_COSTS, GRIDHOP_BYTES) => task.run(&Eight(costs(setup)?)),
            (_, GRIDHOP_MAZE, _) => InMaze::run(setup, task),
            _ => General::run(setup, task),
        }
    }
}
