//! Distances of climb, across generated maps.

use gridhop::case::{Case, Grid, cells};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::{Heights, SliceMap};
use gridhop_core::{Queue, Size, climb};

use crate::climb_rivals::Padded;
use crate::timing::{Bench, Row, time_after};

/// Strength as a multiple of the side, and heights as a multiple of the strength. Walls that are
/// higher than the strength hold for the whole search.
const MAPS: [(&str, Shape, u32, u32); 6] = [
    ("open", Shape::Open, 100, 1),
    ("hills", Shape::Hills, 3, 2),
    ("35% obstacles", Shape::Random, 3, 5),
    ("maze", Shape::Maze, 1000, 2),
    ("serpentine", Shape::Serpentine, 1000, 2),
    ("sealed goal", Shape::Sealed, 100, 2),
];

pub fn distances(bench: &mut Bench) {
    // What 11,000 bytes leave for the queue, and twice the two sides.
    at_size::<220>(bench, 100);
    at_size::<4000>(bench, 1000);
}

fn at_size<const QUEUE_LEN: usize>(bench: &mut Bench, side: u16) {
    let size = Size { rows: side, cols: side };
    let rows = MAPS.map(|(name, shape, strength, height)| {
        let strength = strength * u32::from(side);
        let row = |seed| {
            let recipe = Recipe::new(Problem::Climb, shape, size, strength);
            let recipe = Recipe { density: 35, height: height * strength, seed, ..recipe };
            let Case { grid: Grid::Heights(grid), query } = recipe.case() else { unreachable!() };
            let heights: Vec<_> = cells(size).map(|cell| grid.height(cell).unwrap()).collect();
            let (mut storage, mut queue) =
                (vec![0; climb::storage_len(size)], Queue::<QUEUE_LEN>::new());
            let map = SliceMap::new(size, &heights).unwrap();
            let mut solver = climb::Solver::from_map(map, &mut storage, &mut queue).unwrap();
            let mut padded = Padded::new(&grid);
            let answer = padded.bfs(query);
            let id = format!("climb/{name} {side} seed {seed}");
            let mut ours = || solver.distance(query).unwrap();
            let [ours, array] =
                bench.time_in_turns(&id, &answer, [&mut ours, &mut || padded.bfs(query)]);
            let library = time_after(ours, &answer, || padded.pathfinding_bfs(query));
            Row::new(name, [ours, array, library])
        };
        let seeds =
            if matches!(shape, Shape::Hills | Shape::Random | Shape::Maze) { 1..=5 } else { 1..=1 };
        Row::mean(name, &seeds.map(row).collect::<Vec<_>>())
    });
    bench.table_without_mean(
        &format!("climb, a distance on {side}×{side}"),
        &["gridhop", "padded array BFS", "`pathfinding`"],
        &rows,
    );
}
