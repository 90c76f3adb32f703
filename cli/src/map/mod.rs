//! A map in memory, whatever file it came from: its grid, costs, maze walls and units.

mod clearing;
mod costs;
mod fences;
mod grid;
mod line;
mod map;
mod units;

pub use self::clearing::Clearing;
pub use self::costs::{CostGrid, CostList};
pub use self::fences::Fences;
pub use self::grid::{Grid, HeightGrid, Layer, WallGrid, cells};
pub use self::line::{Line, lines};
pub use self::map::{MAX_ENDS, Map, Obstacle};
pub use self::units::{Frame, MAX_LENGTH, Point, Site, Units};
