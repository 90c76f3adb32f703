//! The kinds of move, and the core's rules for each.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{Clear, CutCorners, Eight, Four, Ground, King, Knight, Rules};

use crate::map::{ClearanceMap, Map, Obstacle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moves {
    /// Up, down, left and right
    #[value(alias = "4")]
    Four,
    /// Also diagonals, which cost √2 and cut no corner
    #[value(alias = "8")]
    Eight,
    /// `Eight` with `--cut-corners`.
    #[value(skip)]
    CutCorners,
    /// Also diagonals, which cost 1 and need only their landing cell
    King,
    /// A chess knight's jumps, which cost 1
    Knight,
}

/// Evaluates `$body` with the core's `$rules` for `$moves` over `$ground`.
macro_rules! with_rules {
    ($moves:expr, $ground:expr, |$rules:ident| $body:expr) => {
        with_rules!($moves, $ground, $rules, $body; Four Eight CutCorners King Knight)
    };
    ($moves:expr, $ground:expr, $rules:ident, $body:expr; $($name:ident)*) => {
        match $moves {$(
            Moves::$name => {
                let $rules = $name($ground);
                $body
            }
        )*}
    };
}

impl Moves {
    pub fn over<'a>(self, ground: impl Ground + 'a) -> Box<dyn Rules + 'a> {
        with_rules!(self, ground, |rules| Box::new(rules))
    }

    /// These moves for a robot. They know the walls and the footprint, and no costs.
    pub fn kept_clear<'a>(
        self,
        map: &'a Map,
        clearance_map: &'a ClearanceMap,
    ) -> Result<Box<dyn Rules + 'a>> {
        let is_wall = |cell| map.obstacle(cell).is_some_and(|it| it != Obstacle::NearWall);
        let (clearance, footprint) = (clearance_map.clearance(), clearance_map.footprint);
        Ok(with_rules!(self, FnMap::new(map.grid.size(), is_wall), |rules| {
            Box::new(Clear::new(rules, clearance, footprint)?)
        }))
    }

    /// Whether a route may begin on `start`, which is within the radius.
    pub fn can_back_away(self, map: &Map, start: Cell) -> bool {
        let rules = map
            .clearance_map
            .as_ref()
            .and_then(|clearance_map| self.kept_clear(map, clearance_map).ok());
        rules.is_some_and(|rules| rules.may_start(start, 0))
    }
}
