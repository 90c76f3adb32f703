//! The real client and the real console, over a bad line.

use std::time::Duration;

use gridhop::port::{Client, Wire};
use gridhop::search::{Search, Workspace};
use gridhop_core::judge::Problem;
use gridhop_tests::oracle;

use crate::noisy_wire::End;
use crate::puzzle::{Kind, Puzzle};
use crate::random_case;

const TIMEOUT: Duration = Duration::from_secs(60);

#[test]
#[ignore = "slow: run tests/run"]
fn ten_thousand_damaged_transfers_give_no_wrong_answer() {
    let wire = End::to_new_board(1);
    let line = wire.line.clone();
    let mut client = Client::connect(wire, TIMEOUT, 0).unwrap();
    let (mut random, mut workspace) = (fastrand::Rng::with_seed(2), Workspace::default());
    let (mut damaged, mut given_up, mut misled) = (0, 0, 0);
    while damaged < 10_000 {
        let problem = if random.bool() { Problem::Jump } else { Problem::Climb };
        let (case, with_route) = (random_case(&mut random, problem, 6), random.bool());
        line.get().rarity = random.u32(200..800);
        let damage_before = line.get().damage.total();
        let outcome = client.answer(&case, with_route);
        damaged += u32::from(line.get().damage.total() > damage_before);

        let moves = oracle::moves(&case);
        let right = format!(" moves={} ", moves.map_or("none".into(), |moves| moves.to_string()));
        let written = std::mem::take(&mut line.get().written);
        let is_wrong = |line: &str| line.starts_with("answer") && !line.contains(&right);
        misled += u32::from(String::from_utf8_lossy(&written).lines().any(is_wrong));
        match outcome {
            Ok(answer) => {
                assert_eq!(answer.moves, moves, "{case:?}");
                let local = workspace.load(&case.grid).unwrap().answer(case.query, with_route);
                assert_eq!(Ok(answer), local, "{case:?}");
            }
            Err(_) => given_up += 1,
        }
    }
    let damage = &line.get().damage;
    println!(
        "{damage:?}; the board was misled {misled} times; the client gave up {given_up} times"
    );
    assert!(damage.to_board.iter().chain(&damage.from_board).all(|&count| count > 1000));
    assert!(damage.overruns > 500 && misled > 50, "the line is too kind to prove anything");
    assert!(given_up < 1000, "retries should save most transfers");
}

/// Asks for routes until so many transfers have been damaged, by the count that `damage` gives. That
/// is also told each map's least cost once the map has been asked about.
pub fn ask_for_paths(
    client: &mut Client<impl Wire>,
    wanted: u32,
    mut damage: impl FnMut(Option<f64>) -> u32,
) {
    let (mut random, mut workspace) = (fastrand::Rng::with_seed(5), Workspace::default());
    let (mut damaged, mut given_up, mut damage_before) = (0, 0, damage(None));
    while damaged < wanted {
        let kinds = Kind::all(&mut random);
        let kind = random.choice(kinds).unwrap();
        let puzzle = Puzzle::small(&mut random, kind, 5);
        let map = puzzle.map();
        let question = puzzle.question(&map);
        let mut search = Search::new(&map, question.options, &mut workspace).unwrap();
        let right = search.solve(question, true).unwrap().found;
        let cost = right.as_ref().map_or(-1.0, |right| right.cost);
        puzzle.assert_least(cost);
        for _ in 0..10 {
            match client.path(question) {
                Ok(found) => puzzle.assert_least(found.map_or(-1.0, |found| found.cost)),
                Err(_) => given_up += 1,
            }
            let damage_now = damage(Some(if right.is_some() { map.printed(cost) } else { cost }));
            damaged += u32::from(std::mem::replace(&mut damage_before, damage_now) < damage_now);
        }
    }
    println!("of {damaged} damaged transfers of path, the client gave up {given_up}");
    assert!(given_up < damaged / 2, "retries should save most transfers");
}

#[test]
#[ignore = "slow: run tests/run"]
fn ten_thousand_damaged_transfers_of_path_give_no_wrong_route() {
    let wire = End::to_new_board(5);
    let line = wire.line.clone();
    let mut client = Client::connect(wire, TIMEOUT, 0).unwrap();
    line.get().rarity = 400;
    let mut misled = 0;
    ask_for_paths(&mut client, 10_000, |cost| {
        let written = String::from_utf8(std::mem::take(&mut line.get().written)).unwrap();
        let answers = written.lines().filter_map(|line| line.strip_prefix("answer: "));
        let mut costs = answers.map(|text| text.split(' ').next().unwrap().parse().ok());
        misled += u32::from(costs.any(|answered| answered != cost));
        line.get().damage.total()
    });
    let damage = &line.get().damage;
    println!("{damage:?}; the board was misled {misled} times");
    assert!(damage.to_board.iter().chain(&damage.from_board).all(|&count| count > 1000));
    assert!(damage.overruns > 500 && misled > 50, "the line is too kind to prove anything");
}

#[test]
fn a_hopeless_line_is_given_up_and_a_mended_one_works_again() {
    let wire = End::to_new_board(3);
    let line = wire.line.clone();
    let mut client = Client::connect(wire, TIMEOUT, u32::MAX - 1).unwrap();
    let case = random_case(&mut fastrand::Rng::with_seed(4), Problem::Jump, 20);
    line.get().rarity = 3;
    let error = format!("{:#}", client.answer(&case, false).unwrap_err());
    assert!(error.contains("check --baud and the wiring"), "{error}");
    line.get().rarity = u32::MAX;
    assert_eq!(client.answer(&case, false).unwrap().moves, oracle::moves(&case));
}
