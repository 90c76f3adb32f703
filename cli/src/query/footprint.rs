//! `--radius` and `--margin`.

use anyhow::{Result, ensure};
use gridhop_core::map::{Clearance, FnMap, Footprint, Survey, Walls};
use gridhop_core::rules::Movement;
use gridhop_core::{Cell, MAX_SIDE};

use super::options::{End, RouteForm, RouteOptions, Task};
use crate::map::{ClearanceMap, Layer, Map, Obstacle, Units, cells};

/// The core takes lengths as whole numbers. With this many parts to a cell, no two different
/// clearances round to the same number.
const PARTS: f64 = (1 << 18) as f64;

/// 0.225 / 0.05 may come to a hair above 4.5, and must still only touch the wall.
const ROUNDING: f64 = 1e-12;

/// The robot's radius and the margin beyond it, in the map's units.
#[derive(Clone, Copy)]
pub struct RobotFootprint {
    pub radius: f64,
    pub margin: f64,
    /// Whether the output says how close the route comes to a wall.
    pub is_reported: bool,
}

impl RobotFootprint {
    /// Shuts each free cell on which the robot would overlap a wall's square. Their costs stay until
    /// [`finish`](Self::finish), since a start may have to back away over them.
    pub fn inflate_walls(self, map: &mut Map, notes: &mut Vec<String>) -> Result<()> {
        let (size, footprint) = (map.grid.size(), self.footprint(map, notes)?);
        // As in nav2, only what is known to be in the way is kept clear of.
        let solid = FnMap::new(size, |cell| {
            matches!(map.obstacle(cell), Some(Obstacle::Wall | Obstacle::Water | Obstacle::Land))
        });
        let (mut table, mut scratch) = (Layer::filled(size, 0), vec![0; Survey::scratch_len(size)]);
        let grown = Clearance::measure(&solid, &mut table.cells, &mut scratch)?.grown(footprint)?;
        let costs = map.costs.take();
        for cell in cells(size).filter(|&cell| grown.is_wall(cell)) {
            if !map.grid.is_blocked(cell) {
                map.set(cell, Some(Obstacle::NearWall));
            }
        }
        map.costs = costs;
        map.clearance_map =
            Some(ClearanceMap { table, footprint, affects_moves: self.margin > 0.0 });
        Ok(())
    }

    /// Call this once the starts are known. Unless a move needs the clearance map, it makes plain walls
    /// of the shut cells, which are faster to search. Returns a note if a start must back away.
    pub fn finish(
        self,
        map: &mut Map,
        options: RouteOptions,
        starts: impl Iterator<Item = Cell>,
    ) -> Option<String> {
        let is_near_wall = |map: &Map, cell| map.obstacle(cell) == Some(Obstacle::NearWall);
        let mut shut_starts = starts.filter(|&it| !options.breaks_walls() && is_near_wall(map, it));
        let backs_away = shut_starts.find(|&start| !options.shuts(map, End::Start, start));
        let note = backs_away.map(|start| map.units.show(start)).map(|start| {
            format!(
                "the start {start} is within --radius of a wall, so a route from it first backs away"
            )
        });
        let cuts_corners = options.task == Task::Path(Movement::CutCorners) && self.radius > 0.0;
        map.clearance_map
            .iter_mut()
            .for_each(|it| it.affects_moves |= backs_away.is_some() || cuts_corners);
        if map.clearance_for_moves().is_some() {
            return note;
        }
        map.clearance_map.take_if(|_| !self.is_reported && options.form != RouteForm::Smooth);
        if let Some(mut costs) = map.costs.take() {
            let shut = cells(map.grid.size()).filter(|&cell| is_near_wall(map, cell));
            shut.for_each(|cell| costs.shut(cell));
            map.costs = Some(costs);
        }
        note
    }

    fn footprint(self, map: &Map, notes: &mut Vec<String>) -> Result<Footprint> {
        let [radius, margin] = [self.radius, self.margin].map(|it| it / map.units.side());
        ensure!(margin <= MAX_SIDE.into(), "the limit for --margin is {MAX_SIDE} cells");
        let why = match map.units {
            Units::Cells => "it counts cells; for metres on a ROS map, add --world".into(),
            Units::Metres(frame) => format!("cells are {} m apart", frame.resolution),
        };
        if radius > 0.0 && radius < 0.5 - ROUNDING {
            notes.push(format!("--radius {} is too small to block any cell: {why}", self.radius));
        } else if margin > 0.0 && radius + margin <= 0.5 {
            notes.push(format!("--margin {} reaches no cell: {why}", self.margin));
        }
        // The square of a cell's clearance is a whole number of quarters. Rounded up to whole parts,
        // the radius must not pass the nearest that is open.
        let radius = radius * (1.0 - ROUNDING);
        let nearest_open = (4.0 * radius * radius).ceil().sqrt() / 2.0;
        // A radius that saturates is wider than any map.
        let radius = (radius * PARTS).ceil().min((nearest_open * PARTS).floor());
        Ok(Footprint::new(radius as u32, (margin * PARTS) as u32, PARTS as u32))
    }
}
