//! Random maps under each combination of options, against the oracle.

use gridhop_tests::cli::Folder;
use serde_json::{Value, json};

use crate::oracle::{At, Puzzle};

const MAPS: usize = 40;
pub const COSTS: &str = " --costs --walls none --no-header --no-row-labels";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Plain,
    Costs,
    Break(u32),
    MinBudget,
}

/// A puzzle with its radius, and its spreadsheet without.
pub fn random(
    rng: &mut fastrand::Rng,
    moves: &'static str,
    mode: Mode,
    radius: f64,
) -> (Puzzle, String) {
    let (rows, cols) = (rng.i32(1..9), rng.i32(2..9));
    let percent = rng.u8(..if radius >= 1.0 { 12 } else { 60 });
    let kind = if mode == Mode::Costs { rng.usize(1..9) } else { 0 };
    let cost = |rng: &mut fastrand::Rng| match kind {
        0..4 => rng.u32([1..2, 0..3, 1..10, 1..601][kind].clone()).into(),
        4 => rng.f64(),
        5 => 1.0 + rng.f64() / 100.0,
        6 => f64::from(rng.u32(..300)) / 100.0,
        7 => [1e-7, 1.3, 1.0, 65535.0][rng.usize(..4)],
        _ => f64::from(rng.u32(1..1000)) * [0.01, 1.0, 100.0][rng.usize(..3)],
    };
    let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let cells = all.map(|at| (at, (rng.u8(..100) >= percent).then(|| cost(rng))));
    let mut puzzle = Puzzle { cells: cells.collect(), moves, ..Puzzle::default() };
    let mut written = puzzle.cells.clone();
    puzzle.keep_clear(radius);
    let may_be_shut = matches!(mode, Mode::Break(_) | Mode::MinBudget);
    let is_usable = |at: &At| written[at].is_some() && (may_be_shut || !puzzle.is_wall(*at));
    let mut free: Vec<_> = written.keys().copied().filter(is_usable).collect();
    if free.len() < 2 {
        return random(rng, moves, mode, radius);
    }
    rng.shuffle(&mut free);
    free.truncate(rng.usize(2..6));
    puzzle.goals = free.split_off(rng.usize(1..free.len()));
    puzzle.starts = free;
    for at in puzzle.starts.iter().chain(&puzzle.goals) {
        // A marked cell costs 1.
        puzzle.cells.entry(*at).and_modify(|cost| *cost = cost.map(|_| 1.0));
        written.insert(*at, Some(1.0));
    }
    let field = |(at, cost): (&At, &Option<f64>)| {
        let text = match cost {
            _ if puzzle.starts.contains(at) => "S".into(),
            _ if puzzle.goals.contains(at) => "G".into(),
            Some(cost) if mode == Mode::Costs => cost.to_string(),
            Some(_) => "0".into(),
            None => "#".into(),
        };
        text + if at.1 + 1 == cols { "\n" } else { "," }
    };
    let sheet = written.iter().map(field).collect();
    (puzzle, sheet)
}

#[track_caller]
pub fn assert_close(found: f64, right: f64, context: &str) {
    assert!((found - right).abs() <= right.abs() * 1e-4, "{found}, not {right}: {context}");
}

