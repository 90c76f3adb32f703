//! The water of MovingAI maps.

use gridhop_tests::cli::{Folder, run};

use crate::oracle::{At, Puzzle};

const POND: &str = "height 3\nwidth 5\nmap\n.WWW.\n.@@W.\n.....\n";

#[test]
fn a_move_and_the_cells_beside_a_diagonal_stay_within_land_or_within_water() {
    let mut rng = fastrand::Rng::with_seed(16);
    let all: Vec<At> = (0..5).flat_map(|row| (0..5).map(move |col| (row, col))).collect();
    for moves in ["four", "eight", "king", "knight"].repeat(2) {
        let symbols: Vec<_> = all.iter().map(|_| b"...WWWT"[rng.usize(..7)]).collect();
        let symbol = |(row, col): At| symbols[(row * 5 + col) as usize];
        let rows: Vec<_> = symbols.chunks(5).map(String::from_utf8_lossy).collect();
        let map = format!("height 5\nwidth 5\nmap\n{}", rows.join("\n"));
        let trips: Vec<_> = all.iter().flat_map(|&a| all.iter().map(move |&b| (a, b))).collect();
        let line = |(a, b): &(At, At)| format!("0 a.map 5 5 {} {} {} {} 0\n", a.1, a.0, b.1, b.0);
        let scen: String = trips.iter().map(line).collect();
        let folder = Folder::with(&[("a.map", &map), ("a.scen", &scen)]);
        let printed = folder.run(&format!("path --scen a.scen --moves {moves}")).success();
        assert_eq!(printed.lines().count(), trips.len());
        for (&(from, to), printed) in trips.iter().zip(printed.lines()) {
            let cells = all.iter().map(|&at| (at, (symbol(at) == symbol(from)).then_some(1.0)));
            let puzzle = Puzzle {
                cells: cells.collect(),
                starts: vec![from],
                goals: vec![to],
                moves,
                ..Puzzle::default()
            };
            let right = puzzle.least(0).filter(|_| symbol(from) != b'T').unwrap_or(-1.0);
            let is_right = (printed.parse::<f64>().unwrap() - right).abs() < 1e-4;
            assert!(is_right, "{moves} {from:?} {to:?}: {printed}, not {right}\n{map}");
        }
    }
}

#[test]
fn every_command_keeps_to_the_side_of_its_start() {
    for (line, expected) in [
        ("path --from 0,1 --to 1,3", "3"),
        ("jump --from 0,1 --to 1,3 --jumps 1", "1"),
        ("path --from 0,1 --to 0,0", "-1"),
        ("jump --to 0,1 --jumps 9", "-1"),
        ("path --to 0,1 --to 2,0", "2"),
        ("path --to 0,4 --break 9", "8"),
        ("path --to 0,1 --min-budget", "-1"),
        ("path --from 0,1 --to 1,3 --draw", "3"),
    ] {
        let printed = run(&format!("{line} --format map"), POND).success();
        assert_eq!(printed.lines().next(), Some(expected), "{line}");
    }
    run("path --from 0,0 --from 0,1", POND).assert_refused(&["on land and some on water"]);
}
