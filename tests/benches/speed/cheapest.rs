//! Whole routes and fields of `cheapest`, and the routes of jump that do the same job.

use std::hint::black_box;

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use gridhop::map::cells;
use gridhop_core::map::{Prepared, SliceMap, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Rules};
use gridhop_core::{Cell, cheapest};

use crate::budgets::by_jump;
use crate::jump::with_solver;
use crate::maps::{self, Map};
use crate::rivals::a_star::{AStar, Buckets, Frontier, Heap, TwoBuckets};
use crate::rivals::bfs::Bfs;
use crate::rivals::jump_points::JumpPoints;
use crate::rivals::padded::Padded;
use crate::rivals::wide_buckets::WideBuckets;
use crate::table::{self, Column::*, Row};
use crate::timing::race;

/// 32 KB, for every map.
pub const QUEUE_LEN: usize = 8192;
/// 4 MB, which is many times the longest frontier on these maps.
const ENDLESS: usize = 1 << 20;

pub fn eight_way() {
    let rows = maps::rows_with_clutter(|map| {
        let (padded, mut storage) = (map.padded(1), prepared_storage(map));
        let walls = map.walls.as_map();
        let mut prepare = || _ = black_box(Prepared::new(&walls, &mut storage).unwrap());
        let [preparing] = race("preparing", [&mut prepare]);
        let prepared = Prepared::new(&walls, &mut storage).unwrap();
        let mut jump_points = JumpPoints::new(&padded);
        let mut corner_cutter = by_grid_pathfinding(map, &mut jump_points);
        let [plain, prepared, jump_points, astar, library, corner_cutter] = map.race([
            &mut by_cheapest(&Eight(walls), QUEUE_LEN),
            &mut by_cheapest(&Eight(&prepared), QUEUE_LEN),
            &mut |from, to| jump_points.cost(from, to),
            &mut by_a_star::<8>(&padded, Heap::default()),
            &mut |from, to| padded.pathfinding::<8>(from, to),
            &mut corner_cutter,
        ]);
        [prepared, jump_points, plain, jump_points, astar, library, corner_cutter, preparing]
    });
    let columns = [
        Time("prepared"),
        Ratio("word JPS"),
        Time("unprepared"),
        Ratio("word JPS"),
        Ratio("heap A*"),
        Ratio("`pathfinding`"),
        Ratio("`grid_pathfinding`"),
        Time("to prepare"),
    ];
    table::print(&columns, &rows);
}

pub fn four_way() {
    let rows = maps::rows_with_clutter(|map| {
        let (padded, mut storage) = (map.padded(1), prepared_storage(map));
        let prepared = Prepared::new(&map.walls, &mut storage).unwrap();
        let mut bfs = Bfs::new(&padded);
        let [plain, prepared, jump, bfs, astar] = with_solver(&map.walls, |solver| {
            map.race([
                &mut by_cheapest(&Four(map.walls.as_map()), QUEUE_LEN),
                &mut by_cheapest(&Four(&prepared), QUEUE_LEN),
                &mut by_jump(solver, 0),
                &mut |from, to| bfs.cost(from, to),
                &mut by_a_star::<4>(&padded, TwoBuckets::default()),
            ])
        });
        let faster = bfs.min(astar);
        [prepared, faster, plain, bfs, astar, faster, jump, faster]
    });
    let columns = [
        Time("prepared"),
        Ratio("faster rival"),
        Time("unprepared"),
        Ratio("BFS"),
        Ratio("bucket A*"),
        Ratio("faster rival"),
        Time("jump, K = 0"),
        Ratio("faster rival"),
    ];
    table::print(&columns, &rows);
}

pub fn over_costs() {
    let rows = maps::rows(|map| {
        let (costs, padded) = (map.costs(9), map.padded(9));
        let four = map.race([
            &mut by_cheapest(&Four(ground(map, &costs)), QUEUE_LEN),
            &mut by_a_star::<4>(&padded, Buckets::default()),
            &mut by_a_star::<4>(&padded, Heap::default()),
        ]);
        let mut buckets = WideBuckets::new(&padded);
        let eight = map.race([
            &mut by_cheapest(&Eight(ground(map, &costs)), QUEUE_LEN),
            &mut |from, to| buckets.cost(from, to),
            &mut by_a_star::<8>(&padded, Heap::default()),
        ]);
        [four, eight].concat()
    });
    let columns =
        ["four-way", "eight-way"].map(|name| [Time(name), Ratio("bucket A*"), Ratio("heap A*")]);
    table::print(columns.as_flattened(), &rows);
}

