//! `--field`.

use gridhop_tests::cli::Folder;

use crate::random::{COSTS, Mode, random};

#[test]
fn every_cell_has_its_least_cost() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(16), Folder::with(&[]));
    for nth in 0..120 {
        let moves = ["four", "eight", "eight --cut-corners", "king"][nth % 4];
        let (mode, turn) = ([Mode::Plain, Mode::Costs][nth / 4 % 2], [0.0, 0.0, 1.3][nth % 3]);
        let (puzzle, sheet) = random(&mut rng, moves, mode, 0.0);
        folder.write("a.csv", &sheet);
        let costs = if mode == Mode::Costs { COSTS } else { "" };
        let line =
            format!("path a.csv --force --field b.csv --moves {moves} --turn-cost {turn}{costs}");
        folder.run(&line).success();
        let (text, field) = (folder.read("b.csv"), puzzle.field(turn, None));
        let fields: Vec<_> = text.lines().flat_map(|line| line.split(',')).collect();
        assert_eq!(fields.len(), puzzle.cells.len());
        for (at, found) in puzzle.cells.keys().zip(fields) {
            let is_right = field.get(at).map_or(found.is_empty(), |right| {
                (found.parse::<f64>().unwrap() - right).abs() <= 0.501e-5 * right.min(1.0)
            });
            assert!(is_right, "{at:?}: {line}\n{sheet}\n{text}");
        }
    }
}

#[test]
fn costs_of_any_range_are_right_to_the_last_digit() {
    for (flags, costs, field) in [
        ("", "1,1.3\n1.3,9999", "0,1.3\n1.3,10000.3\n"),
        ("", "1,0.0001,1e-7\n17,17,1e12", "0,0.0001,0.0001001\n17,17.0001,1000000000000\n"),
        (" --moves eight", "1,65535\n65535,60000", "0,65535\n65535,84852.81374\n"),
        (" --turn-cost 0.3", "1,1\n65535,1", "0,1\n65535,2.3\n"),
    ] {
        let folder = Folder::with(&[("a.csv", costs)]);
        folder.run(&format!("path a.csv --costs --field b.csv{flags}")).success();
        assert_eq!(folder.read("b.csv"), field);
    }
}

#[test]
fn it_needs_no_goal_and_answers_one_that_is_given() {
    let folder = Folder::with(&[("a.grid", "..#.\n..##")]);
    assert_eq!(folder.run("path a.grid --field b.csv").success(), "");
    assert_eq!(folder.read("b.csv"), "0,1,,\n1,2,,\n");
    assert_eq!(folder.run("path a.grid --force --field b.csv --break 1 --to 0,3").success(), "3\n");
    assert_eq!(folder.read("b.csv"), "0,1,2,3\n1,2,3,\n");
}

#[test]
fn an_esri_grid_keeps_the_place_of_its_map() {
    let yaml =
        |yaw| format!("image: a.pgm\nfree_thresh: 0.2\nresolution: 0.5\norigin: [-1, 2.5, {yaw}]");
    let folder = Folder::with(&[
        ("a.asc", "ncols 3\nnrows 1\nxllcenter 10.5\nyllcenter -3\ncellsize 30\n1 2 -9999"),
        ("grass.asc", "north: 6\nsouth: 5\neast: 4\nwest: 1\nrows: 1\ncols: 3\n1 2 *"),
        ("a.pgm", "P2 3 1 255 254 254 0"),
        ("a.yaml", &yaml(0)),
        ("turned.yaml", &yaml(1)),
    ]);
    for (flags, place, cost) in [
        ("a.asc --costs", "xllcenter 10.5\nyllcenter -3\ncellsize 30", "2"),
        ("grass.asc --costs", "xllcorner 1\nyllcorner 5\ncellsize 1", "2"),
        ("a.yaml", "xllcorner -1\nyllcorner 2.5\ncellsize 0.5", "1"),
        ("a.yaml --world", "xllcorner -1\nyllcorner 2.5\ncellsize 0.5", "0.5"),
    ] {
        folder.run(&format!("path {flags} --force --field b.asc")).success();
        let expected = format!("ncols 3\nnrows 1\n{place}\nNODATA_value -9999\n0 {cost} -9999\n");
        assert_eq!(folder.read("b.asc"), expected);
    }
    folder.run("path turned.yaml --field c.asc").assert_refused(&["yaw", ".csv"]);
}

#[test]
fn a_refused_field_leaves_every_file_as_it_was() {
    let files = [("a.csv", "1,1,1e14\n"), ("notes.csv", "name,age\n"), ("old.csv", "7\n")];
    let folder = Folder::with(&files);
    for (name, words) in [
        ("./a.csv", "would overwrite the input"),
        ("notes.csv", "--force"),
        ("b.txt", ".csv or .asc"),
        ("old.csv --force --from 5,5", "off the map"),
        ("none/b.csv --walls 1e14", "cannot write"),
    ] {
        folder.run(&format!("path a.csv --costs --field {name}")).assert_refused(&[words]);
    }
    assert_eq!(folder.names(), files.map(|(name, _)| name));
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
}
