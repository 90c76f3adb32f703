//! `--cases`.

use gridhop_tests::cli::Run;

use crate::{assert_difference, check_command, section};

fn check_list(problem: &str, mistake: &str, list: impl AsRef<[u8]>) -> Run {
    let (options, args) = (format!("{problem} --cases -"), format!("{problem} {mistake}"));
    Run::of(&mut check_command(&options, &args), list)
}

const PASTED: &str =
    "예제 입력 1\r\n0\r\n2 2\r\n00\r\n00\r\n-> 2\r\n\r\n1\r\n3 2\r\n0,1,1\r\n1,1,0";

#[test]
fn a_pasted_list_reaches_the_program_as_clean_text() {
    let run = check_list("jump", "right", PASTED);
    assert!(run.stderr.contains("case 2 began at line 8"), "{run:?}");
    assert_eq!(run.success(), "No difference found in 2 cases.\n");

    let utf16 = format!("\u{feff}{PASTED}");
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = check_list("jump", "wall-stops-jump", utf16);
    assert_difference(&run, &["Wrong answer on the case at <stdin>:8"]);
    assert_eq!(section(&run, "Input"), "1\n3 2\n0 1 0\n0 0 0\n");
}

#[test]
fn climb_cases_also_run_together() {
    let list = "2\n2 2 2 2 1 1 2 2\n1 2 9\n2 1 9\n2 2 0 2 1 1 2 2\n";
    let passed = check_list("climb", "right", list).success();
    assert_eq!(passed, "No difference found in 2 cases over 3 runs.\n");
    let run = check_list("climb", "map-not-cleared", list);
    assert_difference(
        &run,
        &["the cases from <stdin>:2 in one run", "Line 2 is the first", "case 2"],
    );
}

#[test]
fn a_listed_start_on_the_goal_is_only_a_note() {
    let run = check_list("climb", "goal-only-after-a-move", "1\n2 2 0 3 1 1 1 1\n");
    assert!(run.stderr.contains("F = 3 (the case at <stdin>:2)"), "{run:?}");
    run.success();
}

#[test]
fn cases_that_the_judge_never_gives_are_left_out_by_name() {
    let run = check_list("jump", "right", "31\n1 1\n0\n0\n2 1\n0 1\n0\n1 1\n0\n");
    assert!(run.stderr.contains("<stdin>:1: case left out: the judge's K is at most 30"));
    assert!(run.stderr.contains("<stdin>:4: case left out: the judge never has an obstacle on"));
    assert_eq!(run.success(), "No difference found in 1 case.\n");

    let run = check_list("climb", "right", "2\n1 2 0 1 1 1 1 2\n2 2 1 1 1 1 2 2\n1 2 51\n");
    run.assert_refused(&["sides are from 2 to 100", "heights are at most 50", "has no case"]);
}

#[test]
fn a_bad_list_is_refused() {
    check_list("jump", "right", "0\n2 2\n0 0\n0 2\n").assert_refused(&["<stdin>:4:3"]);
    check_list("jump", "right", "0\n1 1\n0\n".repeat(5_001)).assert_refused(&["at most 5000"]);
}
