//! `gridhop gen`, and the generator behind it.

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::Case;
use gridhop::map::{Grid, cells};
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_core::map::Heights;
use gridhop_core::{Cell, Size};
use gridhop_tests::cli::{Run, gridhop};
use gridhop_tests::oracle;

use crate::parse;

fn generate(options: &str) -> Run {
    gridhop(["gen"].into_iter().chain(options.split(' ')), "")
}

fn small_sizes() -> impl Iterator<Item = Size> {
    (1..=13).flat_map(|rows| (1..=13).map(move |cols| Size { rows, cols }))
}

fn height(case: &Case, cell: Cell) -> i32 {
    match &case.grid {
        Grid::Walls(_) => case.grid.is_blocked(cell).into(),
        Grid::Heights(heights) => heights.height(cell).unwrap(),
    }
}

/// People share seeds, so none of these hashes may ever change.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    for (options, hash) in [
        ("jump --shape random", 0xea00_fd07_fa0b_fdad_u64),
        ("jump --shape maze", 0x2086_fe27_fbf8_7328),
        ("jump --shape serpentine", 0x68d7_0ef8_7d91_c824),
        ("jump --shape sealed", 0xeec1_8bdb_4de2_cf20),
        ("jump --shape hills", 0x5c45_5995_09b3_dbe5),
        ("climb --shape random", 0x9b63_49eb_a127_3509),
        ("climb --shape maze", 0xca28_c5e9_bc08_e2f2),
        ("climb --shape serpentine", 0x23a4_f5e4_af5b_e8e2),
        ("climb --shape sealed", 0x9bae_91d4_28a3_3887),
        ("climb --shape hills", 0x1b43_a307_e519_d7e4),
    ] {
        let text =
            generate(&format!("{options} --size 40,51 --seed 18446744073709551557")).success();
        let fnv1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        assert_eq!(text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv1a), hash, "{options}");
    }
}

#[test]
fn the_ends_are_free_and_heights_keep_their_limit() {
    use Shape::*;
    for shape in [Open, Random, Maze, Serpentine, Sealed, Hills] {
        for (problem, top) in [(Jump, 50), (Climb, 1), (Climb, 50), (Climb, i32::MAX)] {
            for size in small_sizes() {
                let usual = Recipe::new(problem, shape, size, 0);
                let case = Recipe { density: 100, height: top.cast_unsigned(), ..usual }.case();
                assert_eq!([case.query.from, case.query.to].map(|end| height(&case, end)), [0, 0]);
                assert!(cells(size).all(|cell| (0..=top).contains(&height(&case, cell))));
            }
        }
    }
}

#[test]
fn corridors_reach_the_goal_at_any_size_and_walls_above_the_strength_are_walls() {
    for shape in [Shape::Maze, Shape::Serpentine] {
        for (seed, size) in (0..).zip(small_sizes()) {
            let walked =
                oracle::moves(&Recipe { seed, ..Recipe::new(Jump, shape, size, 0) }.case());
            assert!(walked.is_some(), "{shape:?}, {size}");
            let climb = Recipe { seed, height: 1000, ..Recipe::new(Climb, shape, size, 999) };
            assert_eq!(oracle::moves(&climb.case()), walked, "{shape:?}, {size}");
        }
    }
}

#[test]
fn a_sealed_goal_is_out_of_reach_once_the_start_is_outside_its_block() {
    for size in small_sizes().filter(|size| size.rows > 3 || size.cols > 3) {
        for problem in [Jump, Climb] {
            let case = Recipe::new(problem, Shape::Sealed, size, 30).case();
            assert_eq!(oracle::moves(&case), None, "{size}");
        }
    }
}

#[test]
fn the_defaults_are_the_judges_largest_and_density_is_kept() {
    for (problem, side, budget) in [(Jump, 200, 30), (Climb, 100, 200)] {
        for density in [0, 35, 100] {
            let text = generate(&format!("{} --density {density}", problem.name())).success();
            let [case] = parse(problem, &text).try_into().unwrap();
            let size = case.grid.size();
            assert_eq!((size, case.query.budget), (Size { rows: side, cols: side }, budget));
            let walls = cells(size).filter(|&cell| height(&case, cell) > 0).count();
            assert!((walls * 100 / size.area()).abs_diff(density) <= 2, "{walls} for {density}%");
        }
    }
}

#[test]
fn each_of_several_climb_cases_is_that_of_a_seed_of_its_own() {
    let text = |options: &str| generate(&format!("climb --size 9 {options}")).success();
    assert_eq!(text("--seed 5 --cases 1"), text("--seed 5"));
    let alone = |nth: u64| parse(Climb, &text(&format!("--seed {}", 5 + (nth << 32))));
    assert_eq!(parse(Climb, &text("--seed 5 --cases 3")), [0, 1, 2].map(alone).concat());
    assert_ne!(alone(0), alone(1));
}

#[test]
fn the_longest_sides_are_written_and_read_back() {
    for (size, answer) in [("8192,2", "8192\n"), ("2,8192", "8192\n")] {
        let text = generate(&format!("jump --shape open --budget 0 --size {size}")).success();
        assert_eq!(gridhop(["jump"], text).success(), answer);
    }
}

#[test]
fn senseless_options_are_refused() {
    for (options, word) in [
        ("jump --size 8193", "1 to 8192"),
        ("jump --size 3,0", "1 to 8192"),
        ("jump --budget 251", "250 jumps"),
        ("jump --density 101", "--density"),
        ("jump --shape maze --density 5", "--shape random"),
        ("jump --height 5", "for climb"),
        ("jump --cases 2", "for climb"),
        ("climb --cases 0", "--cases"),
        ("climb --cases 1000001", "1000000"),
        ("climb --height 0", "--height"),
    ] {
        generate(options).assert_refused(&[word]);
    }
}
