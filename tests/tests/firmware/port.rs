//! What `--port` says about ports and boards that do not work.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::AsRawFd;
use std::process::Stdio;
use std::thread;

use gridhop::generate::{Recipe, Shape};
use gridhop_core::Size;
use gridhop_core::judge::Problem;
use gridhop_tests::cli::{self, Run, gridhop};
use gridhop_tests::console;
use gridhop_tests::qemu::Process;
use nix::fcntl::OFlag;
use nix::libc;
use nix::pty::{self, PtyMaster};

use crate::{JUMP, text_of};

fn jump_on(port: &str, input: &[u8]) -> Run {
    gridhop(["jump", "--port", port, "--timeout", "1"], input)
}

/// Its far end, which no child inherits, and its path.
pub fn pseudo_terminal() -> (PtyMaster, String) {
    let far_end = pty::posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
    pty::unlockpt(&far_end).unwrap();
    let port = pty::ptsname_r(&far_end).unwrap();
    (far_end, port)
}

/// Runs the client against `board`, which returns the port if it is to stay plugged in.
fn against(input: &[u8], board: impl FnOnce(PtyMaster) -> Option<PtyMaster> + Send) -> Run {
    let (far_end, port) = pseudo_terminal();
    // The far end reads nothing but errors while no one has the port open.
    let near_end = File::open(&port).unwrap();
    thread::scope(|scope| {
        let board = scope.spawn(|| board(far_end));
        let run = jump_on(&port, input);
        drop(near_end);
        board.join().unwrap();
        run
    })
}

/// Answers greetings, and returns true at the next `jump`, or false when the client has gone.
fn greet(port: &mut BufReader<PtyMaster>) -> bool {
    while let Some(Ok(line)) = port.lines().next() {
        if line.starts_with("jump") {
            return true;
        } else if line.starts_with("info") {
            port.get_mut().write_all(&console::run(format!("{line}\n").as_bytes())).unwrap();
        }
    }
    false
}

/// A board that shakes hands and meets each case with `reply`.
fn replying(reply: &'static str) -> Run {
    against(JUMP.as_bytes(), |port| {
        let mut port = BufReader::new(port);
        while greet(&mut port) {
            port.get_mut().write_all(reply.as_bytes()).unwrap();
        }
        None
    })
}

#[test]
fn a_missing_port_or_a_plain_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("port");
    let port = path.to_str().unwrap();
    jump_on(port, JUMP.as_bytes()).assert_refused(&[port, "there is no such port"]);
    std::fs::write(port, JUMP).unwrap();
    jump_on(port, JUMP.as_bytes()).assert_refused(&[port, "does not work as a serial port"]);
    assert_eq!(std::fs::read_to_string(port).unwrap(), JUMP);
}

#[test]
fn a_busy_port_is_named() {
    let (_far_end, port) = pseudo_terminal();
    let _other_program = serialport::new(&port, 115_200).open().unwrap();
    jump_on(&port, JUMP.as_bytes()).assert_refused(&[&port, "busy"]);
}

/// Whether TIOCEXCL is set. To try the port would not tell: root may always open it.
#[allow(unsafe_code)]
fn is_locked(port: &File) -> bool {
    let mut locked: libc::c_int = 0;
    // SAFETY: this request writes one `int`.
    assert_eq!(unsafe { libc::ioctl(port.as_raw_fd(), libc::TIOCGEXCL, &raw mut locked) }, 0);
    locked != 0
}

#[test]
fn a_client_holds_the_port_while_it_lives_and_no_longer() {
    let (far_end, port) = pseudo_terminal();
    let near_end = File::open(&port).unwrap();
    let mut command = cli::command(["jump", "--port", &port]);
    let client = Process(command.stdin(Stdio::piped()).spawn().unwrap());
    client.0.stdin.as_ref().unwrap().write_all(JUMP.as_bytes()).unwrap();
    let mut far_end = BufReader::new(far_end);
    assert!(greet(&mut far_end));
    assert!(!is_locked(&near_end));
    jump_on(&port, JUMP.as_bytes()).assert_refused(&["busy"]);
    drop(client);
    assert!(!is_locked(&near_end));
    let _next_program = serialport::new(&port, 115_200).open().unwrap();
    assert!(is_locked(&near_end));
}

#[test]
#[ignore = "slow: run tests/run"]
fn a_silent_port_is_told_from_another_device() {
    against(JUMP.as_bytes(), Some).assert_refused(&["the port is silent"]);
    let run = against(JUMP.as_bytes(), |port| {
        let mut port = BufReader::new(port);
        while let Some(Ok(_)) = port.by_ref().lines().next() {
            port.get_mut().write_all(b"login: ").unwrap();
        }
        None
    });
    run.assert_refused(&["not a reply from gridhop's firmware", "--baud"]);
}

#[test]
fn an_unplugged_board_is_named() {
    let run = against(JUMP.as_bytes(), |port| {
        assert!(greet(&mut BufReader::new(port)));
        None
    });
    run.assert_refused(&["unplugged"]);
}

#[test]
#[ignore = "slow: run tests/run"]
fn a_board_that_stops_reading_does_not_hang_the_client() {
    let case = Recipe::new(Problem::Jump, Shape::Open, Size { rows: 100, cols: 100 }, 0).case();
    let run = against(&text_of(&[case]), |port| {
        let mut port = BufReader::new(port);
        assert!(greet(&mut port));
        Some(port.into_inner())
    });
    run.assert_refused(&["the board was silent for 1s", "--timeout"]);
}

#[test]
#[ignore = "slow: run tests/run"]
fn the_last_of_the_failed_tries_is_explained() {
    let run = replying("answer: 7 moves=7 crc=00000000\r\n");
    run.assert_refused(&["no answer in 4 tries", "bad checksum"]);
    assert_eq!(run.stdout, "");
    replying("").assert_refused(&["no answer in 4 tries", "silent"]);
    replying("error: no\x1b[2J\r\n").assert_refused(&["the board said: no␛[2J"]);
}

#[test]
fn options_that_make_no_sense_are_usage_errors() {
    gridhop(["jump", "--baud", "9600"], JUMP).assert_refused(&["--port"]);
    gridhop(["jump", "--timeout", "5"], JUMP).assert_refused(&["--port"]);
    for seconds in ["0", "-1", "nan", "inf", "soon"] {
        gridhop(["jump", "--port", "none", "--timeout", seconds], JUMP)
            .assert_refused(&["seconds"]);
    }
    gridhop(["jump", "--port", "none", "--from", "0,1"], JUMP).assert_refused(&["--from"]);
}
