//! Each usual mistake is caught, and shown on a small input that really exposes it.

use std::process::Command;

use gridhop_core::judge::Problem::{self, Climb, Jump};
use gridhop_tests::cli::Run;
use gridhop_tests::oracle;

use crate::{assert_difference, check, parse, section, solution};

#[track_caller]
fn assert_caught(problem: Problem, mistake: &str, options: &str, most_cells: usize) -> Run {
    let args = format!("{} {mistake}", problem.name());
    let run = check(&format!("{} {options}", problem.name()), &args);
    assert_difference(&run, &["Wrong answer on", "drawn:"]);
    let input = section(&run, "Input");
    let cases = parse(problem, &input);
    let cells: usize = cases.iter().map(|case| case.grid.size().area()).sum();
    assert!(cells <= most_cells, "{args}:\n{}", run.stdout);

    let expected: String = cases.iter().map(oracle::judge_line).collect();
    let actual = Run::of(Command::new(solution()).args(args.split(' ')), &input).success();
    assert_ne!(actual, expected, "{args}");
    assert_eq!(section(&run, "Expected output"), expected, "{args}");
    assert_eq!(section(&run, "Actual output"), actual, "{args}");
    run
}

/// With no random input, the seed cannot matter.
const NO_LUCK: &str = "--runs 0";
/// For checks that reach the large inputs, which a loaded machine makes slow.
const PATIENT: &str = "--timeout 600 --shrink-time 600";

#[test]
fn jump_mistakes() {
    for (mistake, most_cells) in [
        ("one-visited-flag", 12),
        ("one-jump-more", 6),
        ("one-jump-fewer", 6),
        ("exactly-k-jumps", 1),
        ("swapped-sides", 30),
        ("never-up-or-left", 10),
        ("wall-stops-jump", 6),
        ("one-by-one", 1),
    ] {
        assert_caught(Jump, mistake, NO_LUCK, most_cells);
    }
}

#[test]
fn any_one_move_missing() {
    let offsets = (-2..=2_i32).flat_map(|down| (-2..=2_i32).map(move |right| (down, right)));
    let moves: Vec<_> =
        offsets.filter(|(down, right)| matches!(down.abs() + right.abs(), 1 | 3)).collect();
    assert_eq!(moves.len(), 12);
    for (down, right) in moves {
        assert_caught(Jump, &format!("without:{down},{right}"), NO_LUCK, 24);
    }
}

#[test]
fn climb_mistakes() {
    for (mistake, most_cells) in [
        ("absolute-height", 8),
        ("strictly-greater", 4),
        ("climb-costs-height", 4),
        ("arriving-with-0-fails", 4),
        ("moving-with-0", 4),
        ("depth-first", 6),
        ("map-not-cleared", 8),
    ] {
        assert_caught(Climb, mistake, NO_LUCK, most_cells);
    }
}

#[test]
fn a_misspelt_verdict_is_pointed_out() {
    let run = assert_caught(Climb, "misspelt", NO_LUCK, 4);
    let remark = "Line 1 differs at character 6, after \"인성 문제\": expected '있' (U+C788), got ' ' (U+0020).";
    assert_difference(&run, &[remark]);
}

#[test]
fn a_distance_in_eight_bits_needs_256_moves_and_little_more() {
    let run = assert_caught(Jump, "eight-bits", &format!("{NO_LUCK} {PATIENT}"), 800);
    let moves: u32 = section(&run, "Expected output").trim().parse().unwrap();
    assert!((256..280).contains(&moves), "{moves}");
}

#[test]
fn a_mistake_of_large_maps_shrinks_to_its_threshold() {
    assert_caught(Jump, "short-array", &format!("{NO_LUCK} {PATIENT}"), 51 * 51);
}

#[test]
fn a_crash_shows_the_status_and_the_message() {
    let run = check("jump", "jump crash-if-unreachable");
    assert_difference(&run, &["Crash (", "101", "Actual output: none"]);
    assert!(section(&run, "End of its standard error").contains("the queue is empty"));
    assert_eq!(section(&run, "Input"), "0\n3 1\n0 1 0\n");
}

#[test]
fn a_right_solution_passes() {
    let notes = |run: &Run| run.stderr.lines().filter(|line| !line.contains("slowest run")).count();
    let run = check(&format!("jump --seed 1 {PATIENT}"), "jump trailing-space");
    assert_eq!(notes(&run), 0, "{run:?}");
    assert_eq!(run.success(), "Seed 1\nNo difference found in 244 cases.\n");
    let run = check(&format!("climb --seed 1 {PATIENT}"), "climb right");
    assert_eq!(notes(&run), 0, "{run:?}");
    assert_eq!(run.success(), "Seed 1\nNo difference found in 1300 cases over 231 runs.\n");
}

#[test]
fn the_start_on_the_goal_is_only_a_note() {
    let run = check(&format!("climb --runs 20 {PATIENT}"), "climb goal-only-after-a-move");
    assert!(run.stderr.starts_with("note: with the start on the goal"), "{run:?}");
    assert!(run.success().contains("No difference found"));
}
