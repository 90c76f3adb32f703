//! A turn cost that is a simple fraction of a step. It is searched with no rounding, by the rules
//! that a board has, so that both find one route.

use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{MAX_COST, STRAIGHT, Turning};
use gridhop_core::{Error, Outcome};

use super::cheapest::Exact;
use crate::case::Map;
use crate::question::{Moves, Question, Rules, Task};

const MAX_SCALE: u32 = 10_000;

#[derive(Clone, Copy)]
pub struct WholeTurn {
    /// The least factor on all moves that leaves each turn a whole number.
    scale: u32,
    /// What a step and a quarter turn then cost.
    pub step: u32,
    pub quarter_turn: u32,
}

impl WholeTurn {
    /// `None` too if turning is free.
    pub fn of(map: &Map, rules: Rules) -> Option<Self> {
        let step = if rules.has_long_diagonals() { STRAIGHT } else { 1 };
        // With diagonals, half a quarter turn must be whole too.
        let notches = if rules.task == Task::Path(Moves::Four) { 1 } else { 2 };
        let notch = Some(rules.quarter_turn(map) * f64::from(step) / f64::from(notches));
        let notch = notch.filter(|&notch| notch > 0.0)?;
        let mut scaled = (1..=MAX_SCALE).map(|scale| (scale, notch * f64::from(scale)));
        // 0.15 / 0.05 is 2.999...
        let (scale, notch) =
            scaled.find(|(_, notch)| (notch - notch.round()).abs() < notch * 1e-12)?;
        let quarter_turn =
            (notch.round() as u32).checked_mul(notches).filter(|&it| it <= MAX_COST)?;
        Some(Self { scale, step: step * scale, quarter_turn })
    }

    /// `None` if the numbers grow too great for the core.
    pub fn search(
        self,
        moves: &dyn Exact,
        solver: &mut Solver,
        Question { rules, starts, goals, .. }: Question,
    ) -> Result<Option<Outcome>, Error> {
        let turning =
            Turning::scaled(moves, self.scale, self.quarter_turn)?.facing(rules.heading)?;
        match turning.search(solver, starts, goals) {
            Err(Error::Overflow | Error::CostTooGreat) => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
