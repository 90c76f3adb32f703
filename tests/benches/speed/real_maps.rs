//! The MovingAI maps in the folder that `GRIDHOP_MAPS` names, with trips between random free cells.

use std::path::Path;

use gridhop::case::{Grid, WallGrid, cells};
use gridhop::read::Input;
use gridhop::read::maps::{self, Format, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;

pub struct RealMap {
    pub name: String,
    pub walls: WallGrid,
    pub trips: Vec<(Cell, Cell)>,
}

/// `None` if no folder is named.
pub fn load() -> Option<Vec<RealMap>> {
    let folder = gridhop_tests::cli::workspace().join(std::env::var_os("GRIDHOP_MAPS")?);
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .expect("GRIDHOP_MAPS")
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    assert!(!paths.is_empty(), "GRIDHOP_MAPS holds no .map file");
    Some(paths.iter().map(|path| read(path)).collect())
}

fn read(path: &Path) -> RealMap {
    let input = Input::from_bytes(&path.to_string_lossy(), std::fs::read(path).unwrap());
    let map = maps::load(input, Format::of(path), &Options::new(Problem::Jump)).unwrap();
    let Grid::Walls(walls) = map.grid else { unreachable!() };
    let free: Vec<_> = cells(walls.size()).filter(|&cell| !walls.is_wall(cell)).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut end = || free[rng.usize(..free.len())];
    // Enough that a branch predictor cannot learn a small map's trips by heart.
    let count = (20_000_000 / walls.size().area().max(20_000)).max(20);
    let trips = (0..count).map(|_| (end(), end())).collect();
    RealMap { name: path.file_stem().unwrap().to_string_lossy().into(), walls, trips }
}
