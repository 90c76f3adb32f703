//! What a release promises and no oracle can tell: its choice among equally short routes, and the
//! bytes of `gen`. The checksums must never change, and are the same for a chip's code.

use crc::{CRC_64_XZ, Crc};
use gridhop::case::{Case, Grid};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::judge::Problem;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{Breakable, Costs, Eight, Four, King, Knight, Maze, Rules};
use gridhop_core::{Cell, Move, Query, Queue, Size, cheapest, climb, fewest, jump};

static CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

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

/// How many of 4,800 seeded queries have a route, and a checksum of all the moves.
fn pin_routes(problem: Problem, budgets: [u32; 8]) -> (usize, u64) {
    let (mut draws, mut digest, mut found) = (Draws(1), CHECKSUM.digest(), 0);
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
            digest.update(if route.is_some() { b"+" } else { b"-" });
            found += usize::from(route.is_some());
            for Move { to, kind, budget_left } in route.into_iter().flatten() {
                digest.update(format!("{to} {} {budget_left};", kind.name()).as_bytes());
            }
        }
    }
    (found, digest.finalize())
}

#[test]
fn jump_routes_are_the_released_ones() {
    assert_eq!(
        pin_routes(Problem::Jump, [0, 0, 1, 2, 5, 9, 30, 250]),
        (4309, 0x06f1_15a0_ec7b_fe1e)
    );
}

#[test]
fn climb_routes_are_the_released_ones() {
    assert_eq!(
        pin_routes(Problem::Climb, [10, 25, 40, 50, 60, 80, 150, 9000]),
        (3851, 0xfc76_ad7c_e5b8_437e)
    );
}

/// What `cheapest` and `fewest` reply, as text.
fn rule_routes(rules: &dyn Rules, starts: &[Cell], goals: &[Cell]) -> [String; 2] {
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
    [by_cheapest, by_fewest].map(Option::unwrap_or_default)
}

#[test]
fn routes_of_cheapest_and_fewest_are_the_released_ones() {
    let (mut draws, mut digest, mut found) = (Draws(2), CHECKSUM.digest(), [0; 2]);
    for seed in 0..300 {
        let size = Size::new(2 + draws.below(36), 2 + draws.below(36));
        let recipe = Recipe::new(Problem::Jump, Shape::Random, size, 0);
        let Case { grid, .. } = Recipe { density: draws.below(36).into(), seed, ..recipe }.case();
        let walls = FnMap::new(size, |cell| grid.is_blocked(cell));
        let noise: Vec<_> = (0..size.area()).map(|_| draws.below(16) as u8).collect();
        let number = |cell| i32::from(noise[size.index(cell)] % 3 + 1);
        let costs = FnMap::new(size, |cell| (!grid.is_blocked(cell)).then(|| number(cell)));
        let sides: Vec<_> = noise.iter().map(|&bits| (1 << bits.min(7)) & 15).collect();
        let forms: [&dyn Rules; 8] = [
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
                digest.update(format!("{route}\n").as_bytes());
                *found += usize::from(!route.is_empty());
            }
        }
    }
    assert_eq!((found, digest.finalize()), ([2238, 1755], 0x24fe_ce47_7d67_334e));
}

#[test]
#[cfg(not(gridhop_chip))] // It runs no search.
fn gen_writes_the_released_bytes() {
    use gridhop_tests::cli::run;

    let pin = |problem, shape| {
        let mut options = vec!["", " --size 1", " --size 7,31 --seed 9", " --size 40,3 --budget 4"];
        options.extend((shape == "random").then_some(" --density 55 --seed 18446744073709551615"));
        options.extend((problem == "climb").then_some(" --size 20 --height 2147483647"));
        let write = |more| run(&format!("gen {problem} --shape {shape}{more}"), "").success();
        CHECKSUM.checksum(options.into_iter().map(write).collect::<String>().as_bytes())
    };
    let released = [
        ("open", 0x1170_b3ab_4361_4283, 0x04f3_bc77_0539_20b8),
        ("random", 0xcab2_eae6_06da_2d1e, 0xb7e0_8787_9e11_9921),
        ("maze", 0x833c_72e9_a8ab_d8f8, 0x1735_08d8_c53f_2cb5),
        ("serpentine", 0x1662_290f_3d93_3160, 0xa899_3b1e_921d_7e98),
        ("sealed", 0xd20d_e3ba_df0a_634b, 0x3b62_dcde_e6bc_ea7a),
        ("hills", 0x8f1f_1094_8493_bed6, 0xb0da_729f_050b_6db3),
    ];
    let written = released.map(|(shape, ..)| (shape, pin("jump", shape), pin("climb", shape)));
    assert_eq!(written, released);
}
