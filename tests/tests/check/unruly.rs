//! Programs that hang, flood, ignore their input or fork.

use gridhop_tests::cli::{Run, gridhop};

use crate::{assert_difference, check, check_command, section};

#[test]
fn a_hang_is_a_time_out() {
    let run = check("jump --timeout 0.2", "unruly hang");
    assert_difference(&run, &["Time-out (over 0.2 s) on a corner case, with 1 cell."]);
}

#[test]
#[ignore = "slow: run tests/run"]
fn a_hang_on_some_inputs_is_shrunk() {
    let list = "0\n1 1\n0\n0\n4 1\n0 1 1 0\n";
    let mut command = check_command("jump --cases - --timeout 3", "jump hang-if-unreachable");
    let run = Run::of(&mut command, list);
    assert_difference(&run, &["Time-out (over 3 s)"]);
    // On a loaded machine a run that ends can pass for hung, and then the first input stands.
    assert!(["0\n3 1\n0 1 0\n", "0\n4 1\n0 1 1 0\n"].contains(&&*section(&run, "Input")));
}

#[test]
fn a_flood_is_cut_off() {
    let run = check("jump", "unruly flood");
    assert_difference(&run, &["Too much output"]);
    assert_eq!(section(&run, "Actual output"), "7".repeat(200) + "...\n");
}

#[test]
fn only_the_end_of_standard_error_is_shown() {
    let run = check("jump --timeout 600", "unruly flood-stderr");
    let end: String = (99_980..100_000).map(|line| format!("debug {line}\n")).collect();
    assert_eq!(section(&run, "End of its standard error"), end);
}

#[test]
fn a_program_need_not_read_a_large_input() {
    let list = gridhop(["gen", "jump"], "").success();
    let run = Run::of(&mut check_command("jump --cases -", "unruly deaf"), list);
    assert_difference(&run, &["shrunk from 40000 to 2 cells"]);
}

#[test]
fn output_cannot_drive_the_terminal() {
    let mut command = check_command("jump", "unruly escape-codes");
    let run = Run::of(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "");
    assert_eq!(section(&run, "Actual output"), "␛[2J␇\n");
    assert_eq!(section(&run, "End of its standard error"), "␛]0;title␇\n");
}

#[test]
fn another_encoding_is_named() {
    assert_difference(&check("climb", "unruly legacy-encoding"), &["Line 1 is not UTF-8"]);
}
