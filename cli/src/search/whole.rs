//! Rules whose costs the core takes as they are: plain walls, or small whole costs, with no turns.

use anyhow::Result;
use gridhop_core::cheapest::{Landmarks, Solver};
use gridhop_core::map::Prepared;
use gridhop_core::rules::{AnyMoves, CutCorners, Eight, Four, Ground, Movement, Rules};
use gridhop_core::{Cell, Error, Outcome, Pathfinder};

use super::landmarks;
use super::memory::grown;
use crate::map::{Map, WallGrid};
use crate::system::try_vec;

/// A search is compiled once for each type of rules. Routes past plain walls have a copy of their own,
/// as they call the rules for each node. All else shares the copy for `dyn Rules`, which keeps the build short.
pub enum WholeRules<'a> {
    Four(Four<Prepared<'a>>),
    Eight(Eight<Prepared<'a>>),
    /// Costs that vary and are never 0. The core asks for a whole window of them in each call.
    Terrain(Box<dyn Rules + 'a>),
    Rare(Box<dyn Rules + 'a>),
}

impl<'a> WholeRules<'a> {
    /// `None` if the costs are not all whole and small.
    pub fn new(
        map: &'a Map,
        walls: &'a WallGrid,
        movement: Movement,
        storage: &'a mut Vec<u8>,
    ) -> Result<Option<Self>> {
        if let Some(costs) = &map.costs {
            return Ok(costs.ground().map(|costs| {
                let varies = (1..*costs.entry_costs().end()).contains(costs.entry_costs().start());
                match movement {
                    Movement::Four if varies => Self::Terrain(Box::new(Four(costs))),
                    Movement::Eight if varies => Self::Terrain(Box::new(Eight(costs))),
                    _ => Self::Rare(Box::new(AnyMoves(movement, costs))),
                }
            }));
        }
        Ok(Some(match (&map.maze_walls, movement) {
            (Some(maze_walls), _) => Self::Rare(Box::new(maze_walls.rules())),
            (None, Movement::Four) => Self::Four(Four(prepared(walls, storage)?)),
            (None, Movement::Eight) => Self::Eight(Eight(prepared(walls, storage)?)),
            (None, Movement::CutCorners) => {
                Self::Rare(Box::new(CutCorners(prepared(walls, storage)?)))
            }
            (None, _) => Self::Rare(Box::new(AnyMoves(movement, walls.as_map()))),
        }))
    }

    /// Four-way moves past walls, and ground with free moves, have engines that gain nothing.
    pub fn gains_by_landmarks(&self, trips: &[(Cell, Cell)]) -> bool {
        let has_costs = match self {
            Self::Eight(_) => false,
            Self::Terrain(_) => true,
            _ => return false,
        };
        landmarks::repay(self.as_dyn().size(), has_costs, trips)
    }

    /// Landmarks only save time. So if there is no memory for them, or a total overflows, the trips
    /// go without.
    pub fn with_landmarks(
        self,
        trips: &[(Cell, Cell)],
        finder: &mut Pathfinder,
        index: &'a mut Vec<[u32; landmarks::COUNT]>,
    ) -> Self {
        // Behind `dyn`, all rules share one copy of the fields. The few bytes are leaked, since the
        // landmarks that borrow them are kept until the command ends.
        let rules = Box::leak(Box::new(self)).as_dyn();
        // The middle trip is as likely as any to lie in the region where most of them do.
        let mut starts = trips.iter().skip(trips.len() / 2).map(|&(from, _)| from);
        let within = starts.find(|&cell| !rules.is_blocked(cell)).unwrap_or_default();
        *index = try_vec([0; landmarks::COUNT], rules.size().area()).unwrap_or_default();
        match finder.with_solver(rules, |solver| Landmarks::new(rules, within, solver, index)) {
            Ok(landmarks) => Self::Rare(Box::new(landmarks)),
            Err(_) => Self::Rare(Box::new(rules)),
        }
    }

    pub fn as_dyn(&self) -> &dyn Rules {
        match self {
            Self::Four(rules) => rules,
            Self::Eight(rules) => rules,
            Self::Terrain(rules) | Self::Rare(rules) => &**rules,
        }
    }

    pub fn search(
        &self,
        solver: &mut Solver,
        from: &[Cell],
        to: &[Cell],
    ) -> Result<Outcome, Error> {
        match self {
            Self::Four(rules) => solver.search(rules, from, to, None),
            Self::Eight(rules) => solver.search(rules, from, to, None),
            _ => solver.search(self.as_dyn(), from, to, None),
        }
    }
}

/// Preparing takes less time than reading the map did. So it is always done, and a query has the
/// same route alone as in a scenario.
fn prepared<'a>(walls: &WallGrid, storage: &'a mut Vec<u8>) -> Result<Prepared<'a>> {
    Ok(Prepared::new(&walls.as_map(), grown(storage, Prepared::storage_len(walls.size))?)?)
}
