//! `--scen`.

use gridhop::judge::Case;
use gridhop::map::cells;
use gridhop_core::Query;
use gridhop_core::judge::Problem;
use gridhop_tests::cli::Folder;
use gridhop_tests::oracle;

use crate::fixtures::{csv, random_case, saved_forms};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";
const SCEN: &str = "version 1\n0\tmaps/a.map\t4\t2\t0\t0\t1\t1\t1.41\n0 maps/a.map 4 2 1 0 3 1 0\n";

#[test]
fn every_query_gets_the_oracles_answer() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (problem, flag) in [(Problem::Jump, "jumps"), (Problem::Climb, "strength")].repeat(4) {
        let Case { grid, query: Query { budget, .. } } = random_case(problem, &mut rng);
        let (size, mut scen, mut expected) = (grid.size(), String::new(), String::new());
        let open = || cells(size).filter(|&cell| !grid.is_blocked(cell));
        for (from, to) in open().flat_map(|from| open().map(move |to| (from, to))) {
            let ends = format!("{} {} {} {}", from.col, from.row, to.col, to.row);
            scen += &format!("0 a.csv {} {} {ends} 0\n", size.cols, size.rows);
            let case = Case { grid: grid.clone(), query: Query { from, to, budget } };
            expected += &format!("{}\n", oracle::moves(&case).map_or(-1, i64::from));
        }
        let folder = Folder::with(&[("a.csv", &csv(&grid)), ("a.scen", &scen)]);
        let line = format!("{} a.csv --scen a.scen --{flag} {budget}", problem.name());
        assert_eq!(folder.run(&line).success(), expected);
    }
}

#[test]
fn the_named_map_is_found_beside_the_scenario_however_that_was_saved() {
    let folder = Folder::with(&[("set/a.map", MAP)]);
    for bytes in saved_forms(&SCEN.replace("version", "VERSION")) {
        folder.write("set/a.scen", bytes);
        let run = folder.run("jump --scen set/a.scen");
        assert_eq!((&*run.stdout, &*run.stderr), ("2\n-1\n", ""));
    }
}

#[test]
fn other_options_apply_to_each_query() {
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", SCEN)]);
    let run = |flags| folder.run(&format!("jump a.map --scen a.scen {flags}"));
    assert_eq!(run("--min-budget").success(), "0\n1\n");
    assert_eq!(run("--json").success().lines().count(), 2);
    run("--svg a.svg").assert_refused(&["--case N"]);
    assert_eq!(run("--jumps 1 --case 2 --svg a.svg").success(), "1\n");
    assert!(folder.read("a.svg").contains("1 move from 0,1 to 1,3"));
    run("--case 3").assert_refused(&["the input has 2 cases"]);
}

#[test]
fn a_map_of_another_name_gets_a_note() {
    let run = Folder::with(&[("b.map", MAP), ("a.scen", SCEN)]).run("jump b.map --scen a.scen");
    assert_eq!(run.stderr, "note: a.scen was made for a.map, not for b.map\n");
}

#[test]
fn a_scenario_that_does_not_fit_is_refused_before_any_answer() {
    for (old, new, words) in [
        ("1 0 3 1 0\n", "1 0 3 1", "this has 8"),
        ("1 0 3 1", "1 2 3 1", "the start, x `1` and y `2`, is not on a map"),
        ("0 maps/a", "0 maps/b", "a scenario is about one map"),
        (SCEN, "0 a.map 2 4 0 0 0 0 0", "for a map of 4 rows by 2 columns"),
        (SCEN, "version 1", "no query"),
    ] {
        let folder = Folder::with(&[("a.map", MAP), ("a.scen", &SCEN.replace(old, new))]);
        let run = folder.run("jump a.map --scen a.scen");
        run.assert_refused(&[words]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_query_with_an_end_on_a_wall_is_unreachable_with_one_note() {
    let scen = "0 a.map 4 2 0 0 2 0 0\n0 a.map 4 2 0 0 1 0 0\n0 a.map 4 2 2 1 3 1 0\n";
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", scen)]);
    for (flags, expected) in [("--jumps 3", "-1\n1\n-1\n"), ("--min-budget", "-1\n0\n-1\n")] {
        let run = folder.run(&format!("jump --scen a.scen {flags}"));
        assert_eq!((&*run.stdout, run.stderr.lines().count()), (expected, 1));
        assert!(run.stderr.contains(
            "2 of 3 queries are answered -1 because an end is on a wall; the first is in line 1"
        ));
    }
    assert_eq!(folder.run("jump --scen a.scen --draw").success().matches("-1\n").count(), 2);
}

#[test]
fn a_map_in_another_folder_is_found_by_its_path_or_asked_for_by_name() {
    for (map, scen) in [("maps/a.map", SCEN), ("scens/maps/a.map", &SCEN.replace('/', "\\"))] {
        let folder = Folder::with(&[(map, MAP), ("scens/a.scen", scen)]);
        assert_eq!(folder.run("jump --scen scens/a.scen").success(), "2\n-1\n");
    }
    let folder = Folder::with(&[("other/a.map", MAP), ("scens/a.scen", SCEN)]);
    folder.run("jump --scen scens/a.scen").assert_refused(&["the map a.map", "give the map"]);
    assert_eq!(folder.run("jump other/a.map --scen scens/a.scen").success(), "2\n-1\n");
}

/// With `--json` the routes are shown, so no landmarks are built.
#[test]
fn landmarks_change_no_cost() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut symbol =
        |col| if col == 26 { '#' } else { char::from(*rng.choice(b"#12359").unwrap()) };
    let rows = Vec::from_iter((0..30).map(|_| String::from_iter((0..30).map(&mut symbol))));
    let walls = rows.join("\n").replace(char::is_numeric, ".");
    let mut trip = |_| {
        let [a, b, c, d] = [(); 4].map(|()| rng.u8(..30));
        format!("0 a.grid 30 30 {a} {b} {c} {d} 0\n")
    };
    let scen = String::from_iter((0..800).map(&mut trip));
    for (map, flags) in [
        (rows.join("\n"), "--costs"),
        (rows.join("\n"), "--costs --moves eight"),
        (walls, "--moves eight"),
    ] {
        let folder = Folder::with(&[("a.grid", &map), ("a.scen", &scen)]);
        let run = |more| folder.run(&format!("path a.grid --scen a.scen {flags}{more}")).stdout;
        let (costs, json) = (run(""), run(" --json"));
        assert_eq!([costs.lines().count(), json.lines().count()], [800; 2]);
        for (cost, json) in costs.lines().zip(json.lines()) {
            let json: serde_json::Value = serde_json::from_str(json).unwrap();
            let gap = cost.parse::<f64>().unwrap() - json["cost"].as_f64().unwrap_or(-1.0);
            assert!(gap.abs() < 0.01, "{cost}, {json}");
        }
    }
}
