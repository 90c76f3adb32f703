//! Whole routes of `cheapest` from a C program, through the static library, beside those from Rust.

#[path = "../../tests/c/trips.rs"]
mod trips;

use std::process::Command;
use std::time::{Duration, Instant};

use gridhop_core::map::{SliceMap, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Maze, Rules, Turning};
use gridhop_core::{Heading, Size};
use gridhop_tests::cli::workspace;

use self::trips::{InC, Trip, digest, random_maze, random_trips, with_solver};
use crate::maps;
use crate::table::{self, Column::*, Row};
use crate::timing::race;

/// So long that the pipes to the C program do not count.
const SHORTEST_CALL: Duration = Duration::from_millis(10);

pub fn beside_rust() {
    assert!(Command::new(workspace().join("core/c/build")).status().unwrap().success());
    let rows = maps::rows(|map| {
        let (size, trips, costs) = (map.walls.size(), &map.trips, map.costs(9));
        let walls: Vec<_> = costs.iter().map(|&cost| u8::from(cost == 0)).collect();
        let plain = SliceMap::new(size, &walls).unwrap();
        let ground = Costs::new(SliceMap::new(size, &costs).unwrap(), 1..=9);
        [
            both(&Four(plain), "MOVES=GRIDHOP_FOUR", &walls, trips),
            both(&Eight(plain), "MOVES=GRIDHOP_EIGHT", &walls, trips),
            both(&Four(ground), "GROUND=GRIDHOP_COSTS", &costs, trips),
            both(&Eight(ground), "GROUND=GRIDHOP_COSTS MOVES=GRIDHOP_EIGHT", &costs, trips),
        ]
        .concat()
    });
    let names = ["four-way", "eight-way", "four-way costs", "eight-way costs"];
    table::print(names.map(|name| [Time(name), Ratio("in C")]).as_flattened(), &rows);

    let rows = [16, 32].map(|side| {
        let (size, rng) = (Size::new(side, side), &mut fastrand::Rng::with_seed(1));
        let (cells, trips) = (random_maze(rng, size), random_trips(rng, size, 2000));
        let maze = Maze::new(size, &cells).unwrap();
        let turning = Turning::new(maze, 3).unwrap().facing(Heading::North).unwrap();
        let times = [
            both(&maze, "GROUND=GRIDHOP_MAZE", &cells, &trips),
            both(&turning, "GROUND=GRIDHOP_MAZE TURN=3", &cells, &trips),
        ];
        Row::new(format!("{side}×{side}"), times.concat())
    });
    println!();
    table::print(&[Time("random maze"), Ratio("in C"), Time("with turns"), Ratio("in C")], &rows);
}

/// Seconds for the mean trip in Rust and in C, which must give the same cells.
fn both(rules: &impl Rules, macros: &str, map: &[u8], trips: &[Trip]) -> [f64; 2] {
    with_solver(rules, |solver| {
        let mut in_rust =
            |trips: &[Trip]| digest(solver, rules, trips, |route, digest| digest.take_cells(route));
        let start = Instant::now();
        in_rust(trips);
        let trips = trips.repeat(SHORTEST_CALL.div_duration_f64(start.elapsed()).ceil() as usize);

        let library = workspace().join("target/c/libgridhop.a");
        let mut in_c = InC::start(&library, macros, rules.size(), map, &trips);
        let times = race(macros, [&mut || in_rust(&trips), &mut || in_c.digest()]);
        times.map(|time| time / trips.len() as f64)
    })
}
