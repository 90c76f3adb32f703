//! jump on generated maps.

use std::cell::{LazyCell, RefCell};

use gridhop::case::{Case, Grid, WallGrid};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query, Queue, Size, jump};
use gridhop_tests::six_maps::{Map, SIX_MAPS};

use crate::jump_rivals::{Padded, Plain};
use crate::timing::{Bench, Row};

/// What 50,000 bytes leave for the queue at 200×200. Every size here is searched with it.
const QUEUE_LEN: usize = 1500;

pub fn with_solver<T>(walls: &WallGrid, work: impl FnOnce(&mut jump::Solver<'_>) -> T) -> T {
    let (mut storage, mut queue) =
        (vec![0; jump::storage_len(walls.size())], Queue::<QUEUE_LEN>::new());
    work(&mut jump::Solver::from_map(walls, &mut storage, &mut queue).unwrap())
}

/// The mean of what `times` measures on five seeds of a random map, or on the one form of another.
fn over_seeds(
    (name, shape, density): Map,
    side: u16,
    budget: u32,
    mut times: impl FnMut(&str, &WallGrid, Query) -> Vec<f64>,
) -> Row {
    let row = |seed| {
        let size = Size { rows: side, cols: side };
        let recipe = Recipe { density, seed, ..Recipe::new(Problem::Jump, shape, size, budget) };
        let Case { grid: Grid::Walls(walls), query } = recipe.case() else { unreachable!() };
        Row::new(name, times(&format!("{name} {side} K{budget} seed {seed}"), &walls, query))
    };
    let seeds = if shape == Shape::Random { 1..=5 } else { 1..=1 };
    Row::mean(name, &seeds.map(row).collect::<Vec<_>>())
}

/// Our time for all of `queries`, and that of pruned BFS.
pub fn ours_and_pruned(
    bench: &mut Bench,
    name: &str,
    walls: &WallGrid,
    queries: &[Query],
) -> Vec<f64> {
    let mut padded = Padded::new(walls);
    let answers: Vec<_> = queries.iter().map(|&query| padded.pruned_bfs(query)).collect();
    let all_right = |solve: &mut dyn FnMut(Query) -> Option<u32>| {
        queries.iter().zip(&answers).all(|(&query, &answer)| solve(query) == answer)
    };
    let times = with_solver(walls, |solver| {
        let mut ours = || all_right(&mut |query| solver.distance(query).unwrap());
        let mut pruned = || all_right(&mut |query| padded.pruned_bfs(query));
        bench.time_in_turns(name, &true, [&mut ours, &mut pruned])
    });
    times.map(|time| time / queries.len() as f64).into()
}

pub fn against_all(bench: &mut Bench) {
    let rows = SIX_MAPS.map(|map| {
        over_seeds(map, 200, 30, |name, walls, query| {
            let (plain, mut padded) = (Plain::new(walls), Padded::new(walls));
            let answer = padded.pruned_bfs(query);
            let mut times = ours_and_pruned(bench, &format!("six/{name}"), walls, &[query]);
            let mut time = |who, solve: &mut dyn FnMut() -> _| {
                bench.time(&format!("six/{name}/{who}"), &answer, solve)
            };
            times.push(time("padded table", &mut || padded.table_bfs(query)));
            times.push(time("table", &mut || plain.table_bfs(query)));
            let bfs = time("pathfinding bfs", &mut || plain.pathfinding_bfs(query));
            let astar = time("pathfinding astar", &mut || plain.pathfinding_astar(query));
            times.extend([bfs, astar, bfs.min(astar)]);
            times
        })
    });
    let columns = [
        "gridhop",
        "pruned BFS",
        "padded table BFS",
        "table BFS",
        "`bfs`",
        "`astar`",
        "faster of the two",
    ];
    bench.table("jump, 200×200, K = 30", &columns, &rows);
}

/// Small budgets leave a sweep the least to gain.
pub fn against_pruned(bench: &mut Bench) {
    let mut closest = Vec::new();
    for budget in [0, 3, 30] {
        let mut long_runs = Vec::new();
        let rows = SIX_MAPS.map(|map| {
            over_seeds(map, 200, budget, |name, walls, query| {
                let times = ours_and_pruned(bench, &format!("pruned/{name}"), walls, &[query]);
                long_runs.extend((times[1] > 100e-6).then(|| Row::new(name, &*times)));
                times
            })
        });
        // `against_all` has the table for 30.
        if budget < 30 {
            bench.table(&format!("jump, 200×200, K = {budget}"), &["gridhop", "pruned BFS"], &rows);
        }
        let ratio = |row: &Row| row.times[1] / row.times[0];
        closest
            .extend(long_runs.into_iter().min_by(|one, other| ratio(one).total_cmp(&ratio(other))));
    }
    let title =
        "jump, the worst single case for each K, of those where pruned BFS takes over 100 µs";
    bench.table_without_mean(title, &["gridhop", "pruned BFS"], &closest);
}

pub fn routes(bench: &mut Bench) {
    let rows = SIX_MAPS.map(|map| {
        over_seeds(map, 200, 30, |name, walls, query| {
            let mut padded = Padded::new(walls);
            let answer = padded.pruned_bfs(query);
            let mut scratch = vec![0; jump::scratch_len(walls.size())];
            with_solver(walls, |solver| {
                let solver = RefCell::new(solver);
                let mut flood = || {
                    let mut moves_to_goal = None;
                    let visit = |cell, moves| {
                        if cell == query.to {
                            moves_to_goal = Some(moves)
                        }
                    };
                    solver.borrow_mut().reach(query.from, query.budget, visit).unwrap();
                    moves_to_goal
                };
                let mut route = || {
                    let mut solver = solver.borrow_mut();
                    solver.route(query, &mut scratch).unwrap().map(|route| route.count() as u32)
                };
                bench
                    .time_in_turns(&format!("route/{name}"), &answer, [&mut flood, &mut route])
                    .into()
            })
        })
    });
    bench.table("jump routes, 200×200, K = 30", &["flood with no goal", "route"], &rows);
}

pub fn growth(bench: &mut Bench) {
    let rows = [SIX_MAPS[2], SIX_MAPS[4], SIX_MAPS[5]].map(|map| {
        let times = [600, 1900].map(|side| {
            let row = over_seeds(map, side, 30, |name, walls, query| {
                let answer = LazyCell::new(|| Padded::new(walls).pruned_bfs(query));
                with_solver(walls, |solver| {
                    let is_right = || solver.distance(query).unwrap() == *answer;
                    vec![bench.time(&format!("growth/{name}"), &true, is_right)]
                })
            });
            row.times[0]
        });
        Row::new(map.0, times)
    });
    bench.table("jump, K = 30, on ten times the cells", &["600×600", "1900×1900"], &rows);
}

/// The same 1,000 queries, in the same corner of ever larger maps.
pub fn short_queries(bench: &mut Bench) {
    let rows = [0, 5].map(|budget| {
        let times = [128, 1024, 4000].map(|side| {
            let mut rng = fastrand::Rng::with_seed(1);
            let corner = WallGrid::from_fn(Size { rows: 128, cols: 128 }, |_| rng.u8(..100) < 20);
            let is_wall = |cell: Cell| corner.is_wall(Cell::new(cell.row % 128, cell.col % 128));
            let walls = WallGrid::from_fn(Size { rows: side, cols: side }, is_wall);
            let mut near = |centre: u16, spread: u16| centre - spread + rng.u16(..=2 * spread);
            let queries = std::iter::repeat_with(|| {
                let from = Cell::new(near(64, 20), near(64, 20));
                Query { from, to: Cell::new(near(from.row, 10), near(from.col, 10)), budget }
            });
            let mut padded = Padded::new(&corner);
            let is_short = |query: &Query| {
                !is_wall(query.from)
                    && !is_wall(query.to)
                    && padded.pruned_bfs(*query).is_some_and(|moves| moves < 40)
            };
            let queries: Vec<_> = queries.filter(is_short).take(1000).collect();
            ours_and_pruned(bench, &format!("short/{side} K{budget}"), &walls, &queries)
        });
        Row::new(format!("K = {budget}"), [times[0][0], times[1][0], times[2][0], times[1][1]])
    });
    let columns = ["128×128", "1024×1024", "4000×4000", "pruned BFS, 1024×1024"];
    bench.table("jump, one of 1,000 short queries", &columns, &rows);
}
