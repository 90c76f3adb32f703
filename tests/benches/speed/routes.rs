//! jump between random ends, on the MovingAI maps of a folder.

use std::path::Path;

use gridhop::case::{Grid, WallGrid, cells};
use gridhop::input::Input;
use gridhop::maps::{self, Format, Options};
use gridhop_core::Query;
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;

use crate::jump::ours_and_pruned;
use crate::timing::{Bench, Row};

const QUERIES: usize = 30;

pub fn random_ends(bench: &mut Bench) {
    let Some(folder) = std::env::var_os("GRIDHOP_MAPS") else {
        return bench
            .remark("No real maps were measured: set GRIDHOP_MAPS to a folder of .map files.");
    };
    let folder = gridhop_tests::cli::workspace().join(folder);
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .expect("GRIDHOP_MAPS")
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    assert!(!paths.is_empty(), "GRIDHOP_MAPS holds no .map file");
    for budget in [5, 30] {
        let row = |path: &_| {
            let (name, walls) = (Path::file_stem(path).unwrap().to_string_lossy(), load(path));
            let free: Vec<_> = cells(walls.size()).filter(|&cell| !walls.is_wall(cell)).collect();
            let mut rng = fastrand::Rng::with_seed(1);
            let mut end = || free[rng.usize(..free.len())];
            let queries: Vec<_> =
                (0..QUERIES).map(|_| Query { from: end(), to: end(), budget }).collect();
            Row::new(
                &*name,
                ours_and_pruned(bench, &format!("maps/{name} K{budget}"), &walls, &queries),
            )
        };
        let rows: Vec<_> = paths.iter().map(|path| path.as_path()).map(row).collect();
        bench.table(&format!("jump, random ends, K = {budget}"), &["gridhop", "pruned BFS"], &rows);
    }
}

fn load(path: &Path) -> WallGrid {
    let input = Input::from_bytes(&path.to_string_lossy(), std::fs::read(path).unwrap());
    let map = maps::load(input, Format::of(path), Options::new(Problem::Jump)).unwrap();
    let Grid::Walls(walls) = map.grid else { unreachable!() };
    walls
}
