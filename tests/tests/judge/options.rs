//! Options, on judge text.

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::write_cases;
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Size};
use gridhop_tests::cli::run;
use gridhop_tests::{oracle, rules};
use serde_json::Value;

use crate::{CLIMB, JUMP, NO, YES, assert_answers};

#[test]
fn the_problems_numbers_are_names_too() {
    assert_answers("1600", JUMP, "3\n");
    assert_answers("19952", CLIMB, &[YES, NO].concat());
}

#[test]
fn the_budget_is_overridden_in_every_case() {
    assert_answers("jump --jumps 0", JUMP.repeat(2), "5\n5\n");
    assert_answers("climb --strength 3", CLIMB, &YES.repeat(2));
    assert_answers("climb --strength 0", CLIMB, &NO.repeat(2));
    run("jump --jumps 251", JUMP).assert_refused(&["--jumps", "250"]);
    run("jump --jumps -1", JUMP).assert_refused(&["invalid value '-1'"]);
    run("climb --strength -1", CLIMB).assert_refused(&["invalid value '-1'"]);
}

#[test]
fn the_ends_are_overridden_counting_from_0() {
    assert_answers("jump --to 2,0 --jumps 0", JUMP, "-1\n");
    assert_answers("jump --from 0,3", JUMP, "2\n");
    assert_answers("jump --from 2,0 --to 0,1", JUMP, "1\n");
    assert_answers("climb --from 1,0", CLIMB, &YES.repeat(2));
    assert_answers("climb --to 1,0", CLIMB, &NO.repeat(2));
}

#[test]
fn a_walled_corner_that_is_no_end_stays_a_wall() {
    assert_answers("jump --from 0,1 --to 1,0", "0\n2 2\n1 0\n0 1\n", "-1\n");
}

#[test]
fn a_bad_end_is_named() {
    run("jump --from 1,0", JUMP).assert_refused(&["<stdin>:1: --from 1,0 is on a wall"]);
    run("jump --to 3,2", JUMP).assert_refused(&["--to 3,2 is off the map of 3 rows by 4 columns"]);
    run("climb --to 2,2", CLIMB).assert_refused(&["<stdin>:2: --to 2,2", "count from 0"]);
    for cell in ["1", "1,2,3", "-1,0", "0,70000", "a,b"] {
        run(&format!("jump --to {cell}"), JUMP).assert_refused(&["expected a row and a column"]);
    }
}

#[test]
fn a_route_stands_under_its_answer() {
    let jump = "2\n  start 0,0 left 1\n  step 0,1 left 1\n  jump 1,3 left 0\n";
    assert_answers("jump --route", "1\n4 2\n0 0 1 1\n1 1 1 0\n", jump);
    let climb = "  start 0,0 left 3\n  climb 0,1 left 2\n  step 1,1 left 1\n";
    assert_answers("climb --route", CLIMB, &[YES, climb, NO].concat());
}

#[test]
fn json_has_a_line_for_each_case() {
    let lines = r#"{"from":[0,0],"to":[1,1],"budget":3,"reachable":true,"moves":2,"route":[[0,0],[0,1],[1,1]],"kinds":["climb","step"]}
{"from":[0,0],"to":[1,1],"budget":2,"reachable":false,"moves":null,"route":null,"kinds":null}
"#;
    assert_answers("climb --json", CLIMB, lines);
    let line = r#"{"from":[0,0],"to":[0,0],"budget":0,"reachable":true,"moves":0,"route":[[0,0]],"kinds":[]}
"#;
    assert_answers("jump --json --route", "0\n1 1\n0\n", line);
}

#[test]
fn answers_and_routes_are_the_oracles_as_sizes_go_up_and_down() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (problem, most) in [(Problem::Jump, 6), (Problem::Climb, 90)] {
        let random_case = |seed| {
            let size = Size { rows: rng.u16(1..40), cols: rng.u16(1..70) };
            let recipe = Recipe::new(problem, Shape::Random, size, rng.u32(..most));
            Recipe { seed, density: rng.u32(..50), ..recipe }.case()
        };
        let (cases, mut text): (Vec<_>, _) = ((0..100).map(random_case).collect(), Vec::new());
        write_cases(&mut text, &cases).unwrap();
        assert_answers(
            problem.name(),
            &text,
            &cases.iter().map(oracle::judge_line).collect::<String>(),
        );

        let json = run(&format!("{} --json", problem.name()), &text).success();
        assert_eq!(json.lines().count(), cases.len());
        assert!((10..90).contains(&json.matches("true").count()), "both outcomes should be common");
        for (case, line) in cases.iter().zip(json.lines()) {
            let mut answer: Value = serde_json::from_str(line).unwrap();
            let route: Option<Vec<(u16, u16)>> =
                serde_json::from_value(answer["route"].take()).unwrap();
            let moves = route.map(|route| {
                let cells: Vec<_> = route.iter().map(|&(row, col)| Cell::new(row, col)).collect();
                rules::replay(case, &cells).unwrap().len() as u32
            });
            assert_eq!(moves, oracle::moves(case));
            assert_eq!(answer["moves"], Value::from(moves));
        }
    }
}
