//! `--costs`, and how a cost is printed.

use gridhop_tests::cli::{Folder, run};

use crate::on_grid;

#[test]
fn each_format_gives_the_same_costs() {
    let folder = Folder::with(&[
        ("a.grid", "1#1\n291\n411\n"),
        ("a.csv", "1,#,1\n2,9,1\n4,1,1\n"),
        ("b.csv", "1.0;inf;1\n2;9;1\n4;1;1\n"),
        ("c.csv", "S,,1\n2,9,1\n4,.,G\n"),
        ("d.csv", "1,-1,1\n2,9,1\n4,1,1\n"),
        ("e.csv", "0.1,NA,0.1\n0.2,0.9,0.1\n0.41,0.1,0.06\n"),
        ("a.asc", "ncols 3 nrows 3 1 -9999 inf 2 9 1 4 1 1"),
        ("a.pgm", "P2 3 3 255 1 0 1 2 9 1 4 1 1"),
    ]);
    for line in [
        "a.grid",
        "a.csv",
        "b.csv",
        "c.csv",
        "d.csv --walls -1",
        "e.csv --cost-scale 10",
        "a.asc",
        "a.pgm --walls 0",
    ] {
        let run = folder.run(&format!("path --costs {line}"));
        assert_eq!((&*run.stdout, &*run.stderr), ("8\n", ""), "{line}");
    }
}

#[test]
fn a_cell_with_no_number_is_scaled_as_a_1() {
    for (format, text) in [("csv", "S,.,.,G\n1,1,1,1"), ("grid", "S..G\n1111")] {
        let scaled = |by| run(&format!("path --format {format} --costs --cost-scale {by}"), text);
        assert_eq!(scaled("10").success(), "30\n");
        assert_eq!(scaled("2.5").success(), "9\n");
    }
    let detour = run("path --format csv --costs --cost-scale 10", "S,.,.,G\n0.1,0.1,0.1,0.1");
    assert_eq!(detour.success(), "14\n");
    for (format, text) in [("csv", "S,G"), ("grid", "SG")] {
        run(&format!("path --format {format} --costs --cost-scale 1e5"), text)
            .assert_refused(&["the cost 100000 is above the limit"]);
    }
}

#[test]
fn a_zero_is_free_of_charge_with_a_note() {
    let run = on_grid("--costs", "1001");
    assert_eq!(run.stdout, "1\n");
    assert!(run.stderr.contains("(2 cells)") && run.stderr.contains("--walls 0"), "{run:?}");
}

#[test]
fn what_is_no_cost_is_refused_with_the_way_out() {
    for (flags, text, words) in [
        ("", "1,2.5", "the cost 2.5 is no whole number: multiply and round with --cost-scale"),
        ("", "1,-1", "is negative"),
        ("", "1,65536", "above the limit of 65535"),
        ("", "1,1e300", "above the limit of 65535"),
        (" --cost-scale nan", "1,1", "above 0"),
        (" --cost-scale inf", "1,1", "above 0"),
        (" --cost-scale -2", "1,1", "above 0"),
        (" --free 1", "1,1", "--free cannot be used with --costs"),
    ] {
        run(&format!("path --format csv --costs{flags}"), text).assert_refused(&[words]);
    }
    assert_eq!(run("path --format csv --costs", "1,65535").success(), "65535\n");
    assert_eq!(run("path --format csv --costs --moves eight", "1,65535").success(), "65535\n");
    run("path --format map --costs", "").assert_refused(&["leave out --costs"]);
}

#[test]
fn a_total_that_overflows_is_an_error() {
    let (open, wall) = (["65535"; 8192].join(","), ["#"; 8191].join(","));
    let bends = format!("{open}\n{wall},1\n{open}\n1,{wall}\n").repeat(4);
    run("path --format csv --costs", bends + &open).assert_refused(&["--cost-scale"]);
}

#[test]
fn a_route_shows_the_cost_so_far_or_the_walls_left() {
    let expected =
        "3.82843\n  start 0,0 cost 0\n  step 1,1 cost 2.82843\n  step 1,2 cost 3.82843\n";
    assert_eq!(on_grid("--costs --moves eight --route", "199 921").success(), expected);
    let expected = "2\n  start 0,0 left 2\n  break 0,1 left 1\n  step 0,2 left 1\n";
    assert_eq!(on_grid("--break 2 --route", "S#G").success(), expected);
}

#[test]
fn json_has_the_fields_of_jump_and_the_cost() {
    let found = r#"{"from":[0,0],"to":[1,1],"reachable":true,"cost":1.41421,"moves":1,"route":[[0,0],[1,1]],"kinds":["step"]}"#;
    assert_eq!(on_grid("--moves eight --json", ".. ..").success().trim(), found);
    let none = r#"{"from":[0,0],"to":[0,2],"reachable":false,"cost":null,"moves":null,"route":null,"kinds":null}"#;
    assert_eq!(on_grid("--json", ".#.").success().trim(), none);
}
