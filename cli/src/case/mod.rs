//! What the steps hand on to each other: grids, maps and routes, whatever file they came from.

mod clearing;
mod costs;
mod fences;
mod grid;
mod judge_text;
mod line;
mod map;
mod route;
mod units;

use gridhop_core::{Move, Query};

pub use self::clearing::Clearing;
pub use self::costs::{CostGrid, CostList};
pub use self::fences::Fences;
pub use self::grid::{Grid, HeightGrid, Layer, WallGrid, cells};
pub use self::judge_text::write_cases;
pub use self::line::{Line, lines};
pub use self::map::{MAX_ENDS, Map, Obstacle};
pub use self::route::{Kind, Leg, Route};
pub use self::units::{Frame, MAX_LENGTH, Point, Site, Units};

/// A grid and one question about it, as the judge puts them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub grid: Grid,
    pub query: Query,
}

/// The answer to a [`Case`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// `None` if the goal cannot be reached.
    pub moves: Option<u32>,
    /// `None` too if the route was not asked for.
    pub route: Option<Vec<Move>>,
}
