//! Saving, limits on time, and trouble.

use std::fs;
use std::io::pipe;

use gridhop_tests::cli::{Run, gridhop};

use crate::{assert_difference, check, check_command, section};

#[test]
fn save_writes_the_failing_input_and_nothing_else() {
    let directory = tempfile::tempdir().unwrap();
    let saved = directory.path().join("saved");
    let check_here = |options, mistake| {
        Run::of(check_command(options, mistake).current_dir(&directory), "0\n1 1\n0\n")
    };
    check_here("jump --save saved --cases -", "jump right").success();
    assert!(!saved.exists());

    let run = check_here("jump --save saved", "jump one-jump-more");
    let input = section(&run, "Input");
    assert_eq!(fs::read_to_string(&saved).unwrap(), input);

    let run = check_here("jump --save ./saved --cases saved", "jump one-by-one");
    run.assert_refused(&["would overwrite the input saved"]);
    assert_eq!(fs::read_to_string(&saved).unwrap(), input);

    let run = check_here("jump --save absent/saved", "jump one-jump-more");
    run.assert_refused(&["cannot write absent/saved"]);
    assert_eq!(section(&run, "Input"), input);
}

#[test]
fn shrinking_stops_when_its_time_is_up() {
    let list = gridhop(["gen", "climb", "--budget", "1"], "").success();
    let run =
        Run::of(&mut check_command("climb --cases - --shrink-time 0", "climb misspelt"), list);
    assert_difference(&run, &["with 10000 cells", "--shrink-time", "--save FILE writes them all"]);
}

#[test]
fn a_closed_output_keeps_the_exit_code() {
    let (_, writer) = pipe().unwrap();
    let status = check_command("jump", "jump one-by-one").stdout(writer).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_missing_program_is_trouble() {
    let refusal = |program| gridhop(["check", "jump", "--", program], "");
    refusal("./no-such-program").assert_refused(&["cannot run ./no-such-program"]);
    refusal("python3 solution.py").assert_refused(&["no shell"]);
    refusal("Cargo.toml").assert_refused(&["write ./Cargo.toml"]);
    gridhop(["check", "jump"], "").assert_refused(&["COMMAND"]);
}

#[test]
fn senseless_options_are_refused() {
    for options in
        ["--timeout 0", "--timeout nan", "--timeout 1e99", "--jobs 0", "--seed 1 --cases -"]
    {
        let flag = options.split(' ').next().unwrap();
        check(&format!("jump {options}"), "jump right").assert_refused(&[flag]);
    }
}
