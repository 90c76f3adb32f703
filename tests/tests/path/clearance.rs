//! `--radius` and `--margin`.

use gridhop_tests::cli::Folder;
use serde_json::Value;

use crate::on_grid;
use crate::oracle::At;
use crate::random::{COSTS, Mode, assert_close, random};

#[test]
fn a_margin_loses_no_route_and_is_left_out_of_the_cost() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(17), Folder::with(&[]));
    for nth in 0..160 {
        let (moves, mode) =
            (["four", "eight", "king", "knight"][nth % 4], [Mode::Plain, Mode::Costs][nth / 4 % 2]);
        let (puzzle, sheet) = random(&mut rng, moves, mode, [0.0, 1.0][nth / 8 % 2]);
        folder.write("a.csv", &sheet);
        let costs = if mode == Mode::Costs { COSTS } else { "" };
        let line = format!(
            "path a.csv --json --moves {moves} --radius {} --margin 2.5{costs}",
            nth / 8 % 2
        );
        let json = folder.run(&line).success();
        let (context, answer) = (format!("{line}\n{sheet}{json}"), json.parse::<Value>().unwrap());
        assert_eq!(answer["reachable"], puzzle.least(0).is_some(), "{context}");
        let Some(least) = puzzle.least(0) else { continue };
        let route: Vec<At> = serde_json::from_value(answer["route"].clone()).unwrap();
        assert!(route.iter().all(|&at| !puzzle.is_wall(at)), "{context}");
        let cost: f64 =
            route.array_windows().map(|&[from, to]| puzzle.price(from, to).unwrap().0).sum();
        assert_close(answer["cost"].as_f64().unwrap(), cost, &context);
        let has_free_ground = puzzle.cells.values().any(|&cost| cost == Some(0.0));
        assert!(has_free_ground || cost <= 2.001 * least, "{context}");
    }
}

#[test]
fn a_margin_keeps_to_the_middle_and_the_closest_approach_is_told() {
    let hall = "....#.... ......... S.......G ......... ......... .........";
    let answer = |flags| on_grid(&format!("--json --moves eight {flags}"), hall).success();
    assert!(answer("--radius 1").contains(r#""cost":8,"moves":8,"#));
    assert!(answer("--radius 1").ends_with("\"turns\":0,\"clearance\":1.5}\n"));
    assert!(answer("--radius 1 --margin 4").contains(r#""clearance":3.5}"#));
    assert!(!answer("--route").contains("clearance"));
    assert!(on_grid("--json --margin 2", "S.G").success().contains(r#""clearance":null"#));
    assert!(on_grid("--margin 0.5", "S.G#").stderr.contains("--margin 0.5 reaches no cell"));
}

#[test]
fn a_margin_steers_on_ground_that_costs_nothing() {
    let flags = "--costs --walls none --from 1,0 --to 1,6 --margin 2 --json";
    let json = on_grid(flags, "####### 0000000 0000000 0000000").success();
    assert!(json.contains(r#""cost":0,"#) && json.contains("[3,3]"), "{json}");
}

#[test]
fn the_clearance_is_that_of_the_lines_driven() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(19), Folder::with(&[]));
    let files: String = (0..40).map(|nth| format!(" {nth}.csv")).collect();
    for moves in ["four", "eight", "eight --cut-corners", "king", "knight"] {
        for radius in [0.0, 1.0] {
            let maps =
                Vec::from_iter((0..40).map(|_| random(&mut rng, moves, Mode::Plain, radius)));
            (0..).zip(&maps).for_each(|(nth, map)| folder.write(&format!("{nth}.csv"), &map.1));
            let run = folder.run(&format!("path --json --moves {moves} --radius {radius}{files}"));
            for ((puzzle, sheet), json) in maps.iter().zip(run.success().lines()) {
                let answer = json.parse::<Value>().unwrap();
                let route: Vec<At> =
                    serde_json::from_value(answer["route"].clone()).unwrap_or_default();
                let at_cells = route.iter().map(|&at| puzzle.clearance(at, at));
                let lines = route.array_windows().filter(|_| !moves.starts_with('k'));
                let along = lines.map(|&[from, to]| puzzle.clearance(from, to));
                let least = at_cells.chain(along).fold(f64::INFINITY, f64::min);
                let reported = answer["clearance"].as_f64().unwrap_or(f64::INFINITY);
                assert!(reported == least || (reported - least).abs() < 1e-5, "{sheet}{json}");
            }
        }
    }
}

#[test]
fn a_robot_passes_only_a_door_that_is_as_wide_as_itself() {
    let door = "....#.... ......... S.......G ......... ....#....";
    assert_eq!(on_grid("--radius 1.5", door).success(), "8\n");
    assert_eq!(on_grid("--radius 1.501", door).success(), "-1\n");
    assert_eq!(on_grid("--radius 0.5", "### S.G ###").success(), "2\n");
}

#[test]
fn a_start_within_the_radius_backs_away_with_a_note() {
    let (bay, out) = ("######## S....... ........ .......G", "[[1,0],[2,0],[3,0]");
    for flags in ["", " --costs", " --turn-cost 5 --heading s", " --margin 1"] {
        let run = on_grid(&format!("--radius 2 --json{flags}"), bay);
        assert!(run.stderr.contains("the start 1,0 is within --radius"), "{run:?}");
        let json = run.success();
        assert!(json.contains(out) && json.contains(r#""clearance":0.5}"#), "{flags}: {json}");
    }
    assert_eq!(on_grid("--radius 2 --costs", "## S9 75 2G").success(), "10\n");
}

#[test]
fn backing_away_is_bounded_and_a_field_agrees_with_it() {
    let folder = Folder::with(&[("a.grid", "#####...\n.......G\n#####...")]);
    let from = |col| folder.run(&format!("path a.grid --radius 1 --from 1,{col} --field a.csv"));
    from(3).assert_refused(&["--from 1,3 is within --radius of a wall, with no room to back away"]);
    assert_eq!(from(4).success(), "3\n");
    assert_eq!(folder.read("a.csv"), ",,,,,,3,4\n,,,1,0,1,2,3\n,,,,,,3,4\n");
}

#[test]
fn a_goal_is_reached_that_only_the_longer_way_out_leads_to() {
    let passage = "....##.... ....##.... ....S....G ....##.... ....##....";
    for flags in ["", " --costs", " --turn-cost 5", " --margin 1", " --moves eight"] {
        let cost = on_grid(&format!("--radius 0.7{flags}"), passage).success();
        assert_eq!(cost.trim().parse(), Ok(5.0), "{flags}");
    }
    let folder = Folder::with(&[("a.grid", "..##..\n..S..G\n..##..")]);
    assert_eq!(folder.run("path a.grid --radius 0.7 --field a.csv").success(), "3\n");
    assert_eq!(folder.read("a.csv"), "3,,,,,4\n2,1,0,1,2,3\n3,,,,,4\n");
}
