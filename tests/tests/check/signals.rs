//! Signals, and what must not outlive the process: other processes, and temporary files.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use gridhop_tests::cli::{self, Folder, Run, gridhop};
use nix::sys::signal::{self, SigHandler, Signal, kill};
use nix::unistd::Pid;
use tempfile::{TempDir, tempdir};

use crate::{assert_difference, check_command, section, solution};

const STOPS: [Signal; 4] = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];

/// Starts `command` as a terminal would, even if these tests run under `nohup` or `&`.
#[allow(unsafe_code)]
fn spawn(command: &mut Command, ignored: Option<Signal>) -> Child {
    let set_up = move || {
        for stop in STOPS {
            let action =
                if Some(stop) == ignored { SigHandler::SigIgn } else { SigHandler::SigDfl };
            // SAFETY: neither action runs any code.
            unsafe { signal::signal(stop, action) }?;
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { command.pre_exec(set_up) }.spawn().unwrap()
}

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
}

fn ids(directory: &TempDir) -> Vec<Pid> {
    let names = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| Pid::from_raw(name.to_str().unwrap().parse().unwrap())).collect()
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let mut pauses = (0..3_000).map(|_| thread::sleep(Duration::from_millis(20)));
    while !is_done() {
        pauses.next().expect("it happens within a minute");
    }
}

#[track_caller]
fn assert_all_gone(directory: &TempDir, count: usize) {
    let ids = ids(directory);
    assert_eq!(ids.len(), count);
    wait_until(|| ids.iter().all(|&id| kill(id, None).is_err()));
}

#[test]
fn nothing_runs_after_an_answer() {
    let pids = tempdir().unwrap();
    let mut command = check_command("jump --cases -", "unruly fork-and-answer");
    let run = Run::of(command.env("SOLUTION_PIDS", pids.path()), "0\n1 1\n0\n".repeat(4));
    assert_eq!(run.success(), "No difference found in 4 cases.\n");
    assert_all_gone(&pids, 8);
}

#[test]
fn nothing_runs_after_a_time_out() {
    let pids = tempdir().unwrap();
    let mut command = check_command("jump --jobs 1 --timeout 3", "unruly fork-and-hang");
    assert_difference(&Run::of(command.env("SOLUTION_PIDS", pids.path()), ""), &["Time-out"]);
    assert_all_gone(&pids, 3);
}

#[test]
fn nothing_runs_after_a_signal() {
    for signal in STOPS {
        let pids = tempdir().unwrap();
        let mut command = check_command("jump --jobs 2 --timeout 600", "unruly fork-and-hang");
        command.env("SOLUTION_PIDS", pids.path()).stdout(Stdio::null());
        let mut checker = spawn(&mut command, None);
        wait_until(|| ids(&pids).len() == 6);
        send(&checker, signal);
        assert_eq!(checker.wait().unwrap().code(), Some(130));
        assert_all_gone(&pids, 6);
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let pids = tempdir().unwrap();
    let mut command = check_command("jump --jobs 1 --timeout 2", "unruly fork-and-hang");
    command.env("SOLUTION_PIDS", pids.path()).stdout(Stdio::null());
    let mut checker = spawn(&mut command, Some(Signal::SIGHUP));
    wait_until(|| !ids(&pids).is_empty());
    send(&checker, Signal::SIGHUP);
    assert_eq!(checker.wait().unwrap().code(), Some(1));
}

#[test]
fn a_signal_while_shrinking_reports_and_saves_the_smallest_so_far() {
    let (pids, folder) = (tempdir().unwrap(), Folder::with(&[]));
    folder.write("list", gridhop(["gen", "jump", "--shape", "open", "--size", "12"], "").success());
    let mut command = cli::command("check jump --cases list --save saved --jobs 1".split(' '));
    command.args(["--timeout", "600", "--shrink-time", "600", "--"]).arg(solution());
    command.args(["unruly", "wrong-then-hang"]).env("SOLUTION_PIDS", pids.path());
    let checker = spawn(command.current_dir(folder.path()).stdout(Stdio::piped()), None);
    wait_until(|| ids(&pids).len() == 3);
    send(&checker, Signal::SIGINT);
    let output = checker.wait_with_output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let run = Run { code: output.status.code(), stdout, stderr: String::new() };
    assert_eq!(run.code, Some(130));
    for words in ["Wrong answer", "shrunk from 144 to", "Interrupted"] {
        assert!(run.stdout.contains(words), "{run:?}");
    }
    assert_eq!(folder.read("saved"), section(&run, "Input"));
    assert_all_gone(&pids, 3);
}

#[test]
fn a_signal_during_svg_leaves_the_folder_as_it_was() {
    let recipe = "gen jump --shape serpentine --size 1000 --budget 0";
    let case = gridhop(recipe.split(' '), "").success();
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::with(&[("case", &case), ("out.svg", "<svg/>")]);
        let mut command = cli::command(["jump", "case", "--force", "--svg", "out.svg"]);
        let mut child = spawn(command.current_dir(folder.path()).stdout(Stdio::null()), None);
        while folder.names().len() == 2 {
            assert_eq!(child.try_wait().unwrap(), None, "no draft was seen");
            thread::sleep(Duration::from_millis(1));
        }
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(folder.names(), ["case", "out.svg"]);
        assert_eq!(folder.read("out.svg"), "<svg/>");
    }
}
