//! Of all equally cheap routes, C gives the very one that Rust does, from the same bytes.

use gridhop_core::map::{BitMap, Clearance, Footprint, Prepared, SliceMap, Survey};
use gridhop_core::rules::{
    Breakable, Clear, Costs, CutCorners, Eight, FnRules, Four, Hex, King, Knight, Maze, Rules,
    STEPS, Turning,
};
use gridhop_core::{Cell, Heading, Size, route};

use crate::trips::{InC, Trip, digest, random_maze, random_trips, with_solver};
use crate::{HOST, library};

const SIZE: Size = Size::new(40, 43);

fn trips() -> Vec<Trip> {
    random_trips(&mut fastrand::Rng::with_seed(1), SIZE, 60)
}

fn in_c(macros: &str, map: &[u8]) -> u64 {
    InC::start(&library(HOST), macros, SIZE, map, &trips()).digest()
}

fn assert_same(macros: &str, map: &[u8], rules: &dyn Rules) {
    let in_rust = with_solver(rules, |solver| {
        digest(solver, rules, &trips(), |route, digest| digest.take_cells(route))
    });
    assert_eq!(in_c(macros, map), in_rust, "{macros}");
}

fn random_bytes(len: usize, mut byte: impl FnMut(&mut fastrand::Rng) -> u8) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(2);
    (0..len).map(|_| byte(&mut rng)).collect()
}

fn facing_north<R: Rules>(rules: R, turn: u32) -> Turning<R> {
    Turning::new(rules, turn).unwrap().facing(Heading::North).unwrap()
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn past_walls() {
    let bytes = random_bytes(SIZE.area(), |rng| (rng.u8(..6) == 0).into());
    let walls = SliceMap::new(SIZE, &bytes).unwrap();
    let mut storage = [0; Prepared::storage_len(SIZE)];
    let prepared = Prepared::new(&walls, &mut storage).unwrap();
    for (macros, rules) in [
        ("", &Four(walls) as &dyn Rules),
        ("MOVES=GRIDHOP_EIGHT", &Eight(walls)),
        ("PREPARED", &Four(&prepared)),
        ("MOVES=GRIDHOP_EIGHT PREPARED", &Eight(&prepared)),
        ("MOVES=GRIDHOP_CUT_CORNERS", &CutCorners(walls)),
        ("MOVES=GRIDHOP_KING", &King(walls)),
        ("MOVES=GRIDHOP_KNIGHT", &Knight(walls)),
        ("MOVES=GRIDHOP_HEX", &Hex(walls)),
        ("GROUND=GRIDHOP_BREAKABLE", &Four(Breakable(walls))),
        ("MOVES=GRIDHOP_EIGHT TURN=50", &facing_north(Eight(walls), 50)),
    ] {
        assert_same(macros, &bytes, rules);
    }
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn in_either_order_of_bits() {
    let sparse = |len| random_bytes(len, |rng| rng.u8(..) & rng.u8(..));
    let bits = sparse(SIZE.area().div_ceil(8));
    assert_same("FORMAT=GRIDHOP_BITS", &bits, &Four(BitMap::unpadded(SIZE, &bits).unwrap()));
    let rows = sparse((SIZE.rows * SIZE.cols.div_ceil(8)).into());
    assert_same("FORMAT=GRIDHOP_BIT_ROWS", &rows, &Four(BitMap::new(SIZE, &rows).unwrap()));
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn over_costs() {
    let bytes = random_bytes(SIZE.area(), |rng| rng.u8(..10));
    let costs = Costs::new(SliceMap::new(SIZE, &bytes).unwrap(), 1..=9);
    let cost = |_, to| Some(bytes[SIZE.index(to)].into()).filter(|&cost| cost > 0);
    let steps =
        |from: Cell, to: Cell| (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)).into();
    for (macros, rules) in [
        ("GROUND=GRIDHOP_COSTS", &Four(costs) as &dyn Rules),
        ("GROUND=GRIDHOP_COSTS MOVES=GRIDHOP_EIGHT", &Eight(costs)),
        ("GROUND=GRIDHOP_COSTS MOVES=GRIDHOP_HEX", &Hex(costs)),
        ("GROUND=GRIDHOP_CALLBACK", &FnRules::new(SIZE, &STEPS, 9, cost).with_bound(steps)),
    ] {
        assert_same(macros, &bytes, rules);
    }
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn in_a_maze() {
    let bytes = random_maze(&mut fastrand::Rng::with_seed(2), SIZE);
    let maze = Maze::new(SIZE, &bytes).unwrap();
    assert_same("GROUND=GRIDHOP_MAZE", &bytes, &maze);
    assert_same("GROUND=GRIDHOP_MAZE TURN=3", &bytes, &facing_north(maze, 3));
}

/// Some of the starts are within the radius, and back away.
#[test]
#[ignore = "builds the libraries: run tests/run"]
fn to_waypoints_with_a_margin_and_turns() {
    let bytes = random_bytes(SIZE.area(), |rng| (rng.u8(..40) == 0).into());
    let walls = SliceMap::new(SIZE, &bytes).unwrap();
    let (mut table, mut scratch) = ([0u8; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
    let clearance = Clearance::measure(&walls, &mut table, &mut scratch).unwrap();
    let clear = Clear::new(Eight(walls), clearance, Footprint::new(60, 130, 50)).unwrap();
    let rules: &dyn Rules = &facing_north(clear, 400);
    let in_rust = with_solver(rules, |solver| {
        digest(solver, rules, &trips(), |cells, digest| {
            digest.take_cells(route::smoothed(&clear, cells.start(), cells));
        })
    });
    assert_eq!(in_c("MOVES=GRIDHOP_EIGHT MARGIN=130 TURN=400", &bytes), in_rust);
}
