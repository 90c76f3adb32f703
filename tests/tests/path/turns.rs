//! `--turn-cost`, `--heading` and `--nearest`, and the options that do not go together.

use gridhop_tests::cli::{Folder, run};
use serde_json::{Value, json};

use crate::mazes::MAZE;
use crate::on_grid;
use crate::oracle::{At, COMPASS, quarters};
use crate::random::{COSTS, Mode, assert_close, random};

#[test]
fn every_route_with_turns_is_the_cheapest_to_a_goal_or_to_the_nearest_cell() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(15), Folder::with(&[]));
    let files: String = (0..12).map(|nth| format!(" {nth}.csv")).collect();
    for moves in ["four", "eight", "eight --cut-corners", "king"] {
        for (mode, turn) in [Mode::Plain, Mode::Costs]
            .map(|it| [0.0, 0.001, 0.7, 3.0, 500.0].map(|turn| (it, turn)))
            .concat()
        {
            let radius = [0.0, 0.0, 1.0][rng.usize(..3)];
            let maps: Vec<_> = (0..12).map(|_| random(&mut rng, moves, mode, radius)).collect();
            (0..)
                .zip(&maps)
                .for_each(|(nth, (_, sheet))| folder.write(&format!("{nth}.csv"), sheet));
            let heading = rng.bool().then(|| rng.usize(..8) & if moves == "four" { 6 } else { 7 });
            let mut line = format!(
                "path --json --nearest --moves {moves} --turn-cost {turn} --radius {radius}"
            );
            line += if mode == Mode::Costs { COSTS } else { "" };
            line.extend(heading.map(|nth| {
                format!(" --heading {}", ["n", "ne", "e", "se", "s", "sw", "w", "nw"][nth])
            }));
            let output = folder.run(&(line.clone() + &files)).success();
            assert_eq!(output.lines().count(), maps.len());
            for ((puzzle, sheet), json) in maps.iter().zip(output.lines()) {
                let (context, answer) =
                    (format!("{line}\n{sheet}{json}"), json.parse::<Value>().unwrap());
                let mut facing = heading.map(|nth| COMPASS[nth]);
                let gap = |at: At| {
                    puzzle.goals.iter().map(|it| (it.0 - at.0).abs() + (it.1 - at.1).abs()).min()
                };
                let field =
                    puzzle.field(turn, facing).into_iter().map(|(at, cost)| (gap(at), cost));
                let (least_gap, least) = field.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();

                let route: Vec<At> = serde_json::from_value(answer["route"].clone()).unwrap();
                assert!(puzzle.starts.contains(&route[0]), "{context}");
                assert_eq!(gap(route[route.len() - 1]), least_gap, "{context}");
                let (mut cost, mut turns) = (0.0, 0);
                for &[from, to] in route.array_windows() {
                    let way = (to.0 - from.0, to.1 - from.1);
                    let quarters = quarters(facing.replace(way), way);
                    assert!(!puzzle.is_wall(to), "{context}");
                    cost += puzzle.price(from, to).expect(&context).0 + turn * quarters;
                    turns += usize::from(quarters > 0.0);
                }
                assert_close(cost, least, &context);
                assert_close(answer["cost"].as_f64().unwrap(), cost, &context);
                assert_eq!(answer["turns"], turns, "{context}");
            }
        }
    }
}

#[test]
fn a_turn_costs_in_the_units_of_the_answer() {
    let flags = "--costs --cost-scale 10 --turn-cost 3 --heading Up --route";
    let lines =
        "46\n  start 0,0 cost 0\n  step 0,1 cost 23\n  step 1,1 cost 36\n  step 2,1 cost 46\n";
    assert_eq!(on_grid(flags, "S2 #1 #G").success(), lines);
    assert_eq!(run("path --turn-cost 2 --heading east", MAZE).success(), "14\n");
}

#[test]
fn the_nearest_cell_is_named_and_a_goal_may_then_be_a_wall() {
    for flags in ["--to 0,3", "--to 0,5", "--break 0"] {
        let run = on_grid(&format!("--nearest --json {flags}"), "S..#.G");
        assert!(run.stderr.contains("out of reach, so the route ends at 0,2"), "{run:?}");
        assert_eq!(run.success().parse::<Value>().unwrap()["to"], json!([0, 2]));
    }
    assert_eq!(on_grid("--nearest", "S.G").stderr, "");
}

#[test]
fn a_pair_with_no_meaning_is_refused_in_one_line_that_names_both() {
    for (one, other) in [
        ("--turn-cost 1", "--break 1"),
        ("--turn-cost 1", "--moves knight"),
        ("--margin 1", "--min-budget"),
        ("--smooth", "--break 1"),
        ("--smooth", "--costs"),
        ("--smooth", "--turn-cost 1"),
        ("--waypoints", "--moves knight"),
        ("--field a.csv", "--smooth"),
        ("--field a.csv", "--margin 1"),
        ("--nearest", "--min-budget"),
        ("--turn-cost 1 --heading ne", "--moves four"),
    ] {
        let run = on_grid(&format!("{one} {other}"), "S.G");
        run.assert_refused(
            &[one, other].map(|it| it.split(' ').rfind(|it| it.starts_with("--")).unwrap()),
        );
        assert_eq!(run.stderr.lines().count(), 1);
    }
    on_grid("--cut-corners", "S.G").assert_refused(&["--cut-corners needs --moves eight"]);
    on_grid("--heading n", "S.G").assert_refused(&["--heading needs --turn-cost"]);
    run("path --smooth", MAZE).assert_refused(&["--smooth cannot be used with a maze"]);
}

#[test]
fn nonsense_is_refused() {
    for flag in ["--turn-cost", "--margin", "--heading"] {
        for value in ["nan", "inf", "-inf", "-1", "1e300", "1e9", "x"] {
            on_grid(&format!("{flag}={value}"), "S.G").assert_refused(&[flag]);
        }
    }
    assert_eq!(on_grid("--turn-cost 1e-300", "S. #G").success(), "2\n");
    assert_eq!(on_grid("--turn-cost 1e6 --moves eight", "S.. ##G").success(), "1000003\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_too_large_for_turns_is_refused_with_the_limit() {
    let source = "{ echo type octile; echo height 4097; echo width 4096; echo map; \
                  yes $(printf %4096s | tr ' ' .) | head -n 4097; }";
    gridhop_tests::cli::confined(source, "path --turn-cost 1", "")
        .assert_refused(&["--turn-cost", "16777216 cells"]);
}
