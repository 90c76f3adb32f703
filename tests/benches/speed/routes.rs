//! Whole routes of jump.

use std::hint::black_box;

use gridhop::case::{WallGrid, cells};
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query, Size, jump};

use crate::jump::with_solver;
use crate::real_maps::RealMap;
use crate::route_rivals::{AStar, Bfs, Map, Route};
use crate::rules_rivals::{self, Padded, TwoBuckets};
use crate::timing::{Bench, Row, time_after};

pub fn on_real_maps(bench: &mut Bench, maps: &[RealMap]) {
    for budget in [0, 5] {
        let rows: Vec<_> = maps.iter().map(|map| race(bench, map, budget)).collect();
        let columns = ["gridhop", "BFS", "A*", "faster of the two", "`pathfinding`"];
        bench.table(&format!("jump, a route on a real map, K = {budget}"), &columns, &rows);
    }
}

fn race(bench: &mut Bench, RealMap { name, walls, trips }: &RealMap, budget: u32) -> Row {
    let queries: Vec<_> = trips.iter().map(|&(from, to)| Query { from, to, budget }).collect();

    let map = Map::new(walls);
    let lengths = |route: &mut dyn FnMut(Query) -> Option<u32>| -> Vec<_> {
        queries.iter().map(|&query| route(query)).collect()
    };
    let len = |route: Route| route.len() as u32;
    // With no jumps, the rivals are those of four-way `cheapest`.
    let costs: Vec<_> = cells(walls.size()).map(|cell| u8::from(!walls.is_wall(cell))).collect();
    let padded = Padded::new(walls.size(), &costs);
    let [mut bfs, mut astar]: [Box<dyn FnMut(Query) -> Option<u32>>; 2] = if budget == 0 {
        let (mut bfs, mut astar) =
            (rules_rivals::Bfs::new(&padded), rules_rivals::AStar::new(&padded));
        let mut buckets = TwoBuckets::default();
        [
            Box::new(move |query| bfs.cost(query.from, query.to)),
            Box::new(move |query| astar.cost::<4>(&mut buckets, query.from, query.to)),
        ]
    } else {
        let (mut bfs, mut astar) = (Bfs::new(&map), AStar::new(&map, budget));
        [
            Box::new(move |query| bfs.route(query).map(len)),
            Box::new(move |query| astar.route(query).map(len)),
        ]
    };
    let answers = lengths(&mut bfs);
    let mut scratch = vec![0; jump::scratch_len(walls.size())];
    let [ours, bfs, astar] = with_solver(walls, |solver| {
        bench.time_in_turns(
            &format!("routes/{name} K{budget}"),
            &answers,
            [
                &mut || our_lengths(solver, &mut scratch, &queries),
                &mut || lengths(&mut bfs),
                &mut || lengths(&mut astar),
            ],
        )
    });
    let library =
        time_after(ours, &answers, || lengths(&mut |query| map.pathfinding(query).map(len)));
    Row::new(
        name,
        [ours, bfs, astar, bfs.min(astar), library].map(|time| time / trips.len() as f64),
    )
}

/// Takes every move, as a route is worked out only as it is taken.
fn our_lengths(
    solver: &mut jump::Solver<'_>,
    scratch: &mut [u8],
    queries: &[Query],
) -> Vec<Option<u32>> {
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
                Some((query, Some(bfs.route(query).filter(|route| route.len() < 40)?.len() as u32)))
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
