//! Whole routes of jump.

use std::hint::black_box;
use std::path::Path;

use gridhop::case::{Grid, WallGrid, cells};
use gridhop::input::Input;
use gridhop::maps::{self, Format, Options};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query, Size, jump};

use crate::jump::with_solver;
use crate::route_rivals::{AStar, Bfs, Map};
use crate::timing::{Bench, Row, time_after};

/// Between random free cells of the MovingAI maps in a folder.
pub fn on_real_maps(bench: &mut Bench) {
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
    for budget in [0, 5] {
        let rows: Vec<_> = paths.iter().map(|path| race(bench, path, budget)).collect();
        let columns = ["gridhop", "BFS", "A*", "faster of the two", "`pathfinding`"];
        bench.table(&format!("jump, a route on a real map, K = {budget}"), &columns, &rows);
    }
}

fn race(bench: &mut Bench, path: &Path, budget: u32) -> Row {
    let (name, walls) = (path.file_stem().unwrap().to_string_lossy(), load(path));
    let free: Vec<_> = cells(walls.size()).filter(|&cell| !walls.is_wall(cell)).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut end = || free[rng.usize(..free.len())];
    let count = if walls.size().area() > 100_000 { 20 } else { 100 };
    let queries: Vec<_> = (0..count).map(|_| Query { from: end(), to: end(), budget }).collect();

    let map = Map::new(&walls);
    let (mut bfs, mut astar) = (Bfs::new(&map), AStar::new(&map, budget));
    let lengths = |route: &mut dyn FnMut(Query) -> Option<Vec<u32>>| -> Vec<_> {
        queries.iter().map(|&query| Some(route(query)?.len())).collect()
    };
    let answers = lengths(&mut |query| bfs.route(query));
    let mut scratch = vec![0; jump::scratch_len(walls.size())];
    let [ours, bfs, astar] = with_solver(&walls, |solver| {
        bench.time_in_turns(
            &format!("routes/{name} K{budget}"),
            &answers,
            [
                &mut || our_lengths(solver, &mut scratch, &queries),
                &mut || lengths(&mut |query| bfs.route(query)),
                &mut || lengths(&mut |query| astar.route(query)),
            ],
        )
    });
    let library = time_after(ours, &answers, || lengths(&mut |query| map.pathfinding(query)));
    Row::new(name, [ours, bfs, astar, bfs.min(astar), library].map(|time| time / f64::from(count)))
}

/// Takes every move, as a route is worked out only as it is taken.
fn our_lengths(
    solver: &mut jump::Solver<'_>,
    scratch: &mut [u8],
    queries: &[Query],
) -> Vec<Option<usize>> {
    let mut length = |query| {
        let route = solver.route(query, scratch).unwrap()?;
        Some(route.map(black_box).fold(0, |moves, _| moves + 1))
    };
    queries.iter().map(|&query| length(query)).collect()
}

/// The same 1,000 routes, each under 40 moves among 20% walls, in a corner of ever larger maps.
pub fn short_on_large_maps(bench: &mut Bench) {
    let mut rng = fastrand::Rng::with_seed(1);
    let corner = WallGrid::from_fn(Size::new(128, 128), |_| rng.u8(..100) < 20);
    let is_wall = |cell: Cell| corner.is_wall(Cell::new(cell.row % 128, cell.col % 128));
    let maps = [128, 1024, 8192].map(|side| WallGrid::from_fn(Size::new(side, side), is_wall));
    let small = Map::new(&corner);
    let rows = [0, 5].map(|budget| {
        let mut near = |centre: u16, spread: u16| centre - spread + rng.u16(..=2 * spread);
        let queries = std::iter::repeat_with(|| {
            let from = Cell::new(near(64, 20), near(64, 20));
            Query { from, to: Cell::new(near(from.row, 10), near(from.col, 10)), budget }
        });
        let mut bfs = Bfs::new(&small);
        let (queries, answers): (Vec<_>, Vec<_>) = queries
            .filter(|query| !is_wall(query.from) && !is_wall(query.to))
            .filter_map(|query| {
                Some((query, Some(bfs.route(query).filter(|route| route.len() < 40)?.len())))
            })
            .take(1000)
            .unzip();
        let times = maps.each_ref().map(|walls| {
            let name = format!("short/{} K{budget}", walls.size().rows);
            let mut scratch = vec![0; jump::scratch_len(walls.size())];
            with_solver(walls, |solver| {
                bench.time(&name, &answers, || our_lengths(solver, &mut scratch, &queries)) / 1000.0
            })
        });
        Row::new(format!("K = {budget}"), times)
    });
    let columns = ["128×128", "1024×1024", "8192×8192"];
    bench.table_without_mean("jump, a short route by the size of the map", &columns, &rows);
}

fn load(path: &Path) -> WallGrid {
    let input = Input::from_bytes(&path.to_string_lossy(), std::fs::read(path).unwrap());
    let map = maps::load(input, Format::of(path), Options::new(Problem::Jump)).unwrap();
    let Grid::Walls(walls) = map.grid else { unreachable!() };
    walls
}
