//! `gridhop path --port`, against the console on a pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::thread;

use embedded_io::{ErrorKind, ErrorType};
use gridhop_demo::NoLed;
use gridhop_tests::cli::{self, Run, gridhop, workspace};
use gridhop_tests::console;
use nix::pty::PtyMaster;

use crate::port::pseudo_terminal;

struct Serial(BufReader<PtyMaster>);

impl ErrorType for Serial {
    type Error = ErrorKind;
}

impl embedded_io::Read for Serial {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        Ok(self.0.read(buffer).unwrap_or(0))
    }
}

impl embedded_io::Write for Serial {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.0.get_mut().write(bytes).or(Err(ErrorKind::Other))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// Runs `gridhop path LINE` among the examples.
fn path(line: &str, input: &str) -> Run {
    let mut command = cli::command(["path"].into_iter().chain(line.split_whitespace()));
    Run::of(command.current_dir(workspace().join("docs/examples")), input)
}

/// The same with `--port`, where `board` listens.
fn path_on(board: fn(BufReader<PtyMaster>), line: &str, input: &str) -> Run {
    let (far_end, port) = pseudo_terminal();
    // The far end reads nothing but errors while no one has the port open.
    let near_end = File::open(&port).unwrap();
    let board = thread::spawn(move || board(BufReader::new(far_end)));
    let run = path(&format!("{line} --port {port}"), input);
    drop(near_end);
    board.join().unwrap();
    run
}

/// It starts at the first greeting, as what is written to a port that is not yet raw is echoed.
fn console(mut port: BufReader<PtyMaster>) {
    port.fill_buf().ok();
    console::serve(Serial(port), NoLed);
}

#[test]
fn every_format_and_way_of_printing_gives_what_it_does_without_a_board() {
    for (line, input) in [
        ("valley.grid --costs --moves eight", ""),
        ("valley.grid --costs --cost-scale 0.5 --turn-cost 0.7 --from 2,2 --from 1,1 --route", ""),
        ("castle.grid yard.grid --moves king --draw", ""),
        ("marsh.csv --costs --moves eight --cut-corners --json", ""),
        ("ridge.asc --costs --walls none --route", ""),
        ("contest.maze --turn-cost 2 --heading north --waypoints", ""),
        ("room.pbm --smooth --json", ""),
        ("room.yaml --world --moves eight --turn-cost 0.15 --json", ""),
        ("--scen rooms.scen --moves knight --route", ""),
        ("--costs --route", "1.5,2.25,0.5\n3,#,1.75\n"),
        ("--radius 1 --route", "S....\n..#..\n.....\n....G\n"),
        ("--from 0,1 --to 0,1 --json", "...\n"),
        ("--json", "S#G\n"),
        ("--from 0,0 --to 0,1 --route", "o---o---o\n        |\no---o   o\n"),
    ] {
        let local = path(line, input);
        assert_eq!(path_on(console, line, input), local, "{line}");
        local.success();
    }
}

#[test]
fn what_a_board_cannot_serve_is_refused_in_one_line_that_names_both() {
    for option in ["--break 1", "--min-budget", "--margin 2", "--nearest", "--field a.csv"] {
        let run = gridhop(format!("path --port none {option}").split(' '), "..\n");
        run.assert_refused(&[option.split(' ').next().unwrap(), "cannot be used with --port"]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
    for (line, input, words) in [
        ("--costs", "1,0.123456\n1,1\n", ["--costs", "--port"]),
        ("--costs", "7,65001\n1,1\n", ["--costs", "up to 65000"]),
        ("--turn-cost 0.123456789", "..\n", ["--turn-cost", "--port"]),
        ("--costs --turn-cost 0.001", "7,65000\n1,1\n", ["--turn-cost", "--port"]),
        ("--radius 1", "#S...\n....G\n", ["--radius", "--port"]),
        ("", &format!(".G{}\n", "S".repeat(33)), ["33 starts", "is 32"]),
        ("", &format!("{}\n", ".".repeat(101)), ["too large for host", "100 a side"]),
    ] {
        path(line, input).success();
        let run = path_on(console, line, input);
        run.assert_refused(&words);
        assert_eq!(run.stderr.lines().filter(|line| !line.starts_with("note")).count(), 1);
    }
}

#[test]
fn firmware_without_path_is_to_be_flashed_again() {
    let old = |mut port: BufReader<PtyMaster>| {
        while let Some(Ok(line)) = port.by_ref().lines().next() {
            let reply = "info: board=old protocol=1 jump-side=200 crc=";
            let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
            let crc = crc.checksum(format!("{line}\n{reply}").as_bytes());
            if line.starts_with("info #") {
                write!(port.get_mut(), "{reply}{crc:08x}\r\n").unwrap();
            }
        }
    };
    path_on(old, "", "S.G\n").assert_refused(&[
        "firmware on old",
        "lacks this command",
        "flash it again",
    ]);
}
