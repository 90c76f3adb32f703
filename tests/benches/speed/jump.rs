//! Distances of jump, across generated maps.

use gridhop::case::{Case, Grid, WallGrid};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Queue, Size, jump};
use gridhop_tests::six_maps::{Map, SIX_MAPS};

use crate::jump_rivals::{Padded, Plain, Table};
use crate::timing::{Bench, Row, time_after};

/// What 50,000 bytes leave for the queue at 200×200. Every size here is searched with it.
const QUEUE_LEN: usize = 1500;

pub fn with_solver<T>(walls: &WallGrid, work: impl FnOnce(&mut jump::Solver<'_>) -> T) -> T {
    let (mut storage, mut queue) =
        (vec![0; jump::storage_len(walls.size())], Queue::<QUEUE_LEN>::new());
    work(&mut jump::Solver::from_map(walls, &mut storage, &mut queue).unwrap())
}

pub fn distances(bench: &mut Bench) {
    for budget in [0, 30] {
        let maps = SIX_MAPS.into_iter().chain([("maze", Shape::Maze, 0)]);
        let rows: Vec<_> = maps.map(|map| over_seeds(bench, map, budget)).collect();
        let columns = ["gridhop", "pruned BFS", "table BFS", "`pathfinding`"];
        // Short cuts settle some rows and would dominate a mean.
        bench.table_without_mean(
            &format!("jump, a distance on 200×200, K = {budget}"),
            &columns,
            &rows,
        );
    }
}

/// The mean over five seeds of a random map, or the one form of another.
fn over_seeds(bench: &mut Bench, (name, shape, density): Map, budget: u32) -> Row {
    let row = |seed| {
        let recipe = Recipe::new(Problem::Jump, shape, Size::new(200, 200), budget);
        let Case { grid: Grid::Walls(walls), query } = Recipe { density, seed, ..recipe }.case()
        else {
            unreachable!()
        };
        let (plain, mut padded) = (Plain::new(&walls), Padded::new(&walls));
        let answer = padded.pruned_bfs(query);
        let [ours, pruned] = with_solver(&walls, |solver| {
            bench.time_in_turns(
                &format!("jump/{name} K{budget} seed {seed}"),
                &answer,
                [&mut || solver.distance(query).unwrap(), &mut || padded.pruned_bfs(query)],
            )
        });
        let mut memory = Table::default();
        assert_eq!(plain.table_bfs(&mut memory, query), answer);
        let table = time_after(ours, &answer, || plain.table_bfs(&mut memory, query));
        let bfs = time_after(ours, &answer, || plain.pathfinding_bfs(query));
        let astar = time_after(ours, &answer, || plain.pathfinding_astar(query));
        Row::new(name, [ours, pruned, table, bfs.min(astar)])
    };
    let seeds = if matches!(shape, Shape::Random | Shape::Maze) { 1..=5 } else { 1..=1 };
    Row::mean(name, &seeds.map(row).collect::<Vec<_>>())
}