fn check(puzzle: &Puzzle, mode: Mode, printed: &str, answer: &Value, context: &str) {
    let breaks = match mode {
        Mode::Break(breaks) => breaks,
        Mode::MinBudget => {
            let least = puzzle.least(16).and((0..=16).find(|&it| puzzle.least(it).is_some()));
            assert_eq!(printed, least.map_or(-1, i64::from).to_string(), "{context}");
            assert_eq!(answer["min_budget"], json!(least), "{context}");
            least.unwrap_or(0)
        }
        _ => 0,
    };
    let least = puzzle.least(breaks);
    if mode != Mode::MinBudget {
        assert_close(printed.parse().unwrap(), least.unwrap_or(-1.0), context);
        assert_eq!(answer["cost"].as_f64().unwrap_or(-1.0).to_string(), printed, "{context}");
    }
    assert_eq!(answer["reachable"], least.is_some(), "{context}");
    let Some(least) = least else { return };
    let route: Vec<At> = serde_json::from_value(answer["route"].clone()).unwrap();
    let (from, to) = (route[0], route[route.len() - 1]);
    assert!(puzzle.starts.contains(&from) && puzzle.goals.contains(&to), "{context}");
    assert_eq!([&answer["from"], &answer["to"]], [&json!(from), &json!(to)], "{context}");
    assert_eq!(answer["moves"], route.len() - 1, "{context}");
    let (mut cost, mut broken) = (0.0, 0);
    for (pair, kind) in route.windows(2).zip(answer["kinds"].as_array().unwrap()) {
        let (price, walls) = puzzle.price(pair[0], pair[1]).expect(context);
        assert_eq!(kind == "break", walls == 1, "{context}");
        (cost, broken) = (cost + price, broken + walls);
    }
    assert!(broken <= breaks, "{context}");
    assert_close(cost, least, context);
    assert!((cost - answer["cost"].as_f64().unwrap()).abs() < 1e-5, "{context}");
}

#[test]
fn every_answer_is_the_least_and_every_route_is_legal_and_costs_what_is_printed() {
    let mut rng = fastrand::Rng::with_seed(13);
    let modes = [Mode::Plain, Mode::Costs, Mode::Break(0), Mode::Break(2), Mode::MinBudget];
    let folder = Folder::with(&[]);
    let files: String = (0..MAPS).map(|nth| format!(" {nth}.csv")).collect();
    for moves in ["four", "eight", "eight --cut-corners", "king", "knight"] {
        for mode in &modes[..if moves.starts_with("eight") { 2 } else { modes.len() }] {
            for radius in [0.0, 0.4, 1.0, 1.5, 2.3] {
                let maps: Vec<_> =
                    (0..MAPS).map(|_| random(&mut rng, moves, *mode, radius)).collect();
                for (nth, (_, sheet)) in maps.iter().enumerate() {
                    folder.write(&format!("{nth}.csv"), sheet);
                }
                let mut line = format!("path --moves {moves}");
                line += &match mode {
                    Mode::Plain => String::new(),
                    Mode::Costs => COSTS.into(),
                    Mode::Break(breaks) => format!(" --break {breaks}"),
                    Mode::MinBudget => " --min-budget".into(),
                };
                if radius > 0.0 {
                    line += &format!(" --radius {radius}");
                }
                let [plain, json] = ["", " --json"]
                    .map(|flag| folder.run(&format!("{line}{flag}{files}")).success());
                assert_eq!([plain.lines().count(), json.lines().count()], [MAPS; 2]);
                for (((puzzle, sheet), printed), json) in
                    maps.iter().zip(plain.lines()).zip(json.lines())
                {
                    let context = format!("{line}\n{sheet}{json}");
                    check(puzzle, *mode, printed, &serde_json::from_str(json).unwrap(), &context);
                }
            }
        }
    }
}

#[test]
fn a_radius_shuts_exactly_the_cells_within_it() {
    use gridhop::map::{Grid, WallGrid, cells};
    use gridhop_core::{Cell, Size};

    let mut rng = fastrand::Rng::with_seed(14);
    let at = |cell: Cell| (cell.row.into(), cell.col.into());
    for nth in 0..300 {
        let size = Size::new(rng.u16(1..30), rng.u16(1..30));
        let rarity = rng.u32(5..300);
        let grid = Grid::Walls(WallGrid::from_fn(size, |_| rng.u32(..rarity) == 0));
        let costs = cells(size).map(|cell| (at(cell), (!grid.is_blocked(cell)).then_some(1.0)));
        let mut puzzle = Puzzle { cells: costs.collect(), ..Puzzle::default() };
        let radius = if nth == 0 { 1e9 } else { f64::from(rng.u32(..400)).sqrt() / 2.0 };
        let mut map = gridhop::map::Map::from(grid);
        gridhop::query::RobotFootprint { radius, margin: 0.0, is_reported: false }
            .inflate_walls(&mut map, &mut Vec::new())
            .unwrap();
        puzzle.keep_clear(radius);
        assert!(cells(size).all(|cell| map.grid.is_blocked(cell) == puzzle.is_wall(at(cell))));
    }
}
