//! Distances of climb, across generated maps.

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::Case;
use gridhop::map::{Grid, cells};
use gridhop_core::judge::Problem;
use gridhop_core::map::{Heights, SliceMap};
use gridhop_core::{Queue, Size, climb};

use crate::rivals::climb::Padded;
use crate::table::{self, Column::*, Row};
use crate::timing::race;

/// Strength as a multiple of the side, and heights as a multiple of the strength. Walls that are
/// higher than the strength hold for the whole search.
type Map = (&'static str, Shape, u32, u32);

const MAPS: [Map; 6] = [
    ("open", Shape::Open, 100, 1),
    ("hills", Shape::Hills, 3, 2),
    ("35% obstacles", Shape::Random, 3, 5),
    ("maze", Shape::Maze, 1000, 2),
    ("serpentine", Shape::Serpentine, 1000, 2),
    ("sealed goal", Shape::Sealed, 100, 2),
];

pub fn distances() {
    // What 11,000 bytes leave for the queue, and twice the two sides.
    let row = |map| [over_seeds::<220>(map, 100), over_seeds::<4000>(map, 1000)].concat();
    let columns = ["100×100", "1000×1000"]
        .map(|name| [Time(name), Ratio("padded BFS"), Ratio("`pathfinding`")]);
    table::print(columns.as_flattened(), &MAPS.map(|map| Row::new(map.0, row(map))));
}

fn over_seeds<const QUEUE_LEN: usize>((name, shape, strength, height): Map, side: u16) -> Vec<f64> {
    let (size, strength) = (Size::new(side, side), strength * u32::from(side));
    let row = |seed| {
        let recipe = Recipe::new(Problem::Climb, shape, size, strength);
        let recipe = Recipe { density: 35, height: height * strength, seed, ..recipe };
        let Case { grid: Grid::Heights(grid), query } = recipe.case() else { unreachable!() };
        let heights: Vec<_> = cells(size).map(|cell| grid.height(cell).unwrap()).collect();
        let (mut storage, mut queue) =
            (vec![0; climb::storage_len(size)], Queue::<QUEUE_LEN>::new());
        let map = SliceMap::new(size, &heights).unwrap();
        let mut solver = climb::Solver::from_map(map, &mut storage, &mut queue).unwrap();
        let (mut padded, for_library) = (Padded::new(&grid), Padded::new(&grid));
        let times = race(
            &format!("{name}, {side}×{side}, seed {seed}"),
            [&mut || solver.distance(query).unwrap(), &mut || padded.bfs(query), &mut || {
                for_library.pathfinding_bfs(query)
            }],
        );
        Row::new(name, times)
    };
    let is_random = matches!(shape, Shape::Hills | Shape::Random | Shape::Maze);
    Row::mean(&(1..=if is_random { 5 } else { 1 }).map(row).collect::<Vec<_>>()).times
}
