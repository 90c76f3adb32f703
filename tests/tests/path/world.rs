//! `--world`.

use gridhop_tests::cli::{Folder, Run};

/// Five cells wide and three high, with a wall at the top right.
fn run(origin: &str, flags: &str) -> Run {
    let yaml = format!("image: a.pbm\nresolution: 0.05\norigin: [{origin}]\nfree_thresh: 0.196\n");
    let folder = Folder::with(&[("a.pbm", "P1 5 3 00001 00000 00000"), ("a.yaml", &yaml)]);
    folder.run(&format!("path a.yaml --world {flags}"))
}

#[test]
fn the_ends_the_cost_and_the_route_are_in_metres() {
    let flags = "--moves eight --from -0.99,-1.99 --to=-0.92,-1.91";
    let expected = "0.0707107\n  start -0.975,-1.975 cost 0\n  step -0.925,-1.925 cost 0.0707107\n";
    assert_eq!(run("-1, -2, 0", &format!("{flags} --route")).success(), expected);
    let json = run("-1, -2, 0", &format!("{flags} --json")).success();
    assert!(
        json.contains(r#""cost":0.0707107,"moves":1,"route":[[-0.975,-1.975],[-0.925,-1.925]]"#)
    );
}

#[test]
fn a_point_on_an_edge_and_a_radius_that_only_touches_are_exact() {
    assert_eq!(run("0, 0, 0", "--from 0,0 --to 0.15,0").success(), "0.15\n");
    let ends = "--from 0,0.12 --to 0.07,0.12";
    assert_eq!(run("0, 0, 0", &format!("{ends} --radius 0.125")).success(), "0.05\n");
    run("0, 0, 0", &format!("{ends} --radius 0.1251"))
        .assert_refused(&["--to 0.07,0.12 is free, but within --radius", "cell is 0.025,0.125"]);
}

#[test]
fn a_rotated_origin_turns_the_map_about_its_corner() {
    let run = run("1, 1, 1.5707963268", "--from 0.99,1.01 --to 0.99,1.06 --route");
    assert_eq!(run.success(), "0.05\n  start 0.975,1.025 cost 0\n  step 0.975,1.075 cost 0.05\n");
}

#[test]
fn north_is_towards_greater_y_however_the_map_is_turned() {
    // Each leg leads along the bottom row of the image, to the right.
    for (yaw, ends, heading) in [
        ("0", "0.01,0.01 --to 0.11,0.01", "east"),
        ("1.5708", "-0.01,0.01 --to -0.01,0.11", "north"),
        ("3.14159", "-0.01,-0.01 --to -0.11,-0.01", "west"),
        ("-1.5708", "0.01,-0.01 --to 0.01,-0.11", "south"),
    ] {
        let flags = format!("--from {ends} --waypoints --turn-cost 1 --heading {heading}");
        let printed = run(&format!("0, 0, {yaw}"), &flags).success();
        assert!(
            printed.starts_with("0.1\n") && printed.contains(&format!("  {heading} ")),
            "{yaw}"
        );
    }
    let slanted =
        |flags| run("0, 0, 0.5235988", &format!("--from 0.01,0.03 --to 0.1,0.08 {flags}"));
    assert!(slanted("--waypoints").success().contains("  60° "));
    assert!(slanted("--smooth").success().contains("  60° "));
    slanted("--turn-cost 1 --heading north").assert_refused(&["--heading", "yaw"]);
}

#[test]
fn a_yaw_that_is_no_number_is_0_with_a_note() {
    for yaw in ["-nan", "nan", ".nan"] {
        let run = run(&format!("0, 0, {yaw}"), "--from 0,0 --to 0.2,0");
        assert!(run.stdout == "0.2\n" && run.stderr.contains("is taken as 0"), "{run:?}");
    }
}

#[test]
fn a_bad_place_is_refused_with_the_cause() {
    for (origin, words) in [
        ("0, 0, 0", "0.25,0 is off the map, which goes from 0.025,0.025 to 0.225,0.125"),
        (".nan, 0, 0", "the origin's x is"),
        ("0, 0, .inf", "the origin's yaw is"),
        ("0, 0", "a list of x, y and yaw"),
    ] {
        run(origin, "--to 0.25,0").assert_refused(&[words]);
    }
}

#[test]
fn a_radius_below_half_a_cell_gets_a_note() {
    let run_with = |radius| run("0, 0, 0", &format!("--radius {radius} --from 0,0 --to 0.1,0"));
    let note =
        "note: a.yaml: --radius 0.02 is too small to block any cell: cells are 0.05 m apart\n";
    assert_eq!(run_with(0.02).stderr, note);
    assert_eq!(run_with(0.025).stderr + &run_with(0.0).stderr, "");
    let in_cells = crate::on_grid("--radius 0.22", "S.G#");
    assert!(in_cells.stdout == "2\n" && in_cells.stderr.contains("add --world"), "{in_cells:?}");
}
