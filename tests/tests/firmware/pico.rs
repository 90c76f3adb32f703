//! The Pico's real image in rp2040js, whose USB host gives up if a request waits for 8 ms.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread;

use gridhop::generate::{Recipe, Shape};
use gridhop_core::Size;
use gridhop_core::judge::Problem;
use gridhop_tests::cli::gridhop;
use gridhop_tests::oracle;
use gridhop_tests::qemu::{PTY_BAUD, Process, board_script};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios;
use nix::unistd::Pid;

use crate::console::{DISCARDING, JUMPED, greeting};
use crate::lines::Lines;
use crate::port::pseudo_terminal;
use crate::puzzle::{Kind, Puzzle};
use crate::{JUMP, images, qemu, random_case, text_of};

fn emulate(image: Option<&Path>) -> Process {
    let mut command = board_script("emulate", "pico");
    Process(command.args(image).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
}

/// A terminal on the Pico's port.
struct Pico {
    emulator: Process,
    lines: Lines,
}

impl Pico {
    fn start(image: Option<&Path>) -> Self {
        let mut emulator = emulate(image);
        let lines = Lines::of(&mut emulator);
        let mut pico = Self { emulator, lines };
        assert_eq!(pico.line(), greeting("pico"));
        pico
    }

    fn send(&mut self, text: impl AsRef<[u8]>) {
        self.emulator.0.stdin.as_ref().unwrap().write_all(text.as_ref()).unwrap();
    }

    /// The next line, without its checksum.
    fn line(&mut self) -> String {
        let line = self.lines.next();
        line.split(" crc=").next().unwrap().to_owned()
    }

    fn line_from(&mut self, start: &str) -> String {
        std::iter::repeat_with(|| self.line()).find(|line| line.starts_with(start)).unwrap()
    }
}

#[test]
#[ignore = "needs rp2040js and the cross targets: run tests/run"]
fn a_person_types_a_maze_and_makes_slips() {
    let mut pico = Pico::start(None);
    pico.send("pth\x7f\x7fath\ro---o---o\r| S | G |\ro   o   o\r|       |\ro---o---o\r\r");
    let drawn = [(); 6].map(|()| pico.line());
    assert_eq!(drawn[3..], ["map: | *   * |", "map: o---o---o", "answer: 3 moves=3"]);
    pico.send("?\r");
    assert!(pico.line().starts_with("error: "));
    assert_eq!(pico.line(), DISCARDING);
    pico.send("hlep\r");
    assert!(pico.line().starts_with("note: that was no command"));
}

#[test]
#[ignore = "needs rp2040js and the cross targets: run tests/run"]
fn a_large_paste_behind_a_long_search_loses_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let recipe = |problem, shape, side, budget| {
        Recipe::new(problem, shape, Size::new(side, side), budget).case()
    };
    let large = [
        [
            recipe(Problem::Jump, Shape::Serpentine, 100, 30),
            recipe(Problem::Jump, Shape::Open, 200, 1),
        ],
        [
            recipe(Problem::Climb, Shape::Random, 100, 500),
            recipe(Problem::Climb, Shape::Hills, 30, 90),
        ],
    ];
    let (mut paste, mut right) = (Vec::new(), Vec::new());
    for large in large {
        let problem = large[0].grid.problem();
        let small = (0..10).map(|_| random_case(&mut random, problem, 20));
        let cases: Vec<_> = large.into_iter().chain(small).collect();
        paste.extend([problem.name().as_bytes(), b"\r", &text_of(&cases)].concat());
        right.extend(cases.iter().map(oracle::moves));
    }
    assert!(paste.len() > 100_000);

    let mut pico = Pico::start(None);
    pico.send(paste);
    for moves in right {
        let moves = moves.map_or("none".into(), |moves| moves.to_string());
        let line = pico.line();
        assert!(line.starts_with("answer: ") && line.ends_with(&format!("={moves}")), "{line}");
    }
    pico.send("info\r");
    let line = pico.line_from("info: height");
    println!("pico: {line}");
    let number =
        |name| line.split_once(name).unwrap().1.split(' ').next().unwrap().parse().unwrap();
    let [used, size]: [usize; 2] = ["stack-used=", "stack-size="].map(number);
    assert!(used > 1000 && used + 2048 <= size, "{line}");
}

#[test]
#[ignore = "needs rp2040js and the cross targets: run tests/run"]
fn the_command_finds_routes_through_its_port() {
    let (far_end, port) = pseudo_terminal();
    // The far end reads nothing but errors while no one has the port open.
    let near_end = File::open(&port).unwrap();
    let mut settings = termios::tcgetattr(&near_end).unwrap();
    termios::cfmakeraw(&mut settings);
    termios::tcsetattr(&near_end, termios::SetArg::TCSANOW, &settings).unwrap();
    let mut emulator = emulate(None);
    let (mut to_pico, from_pico) = (emulator.0.stdin.take().unwrap(), emulator.0.stdout.take());
    let mut from_pico = BufReader::new(from_pico.unwrap());
    // The image is built first, which may take longer than the command would wait.
    from_pico.fill_buf().unwrap();

    let far_end = &far_end;
    thread::scope(|scope| {
        // Both threads end when these go.
        let _plugged_in = (emulator, near_end);
        scope.spawn(move || io::copy(&mut &*far_end, &mut to_pico));
        scope.spawn(move || io::copy(&mut from_pico, &mut &*far_end));
        let mut random = fastrand::Rng::with_seed(8);
        for kind in Kind::all(&mut random).into_iter().step_by(3) {
            let puzzle = Puzzle::small(&mut random, kind, 14);
            let line = format!("path {} --json --port {port} --baud {PTY_BAUD}", kind.options());
            let json = gridhop(line.split(' '), puzzle.text()).success();
            let answer: serde_json::Value = serde_json::from_str(&json).unwrap();
            puzzle.assert_least(answer["cost"].as_f64().unwrap_or(-1.0));
        }
    });
}

#[test]
#[ignore = "needs rp2040js and the cross targets: run tests/run"]
fn a_usb_reset_fails_the_case_that_it_hit() {
    let mut pico = Pico::start(None);
    pico.send("jump\r0\r2 2\r0 0\r");
    assert_eq!(pico.line(), "note: waiting for row 2 of 2");
    kill(Pid::from_raw(pico.emulator.0.id() as i32), Signal::SIGUSR2).unwrap();
    assert!(pico.line().starts_with("error: input was lost"));
    pico.send(format!("0 0\rjump\r{JUMP}"));
    assert_eq!(pico.line_from("answer: "), JUMPED);
}

#[test]
#[ignore = "needs rp2040js and the cross targets: run tests/run"]
fn a_panic_says_so_and_restarts() {
    let (mut uf2, elf) = (images::build("pico", "uf2"), images::build("pico", "elf"));
    let (start, code) = qemu::sabotage(&object::File::parse(&*elf).unwrap(), true);
    for (address, byte) in (start as usize - 0x1000_0000..).zip(code) {
        uf2[address / 256 * 512 + 32 + address % 256] = byte;
    }
    let image = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&image, uf2).unwrap();

    let mut pico = Pico::start(Some(image.path()));
    pico.send("info\r");
    assert_eq!(pico.line_from("error: "), "error: the firmware panicked; restarting");
    assert_eq!(pico.line(), greeting("pico"));
}
