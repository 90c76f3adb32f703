//! The terrain that a route crosses: a grid with its costs, its maze walls and its units.

use gridhop_core::Cell;
use gridhop_core::map::Heights;

use super::clearance::ClearanceMap;
use super::costs::CostGrid;
use super::grid::{Grid, Layer};
use super::maze_walls::MazeWalls;
use super::units::{Site, Units};

/// Why a cell cannot be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A wall, or a cell of a height map that has no height.
    Wall,
    /// Free, but within `--radius` of a wall.
    NearWall,
    /// What a ROS map has not seen.
    Unknown,
    /// A cell of a ROS map in scale mode that is 99% occupied.
    NearlyOccupied,
    /// What lies around the picture of a maze.
    Outside,
    /// On a MovingAI map, water stops a route that starts on land, and land one that starts on
    /// water.
    Water,
    Land,
}

impl Obstacle {
    /// Whether this is free ground on the other side of a shore or of a maze's outer wall.
    /// `--break` cannot open it.
    pub fn is_other_side(self) -> bool {
        matches!(self, Self::Outside | Self::Water | Self::Land)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub grid: Grid,
    pub costs: Option<CostGrid>,
    /// The walls of a maze, whose grid has none.
    pub maze_walls: Option<MazeWalls>,
    /// Why each blocked cell is blocked. `None` if all are plain walls.
    reasons: Option<Layer<Obstacle>>,
    /// It is set by `--radius` or `--margin`, and dropped once no step needs it.
    pub clearance_map: Option<ClearanceMap>,
    pub units: Units,
    /// Where the map lies, for the header of a saved field, or why that is not known.
    pub site: Result<Site, String>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            costs: None,
            maze_walls: None,
            reasons: None,
            clearance_map: None,
            units: Units::Cells,
            site: Ok(Site::NOWHERE),
        }
    }
}

impl Map {
    #[inline]
    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let reason = || self.reasons.as_ref().map_or(Obstacle::Wall, |reasons| reasons[cell]);
        self.grid.is_blocked(cell).then(reason)
    }

    /// Whether any cell has an obstacle, other than a wall, that `is_wanted`.
    pub fn has(&self, is_wanted: impl Fn(Obstacle) -> bool) -> bool {
        self.reasons.iter().flat_map(|reasons| &reasons.cells).any(|&reason| is_wanted(reason))
    }

    /// Shuts a cell of a grid of walls, or with `None` opens one of a map that has no costs.
    #[inline]
    pub fn set(&mut self, cell: Cell, obstacle: Option<Obstacle>) {
        let Grid::Walls(walls) = &mut self.grid else { unreachable!("heights are not edited") };
        walls[cell] = obstacle.is_some();
        self.costs.iter_mut().for_each(|costs| costs.shut(cell));
        let reason = obstacle.unwrap_or(Obstacle::Wall);
        if reason != Obstacle::Wall || self.reasons.is_some() {
            let all_walls = || Layer::filled(walls.size, Obstacle::Wall);
            self.reasons.get_or_insert_with(all_walls)[cell] = reason;
        }
    }

    /// The height or the cost of a cell that has one.
    pub fn amount(&self, cell: Cell) -> Option<f64> {
        match (&self.grid, &self.costs) {
            (Grid::Heights(heights), _) => heights.height(cell).map(f64::from),
            (Grid::Walls(walls), Some(costs)) if !walls[cell] => Some(costs.of(cell)),
            _ => None,
        }
    }

    /// The clearance map, if each move must be checked against it.
    pub fn clearance_for_moves(&self) -> Option<&ClearanceMap> {
        self.clearance_map.as_ref().filter(|clearance_map| clearance_map.affects_moves)
    }

    /// The factor from the map's own costs to the printed ones.
    #[inline]
    pub fn factor(&self) -> f64 {
        self.units.side() * self.costs.as_ref().map_or(1.0, |costs| costs.scale)
    }

    /// A cost in the map's own numbers, as it is printed.
    #[inline]
    pub fn printed(&self, cost: f64) -> f64 {
        self.units.length(cost * self.costs.as_ref().map_or(1.0, |costs| costs.scale))
    }
}
