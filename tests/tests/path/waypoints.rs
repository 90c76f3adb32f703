//! `--waypoints` and `--smooth`.

use gridhop_tests::cli::Folder;
use serde_json::Value;

use crate::on_grid;
use crate::oracle::At;
use crate::random::{Mode, assert_close, random};

#[test]
fn each_leg_has_its_heading_its_end_and_its_length() {
    let corners = "3.41421\n  start 0,0\n  east 0,2 length 2\n  south-east 1,3 length 1.41421\n";
    assert_eq!(on_grid("--moves eight --waypoints", "S... ##.G").success(), corners);
    let line = "3.16228\n  start 1,3\n  288.43° 0,0 length 3.16228\n";
    assert_eq!(on_grid("--smooth", "G... ...S").success(), line);
    assert_eq!(on_grid("--smooth --to 0,0", "S.").success(), "0\n  start 0,0\n");
    assert_eq!(on_grid("--waypoints", "S#G").success(), "-1\n");
    assert!(on_grid("--waypoints --json", "S#G").success().ends_with("\"waypoints\":null}\n"));
}

#[test]
fn smooth_legs_keep_the_radius_touch_no_wall_and_are_no_longer_than_the_route() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(18), Folder::with(&[]));
    let files: String = (0..60).map(|nth| format!(" {nth}.csv")).collect();
    let footprints = [(0.0, 0.0), (0.3, 0.0), (0.5, 0.0), (0.7, 0.0), (1.0, 0.0), (1.4, 1.5)];
    let all_moves = ["eight", "eight --cut-corners", "king"];
    for (moves, (radius, margin)) in all_moves.map(|it| footprints.map(|size| (it, size))).concat()
    {
        // A diagonal that would brush a wall is no leg.
        let driven = if moves == "king" || radius == 0.0 { "eight" } else { moves };
        let maps: Vec<_> = (0..60).map(|_| random(&mut rng, driven, Mode::Plain, radius)).collect();
        (0..).zip(&maps).for_each(|(nth, (_, sheet))| folder.write(&format!("{nth}.csv"), sheet));
        let line = format!(
            "path --json --smooth --moves {moves} --radius {radius} --margin {margin}{files}"
        );
        let output = folder.run(&line).success();
        assert_eq!(output.lines().count(), maps.len());
        for ((puzzle, sheet), json) in maps.iter().zip(output.lines()) {
            let (context, answer) = (format!("{sheet}{json}"), json.parse::<Value>().unwrap());
            assert_eq!(answer["reachable"], puzzle.least(0).is_some(), "{context}");
            let Some(cost) = answer["cost"].as_f64() else { continue };
            let [points, route] = ["waypoints", "route"]
                .map(|key| serde_json::from_value::<Vec<At>>(answer[key].clone()).unwrap());
            assert_eq!((points.first(), points.last()), (route.first(), route.last()), "{context}");
            assert_eq!(answer["turns"], points.len() - 2, "{context}");
            let along = points.array_windows().map(|&[from, to]| puzzle.clearance(from, to));
            let least = along.fold(f64::INFINITY, f64::min);
            assert!(least > (radius - 1e-8).max(1e-8), "{context}");
            match answer["clearance"].as_f64() {
                Some(reported) => assert_close(reported, least, &context),
                None => assert!(puzzle.squares.is_empty(), "{context}"),
            }
            let length = |points: &[At]| -> f64 {
                points
                    .array_windows()
                    .map(|[a, b]| f64::from(a.0 - b.0).hypot((a.1 - b.1).into()))
                    .sum()
            };
            assert_close(cost, length(&points), &context);
            assert!(length(&points) <= length(&route) + 1e-9, "{context}");
        }
    }
}
