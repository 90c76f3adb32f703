//! The core's rules for a map and its words. All go through `dyn`, so that one search is linked.

use gridhop_core::Error;
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::{CutCorners, Eight, Four, King, Knight, Maze, Rules, Turning};

use super::cells::{Kind, Terrain};
use crate::command::path_options::{Moves, PathOptions};

pub enum Form<'a> {
    Four(Four<&'a Terrain<'a>>),
    Eight(Eight<&'a Terrain<'a>>),
    CutCorners(CutCorners<&'a Terrain<'a>>),
    King(King<&'a Terrain<'a>>),
    Knight(Knight<&'a Terrain<'a>>),
    Maze(Maze<'a>),
}

impl<'a> Form<'a> {
    pub fn new(moves: Moves, terrain: &'a Terrain<'a>) -> Result<Self, Error> {
        Ok(match moves {
            _ if terrain.map.kind == Kind::Maze => {
                Self::Maze(Maze::new(terrain.map.size, terrain.cells.bytes)?)
            }
            Moves::Four => Self::Four(Four(terrain)),
            Moves::Eight => Self::Eight(Eight(terrain)),
            Moves::CutCorners => Self::CutCorners(CutCorners(terrain)),
            Moves::King => Self::King(King(terrain)),
            Moves::Knight => Self::Knight(Knight(terrain)),
        })
    }

    fn rules(&self) -> &dyn Rules {
        match self {
            Self::Four(rules) => rules,
            Self::Eight(rules) => rules,
            Self::CutCorners(rules) => rules,
            Self::King(rules) => rules,
            Self::Knight(rules) => rules,
            Self::Maze(rules) => rules,
        }
    }
}

pub type Turns<'a> = Option<Turning<&'a dyn Rules>>;

impl PathOptions {
    pub(super) fn turning<'a>(&self, form: &'a Form<'_>) -> Result<Turns<'a>, Error> {
        let turning =
            || Turning::scaled(form.rules(), self.scale, self.quarter_turn)?.facing(self.heading);
        (self.quarter_turn > 0).then(turning).transpose()
    }
}

pub fn either<'a>(turning: &'a Turns<'_>, form: &'a Form<'_>) -> &'a dyn Rules {
    turning.as_ref().map_or(form.rules(), |turning| turning)
}

#[inline(never)]
pub fn solver<'a>(
    rules: &dyn Rules,
    storage: &'a mut [u8],
    queue: &'a mut [u32],
) -> Result<Solver<'a>, Error> {
    Solver::with_states(rules.size(), rules.max_cost(), rules.states(), storage, queue)
}
