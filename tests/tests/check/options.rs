//! Saving, limits on time, and trouble.

use std::fs;
use std::io::pipe;

use gridhop_tests::cli::{Folder, Run, gridhop};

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

    let run = check_here("jump --force --save ./saved --cases saved", "jump one-by-one");
    run.assert_refused(&["would overwrite the input saved"]);
    assert_eq!(fs::read_to_string(&saved).unwrap(), input);

    fs::write(directory.path().join("mine.py"), "print(0)\n").unwrap();
    check_here("jump --save mine.py", "jump one-jump-more").assert_refused(&["--force"]);
    assert_eq!(fs::read_to_string(directory.path().join("mine.py")).unwrap(), "print(0)\n");
    check_here("jump --save saved", "jump one-by-one").assert_refused(&["--force"]);
    assert_eq!(fs::read_to_string(&saved).unwrap(), input);
    let again = check_here("jump --force --save saved", "jump one-jump-more");
    assert_eq!(fs::read_to_string(&saved).unwrap(), section(&again, "Input"));

    let run = check_here("jump --save absent/saved", "jump one-jump-more");
    run.assert_refused(&["cannot write absent/saved"]);
    assert_eq!(run.stdout, "", "nothing was tried");
}

#[test]
fn shrinking_stops_when_its_time_is_up() {
    let list = gridhop(["gen", "climb", "--budget", "1"], "").success();
    let run =
        Run::of(&mut check_command("climb --cases - --shrink-time 0", "climb misspelt"), list);
    assert_difference(&run, &["with 10000 cells", "--shrink-time", "--save FILE writes them all"]);
}

#[test]
fn the_verdict_on_a_large_input_is_on_the_last_screen() {
    let folder = Folder::with(&[]);
    let list = gridhop(["gen", "jump", "--shape", "open", "--budget", "0"], "").success();
    for (save, advice) in
        [("", "--save FILE writes the input to a file."), (" --save big", "The input is in big.")]
    {
        let mut command =
            check_command(&format!("jump --cases - --shrink-time 0{save}"), "unruly deaf");
        let run = Run::of(command.current_dir(folder.path()), &list);
        let end = format!(
            "\nWrong answer on the case at <stdin>:1, with 40000 cells.\n\
             Line 1: expected \"398\", got \"0\".\n{advice}\n"
        );
        assert!(run.stdout.ends_with(&end), "{run:?}");
        assert_eq!(section(&run, "Input"), list);
    }
    assert_eq!(folder.read("big"), list);
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_only_the_head_of_a_large_input() {
    let list = gridhop(["gen", "jump", "--shape", "open"], "").success();
    let folder = Folder::with(&[("list", &list)]);
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut checker = check_command("jump --cases list --shrink-time 0", "unruly deaf");
    checker.current_dir(folder.path());
    let (code, shown) =
        gridhop_tests::terminal::shown(&mut checker, terminal.master, terminal.slave);
    assert_eq!(code, Some(1));
    assert!(shown.iter().any(|line| line.starts_with("... and 197 more lines")), "{shown:?}");
}

#[test]
fn the_slowest_run_is_named_when_nothing_differs() {
    let list = "0\n1 1\n0\n7\n3 2\n0 0 0\n0 0 0\n0\n1 2\n0\n0\n";
    let run = Run::of(&mut check_command("jump --cases -", "unruly slow-on-7-jumps"), list);
    let note = run.stderr.strip_prefix("note: the slowest run took ").unwrap();
    let (seconds, rest) = note.split_once(" s, ").unwrap();
    assert!(seconds.parse::<f64>().unwrap() >= 1.0);
    assert_eq!(rest, "on the case at <stdin>:4, with 2 rows by 3 columns\n");
    assert_eq!(run.success(), "No difference found in 3 cases.\n");
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_run_gets_advice_for_its_kind() {
    let files =
        [("a.cpp", "int main;"), ("M.JAVA", ""), ("a.py", "print(1)"), ("a.sh", "#!/bin/sh")];
    let folder = Folder::with(&files);
    for (program, advice) in [
        ("./a.cpp", "compile it"),
        ("a.cpp", "compile it"),
        ("./M.JAVA", "compile it"),
        ("./a.py", "its interpreter"),
        ("a.py", "its interpreter"),
        ("a.sh", "write ./a.sh"),
        ("./a.sh", "chmod +x"),
    ] {
        folder.run(&format!("check jump -- {program}")).assert_refused(&[advice]);
    }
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
    gridhop(["check", "jump"], "").assert_refused(&["COMMAND"]);
}

#[test]
fn a_word_on_the_wrong_side_of_the_dashes_is_pointed_out() {
    gridhop(["check", "jump", "python3", "a.py"], "").assert_refused(&["goes after `--`"]);
    let note = "--save is passed to the program";
    gridhop(["check", "jump", "--", "./missing", "--save=a.txt"], "").assert_refused(&[note]);
    let run = gridhop(["check", "jump", "--", "./missing", "--release"], "");
    assert!(!run.stderr.contains("note"), "{run:?}");
}

#[test]
fn senseless_options_are_refused() {
    for options in [
        "--timeout 0",
        "--timeout nan",
        "--timeout 1e99",
        "--jobs 0",
        "--save -",
        "--seed 1 --cases -",
    ] {
        let flag = options.split(' ').next().unwrap();
        check(&format!("jump {options}"), "jump right").assert_refused(&[flag]);
    }
}
