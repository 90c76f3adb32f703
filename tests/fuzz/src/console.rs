//! The serial console: it answers as the oracle does, and Ctrl-C brings it back from anything.

use gridhop::judge::Case;
use gridhop::map::Grid;
use gridhop_core::judge::Problem;
use gridhop_tests::{chunks, console, oracle};

const COMMANDS: [(&str, Problem); 4] = [
    ("jump\r", Problem::Jump),
    ("climb\r", Problem::Climb),
    ("route jump\r", Problem::Jump),
    ("route climb\r", Problem::Climb),
];

/// The `moves=` of each answer.
fn answers(script: &[&[u8]]) -> Vec<Option<u32>> {
    let output = console::run(&script.concat());
    let moves =
        |line: &str| line.split(' ').find_map(|word| word.strip_prefix("moves="))?.parse().ok();
    String::from_utf8_lossy(&output)
        .lines()
        .filter(|line| line.starts_with("answer: "))
        .map(moves)
        .collect()
}

fn right_answer(mut case: Case) -> Option<u32> {
    if let Grid::Walls(walls) = &mut case.grid {
        walls.set(case.query.from, false);
    }
    oracle::moves(&case)
}

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    let Some((&choice, text)) = bytes.split_first() else { return false };
    let (command, problem) = COMMANDS[usize::from(choice) % COMMANDS.len()];
    let known = b"\x03echo off\rjump\r1\r4 3\r0 0 0 0\r1 1 0 0\r0 1 0 0\r";
    assert_eq!(answers(&[command.as_bytes(), text, known]).last(), Some(&Some(3)));

    // Without commands, keys and faults of the line, the text means what it does in a file.
    if text.iter().all(|byte| b"0123456789 \t\r\n,;#-/>x".contains(byte)) {
        let answers = answers(&[command.as_bytes(), text, b"\x04"]);
        if !answers.is_empty() {
            is_accepted = true;
            let cases = chunks::parse(problem, [text]).cases.into_iter();
            assert_eq!(answers, cases.take(answers.len()).map(right_answer).collect::<Vec<_>>());
        }
    }
    is_accepted
}
