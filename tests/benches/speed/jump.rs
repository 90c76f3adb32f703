//! jump on generated maps.

use gridhop::case::{Case, Grid, WallGrid};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query, Queue, Size, jump};

use crate::jump_rivals::{Padded, Plain};
use crate::timing::{Bench, Row};

/// What 50,000 bytes leave for the queue at 200×200. Every size here is searched with it.
const QUEUE_LEN: usize = 1500;

type Map = (&'static str, Shape, u32);

const SIX_MAPS: [Map; 6] = [
    ("open", Shape::Open, 0),
    ("20% walls", Shape::Random, 20),
    ("35% walls", Shape::Random, 35),
    ("50% walls", Shape::Random, 50),
    ("serpentine", Shape::Serpentine, 0),
    ("sealed goal", Shape::Sealed, 0),
];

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
    let mut time = |who, solve: &mut dyn FnMut(Query) -> Option<u32>| {
        let all_right =
            || queries.iter().zip(&answers).all(|(&query, &answer)| solve(query) == answer);
        bench.time(&format!("{name}/{who}"), &true, all_right) / queries.len() as f64
    };
    let ours =
        with_solver(walls, |solver| time("gridhop", &mut |query| solver.distance(query).unwrap()));
    vec![ours, time("pruned", &mut |query| padded.pruned_bfs(query))]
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

/// Small budgets, where a sweep has the least to gain.
pub fn against_pruned(bench: &mut Bench) {
    for budget in [0, 3] {
        let rows = SIX_MAPS.map(|map| {
            over_seeds(map, 200, budget, |name, walls, query| {
                ours_and_pruned(bench, &format!("small/{name}"), walls, &[query])
            })
        });
        bench.table(&format!("jump, 200×200, K = {budget}"), &["gridhop", "pruned BFS"], &rows);
    }
}

pub fn routes(bench: &mut Bench) {
    let rows = SIX_MAPS.map(|map| {
        over_seeds(map, 200, 30, |name, walls, query| {
            let mut padded = Padded::new(walls);
            let answer = padded.pruned_bfs(query);
            let mut scratch = vec![0; jump::scratch_len(walls.size())];
            with_solver(walls, |solver| {
                let mut flood = || {
                    let mut reached = 0;
                    solver.reach(query.from, query.budget, |_, _| reached += 1).unwrap();
                    reached
                };
                let flood = bench.time(&format!("route/{name}/flood"), &flood(), flood);
                let route = bench.time(&format!("route/{name}/route"), &answer, || {
                    solver.route(query, &mut scratch).unwrap().map(|route| route.count() as u32)
                });
                vec![flood, route]
            })
        })
    });
    bench.table("jump routes, 200×200, K = 30", &["flood with no goal", "route"], &rows);
}

pub fn growth(bench: &mut Bench) {
    let rows = [SIX_MAPS[2], SIX_MAPS[4], SIX_MAPS[5]].map(|map| {
        let times = [600, 1900].map(|side| {
            let row = over_seeds(map, side, 30, |name, walls, query| {
                let answer = std::cell::LazyCell::new(|| Padded::new(walls).pruned_bfs(query));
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
