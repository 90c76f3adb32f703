//! The port that docs/porting.md shows, with each choice of commands.
//!
//! QEMU has no Black Pill, but its STM32F405 has the same USART1, with the same interrupt.

use std::io::Write;
use std::process::{Command, Stdio};

use gridhop_tests::cli::{Run, workspace};
use gridhop_tests::qemu::Process;

use crate::console::greeting;
use crate::lines::Lines;
use crate::puzzle::{Kind, Puzzle};
use crate::{CLIMB, JUMP, images};

const PAGE: &str = include_str!("../../../docs/porting.md");

#[test]
fn the_manual_shows_the_whole_port() {
    let source = include_str!("../../black-pill/src/main.rs");
    assert!(PAGE.contains(&format!("```rust\n{source}```")));
    assert!(source.lines().count() <= 60);
}

/// Builds the port with these `features`, and starts it. Also gives the bytes of flash that it takes.
fn start(features: &str) -> (Process, usize) {
    let (root, target) = (workspace(), "thumbv7em-none-eabihf");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root.join("tests/black-pill")).env("CARGO_TARGET_DIR", root.join("target"));
    cargo.args(["build", "--release", "--locked", "--target", target]);
    Run::of(cargo.args(["--no-default-features", "--features", features]), "").success();
    let image = root.join("target").join(target).join("release/black-pill");
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args("-machine netduinoplus2 -display none -monitor none -serial stdio".split(' '));
    qemu.arg("-kernel").arg(&image).stdin(Stdio::piped()).stdout(Stdio::piped());
    let flash = images::flash_of_elf(&std::fs::read(&image).unwrap()).len();
    (Process(qemu.spawn().unwrap()), flash)
}

/// Without `fast-path`, the firmware searches in a way that no other image does.
fn assert_plain_a_star_is_exact(ask: impl Fn(&str) -> String) {
    let mut random = fastrand::Rng::with_seed(9);
    for kind in Kind::all(&mut random) {
        // QEMU sends faster than any UART, so each text must fit the receive buffer.
        let puzzle = Puzzle::small(&mut random, kind, 4);
        let reply = ask(&format!("path {}\n{}\n", kind.words(), puzzle.text()));
        let cost = reply.split_once("answer: ").unwrap().1.split(' ').next().unwrap();
        puzzle.assert_least(cost.parse().unwrap());
    }
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn it_answers_the_commands_that_its_features_name_and_fits_64_kb() {
    let cases = [
        ("path", "S.#\n..G\n\n", "answer: 3 moves=3 "),
        ("jump", JUMP, "answer: 3 moves=3 "),
        ("climb", CLIMB, "answer: 잘했어!! moves=2 "),
    ];
    for features in ["path", "jump,climb", "jump"] {
        let (mut qemu, flash) = start(features);
        println!("black-pill with {features}: {flash} bytes of flash");
        assert!(flash <= 64 * 1024, "{features}: {flash}");
        let lines = Lines::of(&mut qemu);
        assert_eq!(lines.next(), greeting("black-pill"));
        let ask = |text: &str| {
            qemu.0.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
            let mut reply = String::new();
            while !(reply.contains("crc=") || reply.contains("error: ")) {
                reply += &(lines.next() + "\n");
            }
            reply
        };
        let info = ask("help\ninfo\n");
        for (command, text, answer) in cases {
            let is_built = features.contains(command);
            assert_eq!(info.contains(&format!("{command}-cells=")), is_built, "{info}");
            assert_eq!(info.contains(&format!("note: {command}: ")), is_built, "{info}");
            let missing = format!("error: this firmware was built without `{command}`");
            let reply = ask(&format!("{command}\n{text}"));
            assert!(reply.contains(if is_built { answer } else { &missing }), "{reply}");
        }
        if features == "path" {
            assert_plain_a_star_is_exact(ask);
        }
        // The client shakes hands with this before each further try.
        assert!(ask("info path\n").contains("info: path-side="));
    }
}
