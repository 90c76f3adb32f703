//! A map together with what else its file says.

use std::path::PathBuf;

use gridhop_core::Cell;

use super::grid::{Grid, WallGrid};
use super::maze_walls::MazeWalls;
use super::terrain::Map;

/// The most starts, and the most goals, that may be marked or given one by one.
pub const MAX_ENDS: usize = 100_000;

/// What a reader returns. Only `map` reaches a search.
#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub map: Map,
    pub marks: MarkedEnds,
    /// What the user should know about how the file was understood.
    pub notes: Vec<String>,
    /// The image that a ROS map's YAML file names. No output may overwrite it.
    pub image: Option<PathBuf>,
}

/// The starts and goals that a file marks. They count unless the command line gives others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarkedEnds {
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// Whether the starts are one patch of a picture, of which any cell will do, and the goals another.
    pub are_patches: bool,
    /// An end that is not marked is a corner of the map, unless this says why it must be given.
    pub why_no_default: Option<String>,
}

impl From<Map> for MapFile {
    fn from(map: Map) -> Self {
        Self { map, marks: MarkedEnds::default(), notes: Vec::new(), image: None }
    }
}

impl From<Grid> for MapFile {
    fn from(grid: Grid) -> Self {
        Map::from(grid).into()
    }
}

impl From<MazeWalls> for MapFile {
    fn from(walls: MazeWalls) -> Self {
        let mut file = Self::from(Grid::Walls(WallGrid::open(walls.0.size)));
        file.map.maze_walls = Some(walls);
        file
    }
}
