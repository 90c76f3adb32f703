//! Whole routes and fields of `cheapest`, and the routes of jump that do the same job.

use std::hint::black_box;

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use gridhop::map::cells;
use gridhop_core::cheapest::Table;
use gridhop_core::map::{Prepared, SliceMap, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Rules};
use gridhop_core::{Cell, Size, cheapest};

use crate::budgets::by_jump;
use crate::jump::with_solver;
use crate::maps::{self, Map};
use crate::rivals::a_star::{AStar, Buckets, Frontier, Heap, TwoBuckets};
use crate::rivals::bfs::Bfs;
use crate::rivals::dijkstra::Dijkstra;
use crate::rivals::jump_points::JumpPoints;
use crate::rivals::padded::Padded;
use crate::rivals::wide_buckets::WideBuckets;
use crate::table::{self, Column::*};
use crate::timing::race;

/// 32 KB, for every map.
pub const QUEUE_LEN: usize = 8192;

pub fn eight_way() {
    let rows = maps::rows_with_clutter(|map| {
        let (padded, mut storage) = (map.padded(1), prepared_storage(map));
        let walls = map.walls.as_map();
        let mut prepare = || _ = black_box(Prepared::new(&walls, &mut storage).unwrap());
        let [preparing] = race("preparing", [&mut prepare]);
        let prepared = Prepared::new(&walls, &mut storage).unwrap();
        let mut jump_points = JumpPoints::<8>::new(&padded);
        let mut corner_cutter = by_grid_pathfinding(map, &mut jump_points);
        let [plain, prepared, jump_points, astar, library, corner_cutter] = map.race([
            &mut by_cheapest(&Eight(walls)),
            &mut by_cheapest(&Eight(&prepared)),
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
        let (mut bfs, mut jump_points) = (Bfs::new(&padded), JumpPoints::<4>::new(&padded));
        let (prepared, size) = (Four(&prepared), map.walls.size());
        let [plain, prepared, jump, bfs, astar, jump_points] = with_solver(&map.walls, |solver| {
            map.race([
                &mut by_cheapest(&Four(map.walls.as_map())),
                // Room for costs of 2 is room for jump points.
                &mut by_solver(&prepared, sized_solver(size, 2)),
                &mut by_jump(solver, 0),
                &mut |from, to| bfs.cost(from, to),
                &mut by_a_star::<4>(&padded, TwoBuckets::default()),
                &mut |from, to| jump_points.cost(from, to),
            ])
        });
        let faster = bfs.min(astar);
        [prepared, jump_points, faster.min(jump_points), plain, bfs, astar, faster, jump, faster]
    });
    let columns = [
        Time("prepared"),
        Ratio("word JPS"),
        Ratio("fastest rival"),
        Time("unprepared"),
        Ratio("BFS"),
        Ratio("bucket A*"),
        Ratio("faster rival"),
        Time("jump, K = 0"),
        Ratio("faster rival"),
    ];
    table::print(&columns, &rows);
}

pub fn over_costs(terrain: fn(&Map) -> Vec<u8>) {
    let rows = maps::rows(|map| {
        let costs = terrain(map);
        let padded = Padded::new(map.walls.size(), &costs);
        let four = map.race([
            &mut by_cheapest(&Four(ground(map, &costs))),
            &mut by_a_star::<4>(&padded, Buckets::default()),
            &mut by_a_star::<4>(&padded, Heap::default()),
        ]);
        let mut buckets = WideBuckets::new(&padded);
        let eight = map.race([
            &mut by_cheapest(&Eight(ground(map, &costs))),
            &mut |from, to| buckets.cost(from, to),
            &mut by_a_star::<8>(&padded, Heap::default()),
        ]);
        [four, eight].concat()
    });
    let columns =
        ["four-way", "eight-way"].map(|name| [Time(name), Ratio("bucket A*"), Ratio("heap A*")]);
    table::print(columns.as_flattened(), &rows);
}

/// The cost from every cell to a goal, into a table.
pub fn cost_fields() {
    let rows = maps::rows(|map| {
        let map = &map.with_fewer_trips();
        let (costs, padded) = (map.costs(9), map.padded(9));
        let mut dijkstra = Dijkstra::new(&padded);
        let four = map.race([&mut by_field(&Four(ground(map, &costs))), &mut |from, goal| {
            dijkstra.field::<4>(from, goal)
        }]);
        let eight = map.race([&mut by_field(&Eight(ground(map, &costs))), &mut |from, goal| {
            dijkstra.field::<8>(from, goal)
        }]);
        [four, eight].concat()
    });
    let columns = ["four-way", "eight-way"].map(|name| [Time(name), Ratio("bucket Dijkstra")]);
    table::print(columns.as_flattened(), &rows);
}

pub fn ground<'a>(map: &Map, costs: &'a [u8]) -> Costs<SliceMap<'a, u8>> {
    Costs::new(SliceMap::new(map.walls.size(), costs).unwrap(), 1..=9)
}

pub fn prepared_storage(map: &Map) -> Vec<u8> {
    vec![0; Prepared::storage_len(map.walls.size())]
}

fn solver(rules: &impl Rules) -> cheapest::Solver<'static> {
    sized_solver(rules.size(), rules.max_cost())
}

fn sized_solver(size: Size, max_cost: u32) -> cheapest::Solver<'static> {
    let storage = vec![0; cheapest::storage_len(size, max_cost)].leak();
    cheapest::Solver::with_words(size, max_cost, storage, vec![0; QUEUE_LEN].leak()).unwrap()
}

fn by_field(rules: &impl Rules) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let mut solver = solver(rules);
    let mut table = Table::new(rules.size(), vec![0_u32; rules.size().area()].leak()).unwrap();
    move |from, goal| {
        solver.field_costs(rules, goal, None, &mut table).unwrap();
        table.cost(from)
    }
}

pub fn by_cheapest(rules: &impl Rules) -> impl FnMut(Cell, Cell) -> Option<u32> {
    by_solver(rules, solver(rules))
}

fn by_solver(
    rules: &impl Rules,
    mut solver: cheapest::Solver<'static>,
) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let mut route = Vec::new();
    move |from, to| {
        let found = solver.search(rules, from, to, None).unwrap().found()?;
        route.clear();
        route.extend(solver.route()?);
        black_box(&route);
        Some(found.cost)
    }
}

pub fn by_a_star<const WAYS: usize>(
    padded: &Padded,
    mut frontier: impl Frontier,
) -> impl FnMut(Cell, Cell) -> Option<u32> {
    let mut astar = AStar::new(padded);
    move |from, to| astar.cost::<WAYS>(&mut frontier, from, to)
}

/// It cuts corners, so its costs differ. It is credited with the true one wherever it finds a route.
fn by_grid_pathfinding(
    map: &Map,
    exact: &mut JumpPoints<'_, 8>,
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
