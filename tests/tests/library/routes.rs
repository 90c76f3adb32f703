//! The choice among equally good routes. A release may change it, but a chip's code must make the
//! same choice as a desktop's. So each writes its routes down, and `tests/run` compares the two.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use gridhop::case::{Case, Grid};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::{Breakable, Costs, Eight, Four, King, Knight, Maze, Offset, Rules};
use gridhop_core::{Cell, Move, Query, Queue, Size, cheapest, climb, fewest, jump};
use pathfinding::prelude::bfs_reach;

const SHAPES: [Shape; 6] =
    [Shape::Open, Shape::Random, Shape::Maze, Shape::Serpentine, Shape::Sealed, Shape::Hills];

/// Our own generator, as a library's may change its numbers.
struct Draws(u64);

impl Draws {
    fn below(&mut self, end: u16) -> u16 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 48) as u16 % end
    }

    fn free_cell(&mut self, grid: &Grid) -> Cell {
        loop {
            let cell = Cell::new(self.below(grid.size().rows), self.below(grid.size().cols));
            if !grid.is_blocked(cell) {
                return cell;
            }
        }
    }
}

fn routes(grid: &Grid, queries: [Query; 8]) -> [Option<Vec<Move>>; 8] {
    let (size, mut queue) = (grid.size(), Queue::<300>::new());
    match grid {
        Grid::Walls(walls) => {
            let mut storage = vec![0; jump::storage_len(size)];
            let mut scratch = vec![0; jump::scratch_len(size)];
            let mut solver = jump::Solver::from_map(walls, &mut storage, &mut queue).unwrap();
            queries.map(|query| solver.route(query, &mut scratch).unwrap().map(Iterator::collect))
        }
        Grid::Heights(heights) => {
            let mut storage = vec![0; climb::storage_len(size)];
            let mut solver = climb::Solver::from_map(heights, &mut storage, &mut queue).unwrap();
            queries.map(|query| solver.route(query).unwrap().map(Iterator::collect))
        }
    }
}

fn write_down(name: &str, routes: &str) {
    let code = if cfg!(gridhop_chip) { "chip" } else { "desktop" };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("routes").join(code);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), routes).unwrap();
}

/// Writes down the routes of 4,800 seeded queries, and says how many there are.
fn write_down_routes(problem: Problem, budgets: [u32; 8]) -> usize {
    let (mut draws, mut text, mut found) = (Draws(1), String::new(), 0);
    for seed in 0..600 {
        let longest = if seed % 25 == 0 { 200 } else { 45 };
        let size = Size { rows: 1 + draws.below(longest), cols: 1 + draws.below(longest) };
        // Scattered walls give the most ties, so they get half of the maps.
        let shape = SHAPES.get(seed as usize % 10).copied().unwrap_or(Shape::Random);
        let density = draws.below(50).into();
        let Case { grid, .. } =
            Recipe { density, seed, ..Recipe::new(problem, shape, size, 0) }.case();
        let queries = budgets.map(|budget| Query {
            from: draws.free_cell(&grid),
            to: draws.free_cell(&grid),
            budget,
        });
        for route in routes(&grid, queries) {
            found += usize::from(route.is_some());
            for Move { to, kind, budget_left } in route.into_iter().flatten() {
                write!(text, "{to} {} {budget_left};", kind.name()).unwrap();
            }
            text.push('\n');
        }
    }
    write_down(problem.name(), &text);
    found
}

#[test]
fn routes_of_jump_are_written_down() {
    assert_eq!(write_down_routes(Problem::Jump, [0, 0, 1, 2, 5, 9, 30, 250]), 4309);
}

#[test]
fn routes_of_climb_are_written_down() {
    assert_eq!(write_down_routes(Problem::Climb, [10, 25, 40, 50, 60, 80, 150, 9000]), 3851);
}

#[test]
fn jump_keeps_straight_on_open_ground() {
    let (size, mut draws) = (Size::new(90, 70), Draws(3));
    let Case { grid, .. } = Recipe::new(Problem::Jump, Shape::Open, size, 0).case();
    for _ in 0..300 {
        let (from, to) = (draws.free_cell(&grid), draws.free_cell(&grid));
        let queries = [0, 1, 2, 3, 5, 9, 30, 250].map(|budget| Query { from, to, budget });
        for (query, route) in queries.into_iter().zip(routes(&grid, queries)) {
            let cells: Vec<_> =
                [from].into_iter().chain(route.unwrap().iter().map(|m| m.to)).collect();
            let offset = |a: Cell, b: Cell| (b.row.wrapping_sub(a.row), b.col.wrapping_sub(a.col));
            let bends =
                cells.windows(3).filter(|c| offset(c[0], c[1]) != offset(c[1], c[2])).count();
            // Where the goal is nearly in line, jumps zigzag along that line.
            let gap = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
            let zigzags = cells.windows(2).map(|c| gap(c[0], c[1])).sum::<u16>() > gap(from, to);
            let most = if query.budget == 0 { 1 } else { 3 };
            assert!(bends <= most || zigzags && query.budget > 0, "{query:?}: {cells:?}");
        }
    }
}

