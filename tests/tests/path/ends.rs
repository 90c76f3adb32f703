//! Starts and goals, scenarios, and options that do not go together.

use gridhop_tests::cli::{Folder, run};

use crate::on_grid;

#[test]
fn given_ends_replace_the_marked_ones() {
    let grid = "S....G..S";
    assert_eq!(on_grid("", grid).success(), "3\n");
    assert_eq!(on_grid("--from 0,1 --from 0,7", grid).success(), "2\n");
    assert_eq!(on_grid("--to 0,4 --to 0,1 --to 0,1", grid).success(), "1\n");
    assert_eq!(on_grid("--to 0,8", grid).success(), "0\n");
}

#[test]
fn a_start_on_a_wall_is_free_and_a_goal_on_one_spends_a_break() {
    for (flags, grid, expected) in [
        ("--break 0", "#..", "2\n"),
        ("--break 0", "..#", "-1\n"),
        ("--break 1", "#.#", "2\n"),
        ("--break 0", "#", "0\n"),
        ("--min-budget", "#.##", "2\n"),
    ] {
        assert_eq!(on_grid(flags, grid).success(), expected, "{flags} {grid}");
    }
    let thick = "#".repeat(301);
    assert_eq!(on_grid("--min-budget", &thick).success(), "300\n");
    on_grid("--min-budget --route", &thick).assert_refused(&["needs 300 broken walls", "250"]);
}

#[test]
fn a_bad_end_is_refused_with_the_cause() {
    for (flags, words) in [
        ("--to 0,3", "--to 0,3 is on a wall"),
        ("--to 0,0 --to 1,0", "--to 1,0 is off the map"),
        ("--to -1,0", "--to -1,0 is off the map"),
        ("--to 0,0.5", "add --world"),
        ("--to nan,0", "expected a row and a column"),
        ("--to 0,inf", "expected a row and a column"),
        (
            "--to 0,2 --radius 1",
            "free, but within --radius of a wall: the nearest free cell is 0,1",
        ),
        ("--radius 1", "the mark 0,4 is free, but within --radius of a wall: try --to 0,5"),
        ("--radius 1e9", "<stdin>: --radius leaves no cell free\n"),
    ] {
        on_grid(flags, "S..#G..").assert_refused(&[words]);
    }
    let crowd = format!("{} ", "G".repeat(1000)).repeat(101);
    on_grid("", &crowd).assert_refused(&["the limit is 100000 goals"]);
    let sheet = format!("{}\n", ["G"; 1000].join(",")).repeat(101);
    run("path --format csv", sheet).assert_refused(&["the limit is 100000 goals"]);
}

#[test]
fn options_that_make_no_sense_together_are_refused() {
    for (flags, words) in [
        ("--break 251", "250"),
        ("--break 1 --costs", "cannot be used with"),
        ("--break 1 --moves eight", "cannot be used with"),
        ("--break 1 --min-budget", "cannot be used with"),
        ("--min-budget --costs", "cannot be used with"),
        ("--min-budget --moves eight", "cannot be used with"),
        ("--cost-scale 2", "--costs"),
        ("--world", "a ROS map"),
        ("--world --moves king", "counts moves and not metres"),
        ("--world --moves knight", "counts moves and not metres"),
        ("--radius nan", "from 0 to 1000000000"),
        ("--radius inf", "from 0 to 1000000000"),
        ("--radius -1", "from 0 to 1000000000"),
    ] {
        on_grid(flags, "SG").assert_refused(&[words]);
    }
    run("path --format judge", "0").assert_refused(&["judge text is for `gridhop jump`"]);
    on_grid("", "123").assert_refused(&["`2` is not a cell", "--costs"]);
}

#[test]
fn moves_may_be_named_by_their_number() {
    assert_eq!(on_grid("--moves 4", ".. ..").success(), "2\n");
    assert_eq!(on_grid("--moves 8", ".. ..").success(), "1.41421\n");
}

#[test]
fn a_scenario_is_answered_by_the_rules_given() {
    let scen = "0 a.map 4 2 0 0 1 1 0\n0 a.map 4 2 0 0 3 0 0\n0 a.map 4 2 0 0 2 0 0\n";
    let map = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";
    let folder = Folder::with(&[("a.map", map), ("a.scen", scen)]);
    for (flags, expected, notes) in [
        ("--moves eight", "1.41421\n-1\n-1\n", 1),
        ("--break 1", "2\n3\n2\n", 0),
        ("--radius 1", "-1\n-1\n-1\n", 1),
        ("--moves king --case 1", "1\n", 0),
    ] {
        let run = folder.run(&format!("path --scen a.scen {flags}"));
        assert_eq!((&*run.stdout, run.stderr.lines().count()), (expected, notes), "{flags}");
    }
}
