//! Follows docs/firmware.md as a reader would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gridhop_demo::{Capacities, Capacity};
use gridhop_tests::cli::{Run, binary, workspace};
use gridhop_tests::qemu::{Emulator, PTY_BAUD, Process, board_script};

const PAGE: &str = include_str!("../../../docs/firmware.md");

/// Types the lines marked `>`, and expects the others.
fn replay_typing(board: &str, transcript: &str) {
    let mut command = board_script("emulate", board);
    let mut qemu = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(qemu.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    // A busy host may leave the board waiting.
    let mut replies = lines.filter(|line| !line.starts_with("note: waiting"));
    for line in transcript.lines() {
        match line.strip_prefix('>').map(str::trim_start) {
            Some(typed) => write!(qemu.0.stdin.as_ref().unwrap(), "{typed}\r").unwrap(),
            None => assert_eq!(replies.next().unwrap(), line),
        }
    }
}

/// Runs the lines marked `$ `, and expects the others.
fn replay_commands(board: &str, transcript: &str) {
    let emulator = Emulator::start(board, &[]);
    let port = format!("{} --baud {PTY_BAUD}", emulator.port);
    let mut printed = String::new();
    for line in transcript.lines().filter(|line| line.starts_with("$ ")) {
        let script = line[2..].replace("gridhop", "\"$0\"").replace("/dev/pts/3", &port);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(binary()).current_dir(workspace()).env("NO_COLOR", "1");
        let Run { stdout, stderr, .. } = Run::of(&mut shell, "");
        printed += &format!("{line}\n{stdout}{}", stderr.replace(&emulator.port, "/dev/pts/3"));
    }
    assert_eq!(printed, transcript);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_commands_and_transcripts_are_true() {
    let mut blocks = PAGE.split("```").skip(1).step_by(2);
    let mut actions = Vec::new();
    while let Some(block) = blocks.next() {
        let mut transcript = || blocks.next().unwrap().strip_prefix("text\n").unwrap();
        for line in block.strip_prefix("sh\n").unwrap().lines() {
            let command = line.strip_prefix("embedded-demo/board ").unwrap();
            let (action, board) = command.split_once(' ').unwrap();
            match action {
                "emulate" => replay_typing(board, transcript()),
                "pty" => replay_commands(board, transcript()),
                // It would overwrite a board that is plugged in. `images` runs it against a mock.
                "flash" => {}
                _ => _ = Run::of(&mut board_script(action, board), "").success(),
            }
            actions.push(action);
        }
    }
    actions.dedup();
    assert_eq!(actions, ["emulate", "build", "flash", "pty"]);
}

/// The limits of `path` come from the real images, since a solver takes more storage on a desktop.
#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_table_of_capacities_is_true() {
    let (small, full) = (Capacities::SMALL, Capacities::FULL);
    let words = |Capacity { side, cells }| match cells / 1000 {
        0 => format!("{cells} cells, {side} a side"),
        thousands => format!("{thousands},{:03} cells, {side} a side", cells % 1000),
    };
    let emulators = ["microbit-v1", "stm32f405"].map(|board| Emulator::start(board, &[]));
    let mut terminals = emulators.each_ref().map(Emulator::terminal);
    let of_path = |command| {
        let [small, full] = terminals.each_mut().map(|terminal| {
            terminal.send(format!("info {command}\r").as_bytes());
            let info = terminal.line("info: ");
            let number = |name| info.split_once(name).unwrap().1.split(' ').next().unwrap();
            Capacity {
                side: number("side=").parse().unwrap(),
                cells: number("cells=").parse().unwrap(),
            }
        });
        (command, small, full)
    };
    let paths = ["path", "path costs", "path eight costs", "path turn 1", "path eight turn 1"];
    let judged = [
        ("jump", small.jump, full.jump),
        ("climb", small.climb, full.climb),
        ("route jump", small.route_jump, full.route_jump),
        ("route climb", small.route_climb, full.route_climb),
    ];
    let table = PAGE.split_once("## Capacities").unwrap().1;
    for (command, small, full) in paths.map(of_path).into_iter().chain(judged) {
        let row = table.lines().find(|row| row.contains(&format!("`{command}`"))).unwrap();
        let right = format!(" | {} | {} |", words(small), words(full));
        assert!(row.ends_with(&right), "{command}{right}");
    }
}
