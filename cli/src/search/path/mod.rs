//! The searches of `gridhop path`: which of the core's ready rules a command line means.

mod breaking;
mod cheapest;
mod stage;

use gridhop_core::rules::{
    Breakable, Costs, Eight, FnRules, Four, Ground, King, Knight, Rules, STEPS,
};

use self::breaking::Breaking;
use self::cheapest::Cheapest;
use self::stage::{Boxed, Stage};
use crate::case::Grid;
use crate::maps::Map;
use crate::route::Kind;
use crate::solver::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moves {
    /// Up, down, left and right
    #[value(alias = "4")]
    Four,
    /// Also diagonals, which cost √2 and cut no corner
    #[value(alias = "8")]
    Eight,
    /// Also diagonals, which cost 1 and need only their landing cell
    King,
    /// A chess knight's jumps, which cost 1
    Knight,
}

#[derive(Clone, Copy)]
pub struct PathRules {
    pub moves: Moves,
    /// `--break`.
    pub breaks: Option<u32>,
    pub min_budget: bool,
}

impl PathRules {
    pub fn breaks_walls(self) -> bool {
        self.breaks.is_some() || self.min_budget
    }

    /// The options have been checked against each other and the map's format.
    pub fn search<'a>(self, map: &'a Map, workspace: &'a mut Workspace) -> Boxed<'a> {
        let stage = Stage { map, kind: self.kind(), workspace };
        match (&map.fences, &map.grid, self.breaks_walls()) {
            (Some(fences), _, false) => Cheapest::boxed(stage, fences.rules(), false),
            (Some(fences), _, true) => {
                let maze = fences.rules();
                let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
                Breaking::boxed(stage, FnRules::new(maze.size(), &STEPS, 1, walls), self.breaks)
            }
            (None, Grid::Walls(walls), false) => self.cheapest(stage, walls),
            (None, Grid::Walls(walls), true) => match self.moves {
                Moves::Four => Breaking::boxed(stage, Four(Breakable(walls)), self.breaks),
                Moves::King => Breaking::boxed(stage, King(Breakable(walls)), self.breaks),
                Moves::Knight => Breaking::boxed(stage, Knight(Breakable(walls)), self.breaks),
                Moves::Eight => unreachable!("--moves eight breaks no walls"),
            },
            (None, Grid::Heights(costs), _) => {
                let (least, most) = costs.range().unwrap_or_default();
                self.cheapest(stage, Costs::new(costs, least as u16..=most as u16))
            }
        }
    }

    fn cheapest<'a>(self, stage: Stage<'a>, ground: impl Ground + 'a) -> Boxed<'a> {
        match self.moves {
            Moves::Four => Cheapest::boxed(stage, Four(ground), false),
            Moves::Eight => Cheapest::boxed(stage, Eight(ground), true),
            Moves::King => Cheapest::boxed(stage, King(ground), false),
            Moves::Knight => Cheapest::boxed(stage, Knight(ground), false),
        }
    }

    fn kind(self) -> Kind {
        if self.moves == Moves::Knight { Kind::Jump } else { Kind::Step }
    }
}
