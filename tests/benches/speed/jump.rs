//! Distances of jump, across generated maps.

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::Case;
use gridhop::map::{Grid, WallGrid};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Queue, Size, jump};
use gridhop_tests::six_maps::{Map, SIX_MAPS};

use crate::rivals::jump_distances::{Padded, Plain, Table};
use crate::table::{self, Column::*, Row};
use crate::timing::race;

/// What 50,000 bytes leave for the queue at 200×200. Every size here is searched with it.
pub const QUEUE_LEN: usize = 1500;

pub fn with_solver<T>(walls: &WallGrid, work: impl FnOnce(&mut jump::Solver<'_>) -> T) -> T {
    let (mut storage, mut queue) =
        (vec![0; jump::storage_len(walls.size())], Queue::<QUEUE_LEN>::new());
    work(&mut jump::Solver::from_map(walls, &mut storage, &mut queue).unwrap())
}

pub fn distances() {
    let row = |map: Map| Row::new(map.0, [over_seeds(map, 0), over_seeds(map, 30)].concat());
    let rows: Vec<_> = SIX_MAPS.into_iter().chain([("maze", Shape::Maze, 0)]).map(row).collect();
    let columns = ["K = 0", "K = 30"]
        .map(|name| [Time(name), Ratio("pruned BFS"), Ratio("table BFS"), Ratio("`pathfinding`")]);
    table::print(columns.as_flattened(), &rows);
}

/// The mean over five seeds of a random map, or the one form of another.
fn over_seeds((name, shape, density): Map, budget: u32) -> Vec<f64> {
    let row = |seed| {
        let recipe = Recipe::new(Problem::Jump, shape, Size::new(200, 200), budget);
        let Case { grid: Grid::Walls(walls), query } = Recipe { density, seed, ..recipe }.case()
        else {
            unreachable!()
        };
        let (plain, mut padded) = (Plain::new(&walls), Padded::new(&walls));
        let mut memory = Table::default();
        let [ours, pruned, table, bfs, astar] = with_solver(&walls, |solver| {
            race(
                &format!("{name}, K = {budget}, seed {seed}"),
                [
                    &mut || solver.distance(query).unwrap(),
                    &mut || padded.pruned_bfs(query),
                    &mut || plain.table_bfs(&mut memory, query),
                    &mut || plain.pathfinding_bfs(query),
                    &mut || plain.pathfinding_astar(query),
                ],
            )
        });
        Row::new(name, [ours, pruned, table, bfs.min(astar)])
    };
    let seeds = if matches!(shape, Shape::Random | Shape::Maze) { 1..=5 } else { 1..=1 };
    Row::mean(&seeds.map(row).collect::<Vec<_>>()).times
}
