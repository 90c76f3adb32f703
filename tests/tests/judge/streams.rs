//! Files, standard input that stays open, and standard output that closes.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gridhop_tests::cli::{Folder, Run, command};

use crate::{JUMP, NO, YES};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn folder() -> Folder {
    Folder::with(&[("three.in", JUMP.trim_end()), ("답 0", "0\n1 1\n0\n"), ("half", "0\n1 1\n")])
}

fn spawn(problem: &str, stdout: impl Into<Stdio>) -> Child {
    command([problem]).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn inputs_are_answered_in_order() {
    let (folder, mut command) = (folder(), command(["jump", "three.in", "-", "답 0", "three.in"]));
    let run = Run::of(command.current_dir(folder.path()), "0\n2 1\n0 0");
    assert_eq!(run, Run { code: Some(0), stdout: "3\n1\n0\n3\n".into(), stderr: "".into() });
}

#[test]
fn a_bad_file_ends_the_run_and_keeps_the_answers_before_it() {
    for (name, words) in [("half", "--> half:2:4"), ("absent", "cannot open absent")] {
        let run = folder().run(&format!("jump three.in {name} three.in"));
        run.assert_refused(&[words]);
        assert_eq!(run.stdout, "3\n");
    }
}

/// Sends each text only once the answer to the one before has come.
fn converse(problem: &str, encode: fn(&str) -> Vec<u8>, turns: [(&str, &str); 2]) {
    let mut child = spawn(problem, Stdio::piped());
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (text, answer) in turns {
        stdin.write_all(&encode(text)).unwrap();
        assert_eq!(lines.recv_timeout(PATIENCE).as_deref(), Ok(answer.trim_end()), "to {text:?}");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_answer_comes_at_the_end_of_its_last_line() {
    let utf8 = |text: &str| text.into();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    converse("jump", utf8, [("0\n1 1\n0\n", "0"), (JUMP, "3")]);
    converse("jump", utf8, [("0\r2 1\r00\r", "1"), ("0\r\n1 1\r\n0 # done\r\n", "0")]);
    converse("jump", utf16, [("\u{feff}0\n1 1\n0\n", "0"), (JUMP, "3")]);
    converse("climb", utf8, [("2\n1 2 0 1 1 1 1 2\n", YES), ("1 2 1 1 1 1 1 2\n1 2 2\n", NO)]);
}

#[cfg(unix)]
#[test]
fn one_ctrl_d_ends_what_is_typed_at_a_terminal() {
    for (keys, code) in [("\x04", 2), ("\n\x04", 2), ("0\n1 1\n0\n\x04", 0)] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || {
            sender.send(command(["jump"]).stdin(terminal.slave).output().unwrap())
        });
        let mut keyboard = std::fs::File::from(terminal.master);
        keyboard.write_all(keys.as_bytes()).unwrap();
        assert_eq!(ended.recv_timeout(PATIENCE).expect("it ends").status.code(), Some(code));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let mut child = spawn("jump", writer);
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(JUMP.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
