//! `--margin`, and driving out of `--radius`.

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
        assert!(cost <= 2.001 * least, "{context}");
    }
}

#[test]
fn a_margin_keeps_to_the_middle_and_the_closest_approach_is_told() {
    let hall = "....#.... ......... S.......G ......... ......... .........";
    let answer = |flags| on_grid(&format!("--json --moves eight {flags}"), hall).success();
    assert!(answer("--radius 1").contains(r#""cost":8,"moves":8,"#));
    assert!(answer("--radius 1").ends_with("\"turns\":0,\"clearance\":2}\n"));
    assert!(answer("--radius 1 --margin 4").contains(r#""clearance":3}"#));
    assert!(!answer("--route").contains("clearance"));
    assert!(on_grid("--json --margin 2", "S.G").success().contains(r#""clearance":null"#));
    assert!(on_grid("--margin 0.5", "S.G#").stderr.contains("--margin 0.5 reaches no cell"));
}

#[test]
fn a_start_within_the_radius_leaves_it_at_once_and_never_nears_a_wall() {
    let (bay, out) = ("######## S....... ........ .......G", "[[1,0],[2,0],[3,");
    for flags in ["", " --moves eight", " --costs", " --turn-cost 5 --heading e", " --margin 1"] {
        let json = on_grid(&format!("--radius 2 --json{flags}"), bay).success();
        assert!(json.contains(out) && json.contains(r#""clearance":1}"#), "{flags}: {json}");
    }
    assert_eq!(on_grid("--radius 2 --costs", "## S9 75 2G").success(), "10\n");
    let niche = "#####... #....... #.S....G #....... #####...";
    assert_eq!(on_grid("--radius 2", niche).success(), "5\n");
    assert_eq!(
        on_grid("--radius 2", &niche.replace("#....... #.S", "#...#... #.S")).success(),
        "-1\n"
    );
}
