//! A map in memory, whatever file it came from: its grid, costs, maze walls and units.

mod clearance;
mod costs;
mod file;
mod grid;
mod maze_walls;
mod segment;
mod terrain;
mod units;

pub use self::clearance::ClearanceMap;
pub use self::costs::{CostGrid, CostList};
pub use self::file::{MAX_ENDS, MapFile, MarkedEnds};
pub use self::grid::{Grid, HeightGrid, Layer, WallGrid, cells};
pub use self::maze_walls::{MAX_MAZE_SIDE, MazeWalls};
pub use self::segment::{Segment, segments};
pub use self::terrain::{Map, Obstacle};
pub use self::units::{Frame, MAX_LENGTH, Point, Site, Units};
