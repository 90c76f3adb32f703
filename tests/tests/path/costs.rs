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
        ("e.csv", "0.1,NA,0.1\n0.2,0.9,0.1\n0.4,0.1,0.1\n"),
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
        assert_eq!(scaled("2.5").success(), "7.5\n");
    }
    let detour = run("path --format csv --costs --cost-scale 10", "S,.,.,G\n0.1,0.1,0.1,0.1");
    assert_eq!(detour.success(), "14\n");
}

#[test]
fn a_zero_is_refused_until_walls_says_what_it_is_except_in_an_asc() {
    for text in ["1,0,1\n9,9,9", "1;0,0;1\n9;9;9", "101\n9#9", "P2 3 2 9 1 0 1 9 9 9"] {
        let with = |walls| run(&format!("path --costs --to 0,2{walls}"), text);
        with("").assert_refused(&["--walls 0", "--walls none"]);
        assert_eq!(
            (with(" --walls none").stdout, with(" --walls none").stderr),
            ("1\n".into(), "".into())
        );
        assert_eq!(with(" --walls 9").success(), "1\n");
        assert_eq!(with(" --walls 0").success(), if text.contains('#') { "-1\n" } else { "28\n" });
    }
    let grid = run("path --costs", "ncols 3 nrows 1 1 0 1");
    assert_eq!((&*grid.stdout, &*grid.stderr), ("1\n", ""));
    assert_eq!(run("path --costs --walls none", "1,0,65535\n#,#,2").success(), "65537\n");
}

#[test]
fn fractions_are_not_rounded() {
    for (flags, text, cost) in [
        ("", "1,0.01,0.02", "0.03"),
        (" --cost-scale 10", "1,0.01,0.02", "0.3"),
        (" --cost-scale 0.1", "1,600000,7", "60000.7"),
        ("", "1,1234.56789", "1234.56789"),
        ("", "1,1e-9,2e-9", "0.000000003"),
        (" --moves eight", "1,9\n9,0.5", "0.707107"),
        ("", "1,0.49,9\n0.51,0.25,0.25", "0.99"),
        ("", "0.5,1e12,1\n0.5,0.25,0.125", "0.875"),
        ("", "0.5,1e12,1", "1000000000001"),
    ] {
        let run = run(&format!("path --format csv --costs{flags}"), text);
        assert_eq!(run.success().trim(), cost, "{text}");
    }
    let json = run("path --costs --json", "1,0.25").success();
    assert!(json.contains(r#""cost":0.25,"#), "{json}");
    assert!(run("path --costs --draw", "1,0.25").success().contains("cost 0.25 "));
}

#[test]
fn costs_too_far_apart_for_one_scale_get_the_cheapest_route() {
    // No scale that counts the long way round can hold the cost of the short cut.
    let lane = |cost: &str| vec![cost; 600].join(",");
    let text = format!(
        "S,{}\n1e12,{},0.001\nG,{}",
        lane("0.001"),
        vec!["#"; 599].join(","),
        lane("0.001")
    );
    assert_eq!(run("path --costs", &text).success(), "2.201\n");
    assert_eq!(run("path --costs --turn-cost 0.5 --heading south", &text).success(), "3.701\n");
}

#[test]
fn what_is_no_cost_is_refused_with_the_way_out() {
    for (flags, text, words) in [
        ("", "1,-1", "is negative"),
        ("", "1,1e300", "past the limit of 1e15"),
        (" --cost-scale nan", "1,1", "from 1e-15"),
        (" --cost-scale inf", "1,1", "from 1e-15"),
        (" --cost-scale -2", "1,1", "from 1e-15"),
        (" --free 1", "1,1", "--free cannot be used with --costs"),
    ] {
        run(&format!("path --format csv --costs{flags}"), text).assert_refused(&[words]);
    }
    assert_eq!(run("path --format csv --costs", "1,65535").success(), "65535\n");
    assert_eq!(run("path --format csv --costs --moves eight", "1,65535").success(), "65535\n");
    run("path --format map --costs", "0").assert_refused(&["leave out --costs"]);
}

#[test]
fn totals_past_32_bits_spoil_neither_an_answer_nor_a_picture() {
    // Eight-way moves count each cost 70 times, so this row is past 32 bits.
    let row = format!("S,{},G", ["63000"; 1199].join(","));
    let folder = Folder::with(&[("a.csv", &row), ("shut.csv", &row.replace("63000,G", "#,G"))]);
    for (line, cost) in [("a.csv --to 0,2", "126000"), ("a.csv", "75537001"), ("shut.csv", "-1")] {
        for picture in ["", " --draw", " --svg a.svg"] {
            let printed = folder.run(&format!("path --costs --moves eight {line}{picture}"));
            assert_eq!(printed.success().lines().next(), Some(cost), "{line}{picture}");
        }
    }
    assert!(folder.read("a.svg").contains("nearest is 0,1198"));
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
    let found = r#"{"from":[0,0],"to":[1,1],"reachable":true,"cost":1.41421,"moves":1,"route":[[0,0],[1,1]],"kinds":["step"],"turns":0}"#;
    assert_eq!(on_grid("--moves eight --json", ".. ..").success().trim(), found);
    let none = r#"{"from":[0,0],"to":[0,2],"reachable":false,"cost":null,"moves":null,"route":null,"kinds":null,"turns":null}"#;
    assert_eq!(on_grid("--json", ".#.").success().trim(), none);
}
