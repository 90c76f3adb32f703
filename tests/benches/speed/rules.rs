//! Whole routes of `cheapest` and `fewest`, on real maps.

use std::hint::black_box;

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use gridhop::case::cells;
use gridhop_core::map::{SliceMap, Walls};
use gridhop_core::rules::{Breakable, Costs, Eight, Four, Rules};
use gridhop_core::{Cell, Queue, cheapest, fewest};

use crate::real_maps::RealMap;
use crate::rules_rivals::{AStar, Bfs, Breaker, Buckets, Heap, Padded, TwoBuckets};
use crate::timing::{Bench, Row, time_after};

/// 32 KB, for every map.
const QUEUE_LEN: usize = 8192;
const BREAKS: u8 = 5;

pub fn on_real_maps(bench: &mut Bench, maps: &[RealMap]) {
    let mut table = |title, columns: &[&str], race: fn(&mut Bench, &RealMap) -> Vec<f64>| {
        let row = |map: &RealMap| {
            let times = race(bench, map).into_iter().map(|time| time / map.trips.len() as f64);
            Row::new(&map.name, times.collect::<Vec<_>>())
        };
        let rows: Vec<_> = maps.iter().map(row).collect();
        bench.table(title, columns, &rows);
    };
    let columns = ["gridhop", "heap A*", "`pathfinding`", "`grid_pathfinding`"];
    table("cheapest, eight-way", &columns, eight_way);
    table("cheapest, four-way", &["gridhop", "BFS", "bucket A*", "faster of the two"], four_way);
    table(
        "cheapest, four-way, costs 1 to 9",
        &["gridhop", "heap A*", "bucket A*"],
        four_with_costs,
    );
    table("cheapest, eight-way, costs 1 to 9", &["gridhop", "heap A*"], eight_with_costs);
    table("fewest, breaking 5 walls", &["gridhop", "BFS"], breaking);
}

fn eight_way(bench: &mut Bench, map: &RealMap) -> Vec<f64> {
    let (walls, padded) = (wall_flags(map), Padded::new(map.walls.size(), &costs(map, 1)));
    let rules = Eight(SliceMap::new(map.walls.size(), &walls).unwrap());
    let (mut astar, mut heap) = (AStar::new(&padded), Heap::default());
    let mut rival = || totals(map, |from, to| astar.cost::<8>(&mut heap, from, to));
    let (name, answers) = (format!("eight/{}", map.name), rival());
    let [ours, astar] =
        bench.time_in_turns(&name, &answers, [&mut by_cheapest(map, &rules), &mut rival]);
    let library =
        time_after(ours, &answers, || totals(map, |from, to| padded.pathfinding::<8>(from, to)));
    vec![ours, astar, library, time_jump_points(ours, map, &answers)]
}

/// It cuts corners, so all that can be checked is that it reaches the goals that we do.
fn time_jump_points(ours: f64, map: &RealMap, answers: &[Option<u32>]) -> f64 {
    let size = map.walls.size();
    let mut grid = PathingGrid::new(size.cols.into(), size.rows.into(), false);
    for cell in cells(size).filter(|&cell| map.walls.is_wall(cell)) {
        grid.set(cell.col.into(), cell.row.into(), true);
    }
    grid.initialize();
    grid.generate_components();
    let point = |cell: Cell| Point::new(cell.col.into(), cell.row.into());
    time_after(ours, &true, || {
        map.trips.iter().zip(answers).all(|(&(from, to), answer)| {
            let route = black_box(grid.get_path_single_goal(point(from), point(to), false));
            route.is_some() || answer.is_none()
        })
    })
}

fn four_way(bench: &mut Bench, map: &RealMap) -> Vec<f64> {
    let (walls, padded) = (wall_flags(map), Padded::new(map.walls.size(), &costs(map, 1)));
    let rules = Four(SliceMap::new(map.walls.size(), &walls).unwrap());
    let (mut bfs, mut astar, mut buckets) =
        (Bfs::new(&padded), AStar::new(&padded), TwoBuckets::default());
    let mut bfs = || totals(map, |from, to| bfs.cost(from, to));
    let mut astar = || totals(map, |from, to| astar.cost::<4>(&mut buckets, from, to));
    let (name, answers) = (format!("four/{}", map.name), bfs());
    let [ours, bfs, astar] =
        bench.time_in_turns(&name, &answers, [&mut by_cheapest(map, &rules), &mut bfs, &mut astar]);
    vec![ours, bfs, astar, bfs.min(astar)]
}

