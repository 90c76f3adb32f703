//! The maps that routes are raced on, with trips between random free cells.

use std::path::Path;

use gridhop::map::{Grid, WallGrid, cells};
use gridhop::read::Input;
use gridhop::read::maps::{self, Format, Options};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Size};

use crate::rivals::padded::Padded;
use crate::table::Row;
use crate::timing::race;

/// Gives the total of a route between two cells.
pub type Router<'a> = &'a mut dyn FnMut(Cell, Cell) -> Option<u32>;

pub struct Map {
    pub name: String,
    pub walls: WallGrid,
    pub trips: Vec<(Cell, Cell)>,
}

impl Map {
    fn new(name: String, walls: WallGrid) -> Self {
        let free: Vec<_> = cells(walls.size()).filter(|&cell| !walls.is_wall(cell)).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut end = || free[rng.usize(..free.len())];
        // Enough that a branch predictor cannot learn a small map's trips by heart.
        let count = (20_000_000 / walls.size().area().max(20_000)).max(20);
        Self { name, walls, trips: (0..count).map(|_| (end(), end())).collect() }
    }

    /// For searches of the whole map, which take longer and vary less.
    pub fn with_fewer_trips(&self) -> Self {
        let trips = self.trips[..self.trips.len() / 10].to_vec();
        Self { name: self.name.clone(), walls: self.walls.clone(), trips }
    }

    /// A random cost from 1 to `most` for each free cell, and 0 for a wall.
    pub fn costs(&self, most: u8) -> Vec<u8> {
        let mut rng = fastrand::Rng::with_seed(2);
        self.walls.cells.iter().map(|&is_wall| if is_wall { 0 } else { rng.u8(1..=most) }).collect()
    }

    /// Costs from 1 to 9 that are the same across each lozenge of 150 cells, as a game's terrain is.
    pub fn patches(&self) -> Vec<u8> {
        let cost = |cell: Cell| {
            let (row, col) = (u64::from(cell.row), u64::from(cell.col));
            let patch = ((row + col / 2) / 10) << 32 | (col / 15);
            [1, 1, 2, 3, 5, 9][fastrand::Rng::with_seed(patch).usize(..6)]
        };
        let size = self.walls.size();
        cells(size).map(|cell| if self.walls.is_wall(cell) { 0 } else { cost(cell) }).collect()
    }

    pub fn padded(&self, most_cost: u8) -> Padded {
        Padded::new(self.walls.size(), &self.costs(most_cost))
    }

    /// Each router's seconds for the mean trip.
    pub fn race<const N: usize>(&self, routers: [Router<'_>; N]) -> [f64; N] {
        let mut racers = routers.map(|router| {
            move || self.trips.iter().map(|&(from, to)| router(from, to)).collect::<Vec<_>>()
        });
        let times = race(&self.name, racers.each_mut().map(|racer| racer as &mut dyn FnMut() -> _));
        times.map(|time| time / self.trips.len() as f64)
    }
}

/// The MovingAI maps in the folder that `GRIDHOP_MAPS` names.
pub fn real() -> Vec<Map> {
    let folder = std::env::var_os("GRIDHOP_MAPS")
        .expect("this table needs GRIDHOP_MAPS, a folder of .map files");
    let mut paths: Vec<_> = std::fs::read_dir(gridhop_tests::cli::workspace().join(folder))
        .expect("GRIDHOP_MAPS")
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    assert!(!paths.is_empty(), "GRIDHOP_MAPS holds no .map file");
    paths.iter().map(|path| read(path)).collect()
}

fn read(path: &Path) -> Map {
    let input = Input::from_bytes(&path.to_string_lossy(), std::fs::read(path).unwrap());
    let map = maps::load(input, Format::of(path), &Options::new(Problem::Jump)).unwrap().map;
    let Grid::Walls(walls) = map.grid else { unreachable!() };
    Map::new(path.file_stem().unwrap().to_string_lossy().into(), walls)
}

/// A row for each real map, and one for their mean.
pub fn rows<T: Into<Vec<f64>>>(times: impl Fn(&Map) -> T) -> Vec<Row> {
    let mut rows: Vec<_> = real().iter().map(|map| Row::new(&map.name, times(map))).collect();
    rows.push(Row::mean(&rows));
    rows
}

/// The same, and then rows for scattered walls, which stay out of the mean.
pub fn rows_with_clutter<T: Into<Vec<f64>>>(times: impl Fn(&Map) -> T) -> Vec<Row> {
    let clutter = [1, 10, 30].map(|percent| {
        let mut rng = fastrand::Rng::with_seed(3);
        let walls = WallGrid::from_fn(Size::new(512, 512), |_| rng.u8(..100) < percent);
        Map::new(format!("512×512, {percent}% walls"), walls)
    });
    let mut rows = rows(&times);
    rows.extend(clutter.iter().map(|map| Row::new(&map.name, times(map))));
    rows
}