fn is_reachable(rules: &dyn Rules, starts: &[Cell], goals: &[Cell]) -> bool {
    let successors = |&from: &Cell| {
        let moved = move |&(down, right): &Offset| {
            let (row, col) = (
                from.row.wrapping_add_signed(down.into()),
                from.col.wrapping_add_signed(right.into()),
            );
            Some(Cell::new(row, col))
                .filter(|&to| rules.size().contains(to) && rules.cost(from, to).is_some())
        };
        rules.moves().iter().filter_map(moved)
    };
    starts.iter().any(|&start| bfs_reach(start, successors).any(|cell| goals.contains(&cell)))
}

/// What `cheapest` and `fewest` reply, as text.
fn rule_routes(rules: &dyn Rules, starts: &[Cell], goals: &[Cell]) -> [Option<String>; 2] {
    let (size, max_cost, mut queue) = (rules.size(), rules.max_cost(), Queue::<100>::new());
    let mut storage = vec![0; cheapest::storage_len(size, max_cost).max(fewest::storage_len(size))];
    let text = |route: &mut dyn Iterator<Item = Cell>| route.map(|to| format!("{to};")).collect();

    let mut solver = cheapest::Solver::new(size, max_cost, &mut storage, &mut queue).unwrap();
    solver.search(rules, starts, goals, None).unwrap();
    let by_cheapest = solver.route().map(|mut route| text(&mut route));

    let mut scratch = vec![0; fewest::scratch_len(size)];
    let mut solver = fewest::Solver::new(size, &mut storage, &mut queue).unwrap();
    solver.search(rules, starts, goals, (max_cost * 30).min(250), None).unwrap();
    let by_fewest = solver.route(rules, &mut scratch).unwrap().map(|mut route| text(&mut route));
    assert_eq!(by_cheapest.is_some(), is_reachable(rules, starts, goals));
    [by_cheapest, by_fewest]
}

#[test]
fn routes_of_cheapest_and_fewest_are_written_down() {
    let (mut draws, mut text, mut found) = (Draws(2), String::new(), [0; 2]);
    for seed in 0..300 {
        let size = Size::new(2 + draws.below(36), 2 + draws.below(36));
        let recipe = Recipe::new(Problem::Jump, Shape::Random, size, 0);
        let Case { grid, .. } = Recipe { density: draws.below(36).into(), seed, ..recipe }.case();
        let walls = FnMap::new(size, |cell| grid.is_blocked(cell));
        let noise: Vec<_> = (0..size.area()).map(|_| draws.below(16) as u8).collect();
        let number = |cell| i32::from(noise[size.index(cell)] % 3 + 1);
        let costs = FnMap::new(size, |cell| (!grid.is_blocked(cell)).then(|| number(cell)));
        let sides: Vec<_> = noise.iter().map(|&bits| (1 << bits.min(7)) & 15).collect();
        let mut storage = vec![0; Prepared::storage_len(size)];
        let prepared = Prepared::new(&walls, &mut storage).unwrap();
        let forms: [&dyn Rules; 10] = [
            &Four(&prepared),
            &Eight(&prepared),
            &Four(walls),
            &Eight(walls),
            &King(walls),
            &Knight(walls),
            &Four(Costs::new(costs, 1..=3)),
            &Eight(Costs::new(costs, 1..=3)),
            &Four(Breakable(walls)),
            &Maze::new(size, &sides).unwrap(),
        ];
        let [starts, goals] = [5, 3].map(|period| {
            let count = if seed % period == 0 { 3 } else { 1 };
            (0..count).map(|_| draws.free_cell(&grid)).collect::<Vec<_>>()
        });
        for rules in forms {
            for (route, found) in rule_routes(rules, &starts, &goals).iter().zip(&mut found) {
                writeln!(text, "{route:?}").unwrap();
                *found += usize::from(route.is_some());
            }
        }
    }
    write_down("rules", &text);
    assert!(found.iter().all(|&routes| routes > 2000), "too few routes to compare: {found:?}");
}