fn four_with_costs(bench: &mut Bench, map: &RealMap) -> Vec<f64> {
    let costs = costs(map, 9);
    let rules = Four(Costs::new(SliceMap::new(map.walls.size(), &costs).unwrap(), 1..=9));
    let padded = Padded::new(map.walls.size(), &costs);
    let (mut one, mut heap) = (AStar::new(&padded), Heap::default());
    let (mut other, mut buckets) = (AStar::new(&padded), Buckets::default());
    let mut by_heap = || totals(map, |from, to| one.cost::<4>(&mut heap, from, to));
    let mut by_buckets = || totals(map, |from, to| other.cost::<4>(&mut buckets, from, to));
    let (name, answers) = (format!("four-costs/{}", map.name), by_buckets());
    let ours = &mut by_cheapest(map, &rules);
    bench.time_in_turns(&name, &answers, [ours, &mut by_heap, &mut by_buckets]).into()
}

fn eight_with_costs(bench: &mut Bench, map: &RealMap) -> Vec<f64> {
    let costs = costs(map, 9);
    let rules = Eight(Costs::new(SliceMap::new(map.walls.size(), &costs).unwrap(), 1..=9));
    let padded = Padded::new(map.walls.size(), &costs);
    let (mut astar, mut heap) = (AStar::new(&padded), Heap::default());
    let mut rival = || totals(map, |from, to| astar.cost::<8>(&mut heap, from, to));
    let (name, answers) = (format!("eight-costs/{}", map.name), rival());
    bench.time_in_turns(&name, &answers, [&mut by_cheapest(map, &rules), &mut rival]).into()
}

fn breaking(bench: &mut Bench, map: &RealMap) -> Vec<f64> {
    let size = map.walls.size();
    let (walls, padded) = (wall_flags(map), Padded::new(size, &costs(map, 1)));
    let rules = Four(Breakable(SliceMap::new(size, &walls).unwrap()));
    let (mut storage, mut scratch) =
        (vec![0; fewest::storage_len(size)], vec![0; fewest::scratch_len(size)]);
    let (mut queue, mut breaker) = (Queue::<QUEUE_LEN>::new(), Breaker::new(&padded, size));
    let mut solver = fewest::Solver::new(size, &mut storage, &mut queue).unwrap();
    let mut ours = || {
        totals(map, |from, to| {
            solver.search(&rules, from, to, BREAKS.into(), None).unwrap();
            Some(solver.route(&rules, &mut scratch).unwrap()?.map(black_box).fold(0, |n, _| n + 1))
        })
    };
    let mut rival = || totals(map, |from, to| breaker.moves(from, to, BREAKS));
    let (name, answers) = (format!("breaking/{}", map.name), rival());
    bench.time_in_turns(&name, &answers, [&mut ours, &mut rival]).into()
}

fn by_cheapest(map: &RealMap, rules: &impl Rules) -> impl FnMut() -> Vec<Option<u32>> {
    let storage = vec![0; cheapest::storage_len(rules.size(), rules.max_cost())].leak();
    let queue = Box::leak(Box::new(Queue::<QUEUE_LEN>::new()));
    let mut solver = cheapest::Solver::new(rules.size(), rules.max_cost(), storage, queue).unwrap();
    let mut route = Vec::new();
    move || {
        totals(map, |from, to| {
            let found = solver.search(rules, from, to, None).unwrap().found()?;
            route.clear();
            route.extend(solver.route()?);
            black_box(&route);
            Some(found.cost)
        })
    }
}

fn totals(map: &RealMap, mut total: impl FnMut(Cell, Cell) -> Option<u32>) -> Vec<Option<u32>> {
    map.trips.iter().map(|&(from, to)| total(from, to)).collect()
}

fn wall_flags(map: &RealMap) -> Vec<bool> {
    cells(map.walls.size()).map(|cell| map.walls.is_wall(cell)).collect()
}

/// A random cost from 1 to `most` for each free cell, and 0 for a wall.
fn costs(map: &RealMap, most: u8) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(2);
    wall_flags(map).iter().map(|&is_wall| if is_wall { 0 } else { rng.u8(1..=most) }).collect()
}
