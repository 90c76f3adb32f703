//! Whole routes of `fewest` and of jump, which may break walls or leap them.

use std::hint::black_box;

use gridhop::map::WallGrid;
use gridhop_core::map::Walls;
use gridhop_core::rules::{Breakable, Four};
use gridhop_core::{Cell, Query, Size, fewest, jump};

use crate::jump::with_solver;
use crate::maps::{self, Map};
use crate::rivals::{breaking, jump_routes};
use crate::table::{self, Column::*, Row};

const BUDGET: u8 = 5;

pub fn routes() {
    let columns = [
        Time("`fewest`, 5 walls"),
        Ratio("BFS"),
        Ratio("A*"),
        Ratio("faster rival"),
        Time("jump, K = 5"),
        Ratio("BFS"),
        Ratio("A*"),
        Ratio("faster rival"),
        Ratio("`pathfinding`"),
    ];
    table::print(&columns, &maps::rows(|map| [&breaking(map)[..], &jumping(map)].concat()));
}

fn breaking(map: &Map) -> [f64; 4] {
    let (size, padded) = (map.walls.size(), map.padded(1));
    let rules = Four(Breakable(map.walls.as_map()));
    let (mut storage, mut scratch) =
        (vec![0; fewest::storage_len(size)], vec![0; fewest::scratch_len(size)]);
    // Like the rival's, this holds every arrival.
    let mut queue = vec![0; 3 * usize::from(BUDGET + 1) * (size.area() + 1)];
    let mut solver = fewest::Solver::with_words(size, &mut storage, &mut queue).unwrap();
    let (mut bfs, mut astar) = (breaking::Bfs::new(&padded), breaking::AStar::new(&padded));
    let [ours, bfs, astar] = map.race([
        &mut |from, to| {
            solver.search(&rules, from, to, BUDGET.into(), None).unwrap();
            solver.route(&rules, &mut scratch).unwrap().map(take_all)
        },
        &mut |from, to| bfs.moves(from, to, BUDGET),
        &mut |from, to| astar.moves(from, to, BUDGET),
    ]);
    [ours, bfs, astar, bfs.min(astar)]
}

fn jumping(map: &Map) -> [f64; 5] {
    let (padded, budget) = (jump_routes::Map::new(&map.walls), BUDGET.into());
    let mut bfs = jump_routes::Bfs::new(&padded);
    let mut astar = jump_routes::AStar::new(&padded, budget);
    let len = |route: jump_routes::Route| route.len() as u32;
    let [ours, bfs, astar, library] = with_solver(&map.walls, |solver| {
        map.race([
            &mut by_jump(solver, budget),
            &mut |from, to| bfs.route(Query { from, to, budget }).map(len),
            &mut |from, to| astar.route(Query { from, to, budget }).map(len),
            &mut |from, to| padded.pathfinding(Query { from, to, budget }).map(len),
        ])
    });
    [ours, bfs, astar, bfs.min(astar), library]
}

pub fn by_jump(
    solver: &mut jump::Solver<'_>,
    budget: u32,
) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let mut scratch = vec![0; jump::scratch_len(solver.size())];
    move |from, to| solver.route(Query { from, to, budget }, &mut scratch).unwrap().map(take_all)
}

/// Counts the moves one by one, as a route is worked out only as it is taken.
fn take_all(route: impl Iterator) -> u32 {
    route.map(black_box).fold(0, |moves, _| moves + 1)
}

/// The same 1,000 routes, each under 40 moves among 20% walls, in a corner of ever larger maps.
pub fn short_on_large_maps() {
    let mut rng = fastrand::Rng::with_seed(1);
    let corner = WallGrid::from_fn(Size::new(128, 128), |_| rng.u8(..100) < 20);
    let is_wall = |cell: Cell| corner.is_wall(Cell::new(cell.row % 128, cell.col % 128));
    let mut solvers = [128, 1024, 8192].map(|side| {
        let walls = WallGrid::from_fn(Size::new(side, side), is_wall);
        let storage = vec![0; jump::storage_len(walls.size())].leak();
        jump::Solver::with_words(&walls, storage, vec![0; crate::jump::QUEUE_LEN].leak()).unwrap()
    });
    let small = jump_routes::Map::new(&corner);
    let rows = [0, 5].map(|budget| {
        let mut near = |centre: u16, spread: u16| centre - spread + rng.u16(..=2 * spread);
        let trips = std::iter::repeat_with(|| {
            let from = Cell::new(near(64, 20), near(64, 20));
            (from, Cell::new(near(from.row, 10), near(from.col, 10)))
        });
        let mut bfs = jump_routes::Bfs::new(&small);
        let is_short = |&(from, to): &(Cell, Cell)| {
            !is_wall(from)
                && !is_wall(to)
                && bfs.route(Query { from, to, budget }).is_some_and(|route| route.len() < 40)
        };
        let trips = trips.filter(is_short).take(1000).collect();
        let map = Map { name: format!("K = {budget}"), walls: corner.clone(), trips };
        let [mut small, mut large, mut largest] =
            solvers.each_mut().map(|solver| by_jump(solver, budget));
        Row::new(&map.name, map.race([&mut small, &mut large, &mut largest]))
    });
    table::print(&[Time("128×128"), Ratio("1024×1024"), Ratio("8192×8192")], &rows);
}
