//! `--min-budget`.

use gridhop::judge::Case;
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query};
use gridhop_tests::cli::{Folder, run};
use gridhop_tests::{oracle, rules};
use serde_json::{Value, json};

use crate::fixtures::{csv, random_case};

#[test]
fn it_is_the_first_budget_that_the_oracle_accepts_and_its_route_is_legal() {
    let mut rng = fastrand::Rng::with_seed(3);
    for problem in [Problem::Jump, Problem::Climb] {
        let cases: Vec<_> = (0..150).map(|_| random_case(problem, &mut rng)).collect();
        let folder = Folder::with(&[]);
        let mut line = format!("{} --min-budget", problem.name());
        for (nth, case) in cases.iter().enumerate() {
            folder.write(&format!("{nth}.csv"), csv(&case.grid));
            line += &format!(" {nth}.csv");
        }
        let (plain, json) =
            (folder.run(&line).success(), folder.run(&(line + " --json")).success());
        assert_eq!([plain.lines().count(), json.lines().count()], [cases.len(); 2]);
        for ((case, plain), json) in cases.iter().zip(plain.lines()).zip(json.lines()) {
            let with = |budget| Case { query: Query { budget, ..case.query }, ..case.clone() };
            // No grid here has 100 cells, or needs that much strength.
            let least = (0..100).find(|&budget| oracle::moves(&with(budget)).is_some());
            let json: Value = serde_json::from_str(json).unwrap();
            assert_eq!(plain, least.map_or(-1, i64::from).to_string(), "{case:?}");
            assert_eq!(json.get("min_budget"), Some(&json!(least)));
            let Some(case) = least.map(with) else { continue };
            let route: Vec<[u16; 2]> = serde_json::from_value(json["route"].clone()).unwrap();
            let cells: Vec<_> = route.iter().map(|&[row, col]| Cell::new(row, col)).collect();
            let moves = rules::replay(&case, &cells).unwrap();
            assert_eq!(Some(moves.len() as u32), oracle::moves(&case));
        }
    }
}

#[test]
fn it_counts_jumps_past_the_limit_for_routes() {
    let hurdles = format!("{}.\n", ".#".repeat(300)).repeat(2);
    assert_eq!(run("jump --format grid --min-budget", &hurdles).success(), "300\n");
    run("jump --format grid --min-budget --route", &hurdles).assert_refused(&["needs 300 jumps"]);
}

#[test]
fn it_spans_the_whole_range_of_heights() {
    let cliff = "-1000000000,-1000000000,1000000000";
    assert_eq!(run("climb --format csv --min-budget", cliff).success(), "2000000001\n");
    assert_eq!(run("climb --format csv --min-budget --to 0,0", cliff).success(), "0\n");
}

#[test]
fn it_replaces_the_budget_of_judge_text() {
    let text = "0\n3 2\n0 1 0\n0 1 0\n9\n2 1\n0 1\n";
    let expected = "1\n  start 0,0 left 1\n  jump 1,2 left 0\n-1\n";
    assert_eq!(run("jump --min-budget --route", text).success(), expected);
    assert_eq!(run("climb --min-budget", "1\n1 3 1 0 1 1 1 3\n1 2 7\n").success(), "7\n");
}
