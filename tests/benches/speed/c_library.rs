//! Whole routes of `cheapest` from a C program, through the static library, beside those from Rust.

#[path = "../../tests/c/trips.rs"]
mod trips;

use std::process::Command;

use gridhop::case::cells;
use gridhop_core::Heading;
use gridhop_core::Size;
use gridhop_core::map::{SliceMap, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Maze, Rules, Turning};
use gridhop_tests::cli::{Run, workspace};

use self::trips::{InC, Trip, digest, random_maze, random_trips, with_solver};
use crate::real_maps::RealMap;
use crate::timing::{Bench, Row};

pub fn beside_rust(bench: &mut Bench, maps: &[RealMap]) {
    let build = Run::of(&mut Command::new(workspace().join("core/c/build")), "");
    assert_eq!(build.code, Some(0), "{build:?}");
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut four, mut eight, mut four_costs, mut eight_costs) = (vec![], vec![], vec![], vec![]);
    for RealMap { name, walls, trips } in maps {
        let size = walls.size();
        let bytes: Vec<_> = cells(size).map(|cell| u8::from(walls.is_wall(cell))).collect();
        let (case, walls) =
            (Case { name, bytes: &bytes, trips }, SliceMap::new(size, &bytes).unwrap());
        four.push(case.race(bench, "four", "", &Four(walls)));
        eight.push(case.race(bench, "eight", "MOVES=GRIDHOP_EIGHT", &Eight(walls)));

        let bytes: Vec<_> = bytes.iter().map(|wall| (1 - wall) * rng.u8(1..=9)).collect();
        let case = Case { bytes: &bytes, ..case };
        let costs = Costs::new(SliceMap::new(size, &bytes).unwrap(), 1..=9);
        four_costs.push(case.race(bench, "four costs", "GROUND=GRIDHOP_COSTS", &Four(costs)));
        let macros = "GROUND=GRIDHOP_COSTS MOVES=GRIDHOP_EIGHT";
        eight_costs.push(case.race(bench, "eight costs", macros, &Eight(costs)));
    }

    let size = Size::new(32, 32);
    let (bytes, trips) = (random_maze(&mut rng, size), random_trips(&mut rng, size, 1000));
    let (case, maze) =
        (Case { name: "32", bytes: &bytes, trips: &trips }, Maze::new(size, &bytes).unwrap());
    let turning = Turning::new(maze, 3).and_then(|rules| rules.facing(Heading::North)).unwrap();
    let rows = [
        Row::mean("four-way", &four),
        Row::mean("eight-way", &eight),
        Row::mean("four-way, costs 1 to 9", &four_costs),
        Row::mean("eight-way, costs 1 to 9", &eight_costs),
        Row::mean("a 32×32 maze", &[case.race(bench, "maze", "GROUND=GRIDHOP_MAZE", &maze)]),
        Row::mean(
            "with turns",
            &[case.race(bench, "turns", "GROUND=GRIDHOP_MAZE TURN=3", &turning)],
        ),
    ];
    bench.table_without_mean("cheapest from C, in geometric means", &["Rust", "C"], &rows);
}

#[derive(Clone, Copy)]
struct Case<'a> {
    name: &'a str,
    bytes: &'a [u8],
    trips: &'a [Trip],
}

impl Case<'_> {
    /// Both sides must give the same cells.
    fn race(self, bench: &mut Bench, kind: &str, macros: &str, rules: &impl Rules) -> Row {
        let Self { name, bytes, trips } = self;
        let library = workspace().join("target/c/libgridhop.a");
        let mut in_c = InC::start(&library, macros, rules.size(), bytes, trips);
        let answer = in_c.digest();
        let times = with_solver(rules, |solver| {
            let mut in_rust =
                || digest(solver, rules, trips, |route, digest| digest.take_cells(route));
            bench.time_in_turns(
                &format!("c/{kind} {name}"),
                &answer,
                [&mut in_rust, &mut || in_c.digest()],
            )
        });
        Row::new(name, times.map(|time| time / trips.len() as f64))
    }
}