/// What the queue that the manual advises costs, against one that never fills.
pub fn advised_queue() {
    let mut by_map = Vec::new();
    for mut map in maps::real() {
        let costs = map.costs(9);
        let ground = || ground(&map, &costs);
        let (four, eight) = (Four(ground()), Eight(ground()));
        let size = map.walls.size();
        let queues = [ENDLESS, 8 * usize::from(size.rows + size.cols)];
        let [four_routes, eight_routes] =
            [routes(&map, &four, queues), routes(&map, &eight, queues)];
        map.trips.truncate(map.trips.len() / 10);
        let [four_fields, eight_fields] =
            [fields(&map, &four, queues), fields(&map, &eight, queues)];
        by_map.push([four_routes, four_fields, eight_routes, eight_fields]);
    }
    let names = ["four-way route", "four-way field", "eight-way route", "eight-way field"];
    let rows = names.into_iter().enumerate().map(|(nth, name)| {
        let rows: Vec<_> = by_map.iter().map(|times| Row::new(name, times[nth])).collect();
        let loss = |row: &Row| row.times[1] / row.times[0];
        let worst = rows.iter().max_by(|one, other| loss(one).total_cmp(&loss(other))).unwrap();
        Row::new(name, [&Row::mean(&rows).times[..], &worst.times].concat())
    });
    let columns =
        ["endless, mean", "endless, worst map"].map(|name| [Time(name), Ratio("advised")]);
    table::print(columns.as_flattened(), &rows.collect::<Vec<_>>());
}

fn routes(map: &Map, rules: &impl Rules, [one, other]: [usize; 2]) -> [f64; 2] {
    map.race([&mut by_cheapest(rules, one), &mut by_cheapest(rules, other)])
}

fn fields(map: &Map, rules: &impl Rules, queues: [usize; 2]) -> [f64; 2] {
    let [mut one, mut other] = queues.map(|queue_len| {
        let mut solver = solver(rules, queue_len);
        move |_, goal| {
            let mut sum = 0_u32;
            solver.field(rules, goal, None, |_, cost| sum = sum.wrapping_add(cost)).unwrap();
            Some(sum)
        }
    });
    map.race([&mut one, &mut other])
}

fn ground<'a>(map: &Map, costs: &'a [u8]) -> Costs<SliceMap<'a, u8>> {
    Costs::new(SliceMap::new(map.walls.size(), costs).unwrap(), 1..=9)
}

fn prepared_storage(map: &Map) -> Vec<u8> {
    vec![0; Prepared::storage_len(map.walls.size())]
}

fn solver(rules: &impl Rules, queue_len: usize) -> cheapest::Solver<'static> {
    let storage = vec![0; cheapest::storage_len(rules.size(), rules.max_cost())].leak();
    let queue = vec![0; queue_len].leak();
    cheapest::Solver::with_words(rules.size(), rules.max_cost(), storage, queue).unwrap()
}

fn by_cheapest(rules: &impl Rules, queue_len: usize) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let (mut solver, mut route) = (solver(rules, queue_len), Vec::new());
    move |from, to| {
        let found = solver.search(rules, from, to, None).unwrap().found()?;
        route.clear();
        route.extend(solver.route()?);
        black_box(&route);
        Some(found.cost)
    }
}

fn by_a_star<const WAYS: usize>(
    padded: &Padded,
    mut frontier: impl Frontier,
) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let mut astar = AStar::new(padded);
    move |from, to| astar.cost::<WAYS>(&mut frontier, from, to)
}

/// It cuts corners, so its costs differ. It is credited with the true one wherever it finds a route.
fn by_grid_pathfinding(
    map: &Map,
    exact: &mut JumpPoints<'_>,
) -> impl FnMut(Cell, Cell) -> Option<u32> + use<> {
    let size = map.walls.size();
    let mut grid = PathingGrid::new(size.cols.into(), size.rows.into(), false);
    for cell in cells(size).filter(|&cell| map.walls.is_wall(cell)) {
        grid.set(cell.col.into(), cell.row.into(), true);
    }
    grid.initialize();
    grid.generate_components();
    let costs: Vec<_> = map.trips.iter().map(|&(from, to)| exact.cost(from, to)).collect();
    let (mut costs, point) =
        (costs.into_iter().cycle(), |cell: Cell| Point::new(cell.col.into(), cell.row.into()));
    move |from, to| {
        let cost = costs.next().flatten();
        black_box(grid.get_path_single_goal(point(from), point(to), false)).and(cost)
    }
}
