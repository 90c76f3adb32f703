//! The real client and the real console, over a bad line.

use std::time::Duration;

use gridhop::port::Client;
use gridhop::search::Workspace;
use gridhop_core::judge::Problem;
use gridhop_tests::oracle;

use crate::noisy_wire::End;
use crate::random_case;

const TIMEOUT: Duration = Duration::from_secs(60);

#[test]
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
