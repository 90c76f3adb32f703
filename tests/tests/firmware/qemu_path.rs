//! `gridhop path --port`, against the real images in QEMU.

use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use gridhop::port::{Client, Wire};
use gridhop_core::Size;
use gridhop_tests::cli::{Folder, Run};
use gridhop_tests::qemu::{Emulator, PTY_BAUD};
use serde_json::Value;
use serialport::SerialPort;

use crate::noise::ask_for_paths;
use crate::noisy_wire::damaged;
use crate::puzzle::{Ground, Kind, Puzzle};
use crate::qemu::assert_stack_is_spare;

fn on_board(emulator: &Emulator, folder: &Folder, line: &str) -> Run {
    folder.run(&format!("{line} --port {} --baud {PTY_BAUD}", emulator.port))
}

/// The puzzles are of one kind.
fn assert_solves(emulator: &Emulator, puzzles: &[Puzzle]) {
    let (folder, mut line) =
        (Folder::with(&[]), format!("path --json {}", puzzles[0].kind.options()));
    for (nth, puzzle) in puzzles.iter().enumerate() {
        folder.write(&nth.to_string(), puzzle.text());
        line += &format!(" {nth}");
    }
    let printed = on_board(emulator, &folder, &line).success();
    assert_eq!(printed.lines().count(), puzzles.len());
    for (puzzle, json) in puzzles.iter().zip(printed.lines()) {
        let answer: Value = serde_json::from_str(json).unwrap();
        puzzle.assert_least(answer["cost"].as_f64().unwrap_or(-1.0));
    }
}

/// Each way of filling the storage, and the side of a square that it is promised.
fn largest_kinds([walls, turning]: [u16; 2]) -> [(Kind, u16); 11] {
    let turns = |ground, moves| Kind { turn: Some(1.5), ..Kind::new(ground, moves) };
    [
        (Kind::new(Ground::Walls, "four"), walls),
        (Kind::new(Ground::Walls, "eight"), walls),
        (Kind::new(Ground::Walls, "cut-corners"), walls),
        (Kind::new(Ground::Walls, "king"), walls),
        (Kind::new(Ground::Walls, "knight"), walls),
        (Kind::new(Ground::Maze, "four"), walls),
        (turns(Ground::Walls, "four"), turning),
        (turns(Ground::Maze, "four"), turning),
        (Kind::new(Ground::Costs(1, 9), "four"), 1),
        (Kind::new(Ground::Costs(1, 600), "eight"), 1),
        (turns(Ground::Costs(1, 9), "eight"), 1),
    ]
}

fn exercise(board: &str, promised: [u16; 2]) {
    let (emulator, mut random) = (Emulator::start(board, &[]), fastrand::Rng::with_seed(6));
    // A person's drawings and errors take stack too, and leave something for the client to drain.
    let mut terminal = emulator.terminal();
    for (typed, reply) in [
        ("path eight turn 1.5\rS..\r..G\r\r", "answer: 3.16421 moves=2 "),
        ("path\ro-o-o\r|S G|\ro-o-o\r\r", "answer: 1 moves=1 "),
        ("path\rS.\r.\r", "error: line 2, column 2: this row has 1 cell"),
        ("path\rto 9,9\r..\r\r", "error: "),
    ] {
        terminal.send(typed.as_bytes());
        assert!(terminal.line(&reply[..5]).starts_with(reply), "{typed}");
    }
    let largest = largest_kinds(promised).map(|(kind, promised)| {
        terminal.send(format!("info path {}\r", kind.words()).as_bytes());
        let line = terminal.line("info: ");
        let cells = line.split(' ').find_map(|pair| pair.strip_prefix("path-cells=")).unwrap();
        let side = cells.parse::<u16>().unwrap().isqrt();
        assert!(side >= promised, "{kind:?}: {line}");
        (kind, side)
    });
    terminal.send(b"path\rS..");
    drop(terminal);

    for kind in Kind::all(&mut random) {
        assert_solves(&emulator, &[(); 3].map(|()| Puzzle::small(&mut random, kind, 14)));
    }
    for (kind, side) in largest {
        assert_solves(&emulator, &[Puzzle::across(&mut random, kind, Size::new(side, side))]);
        let larger = Puzzle::across(&mut random, kind, Size::new(side + 1, side)).text();
        let line = format!("path map {}", kind.options());
        on_board(&emulator, &Folder::with(&[("map", &larger)]), &line).assert_refused(&[
            "too large",
            board,
            &format!("{} cells", side * side),
        ]);
    }
    assert_stack_is_spare(&emulator, &format!("{board}, path"));
    survives_damage(&emulator);
}

/// The emulator's port, behind a line that damages a byte now and then.
struct Damaging {
    port: Box<dyn SerialPort>,
    random: fastrand::Rng,
    received: Vec<u8>,
    counts: Rc<Cell<[u32; 3]>>,
}

impl Damaging {
    const RARITY: u32 = 400;
    /// A board in QEMU answers small maps at once, and a wait that is cut short only costs a try.
    const READ_TIMEOUT: Duration = Duration::from_millis(50);

    fn damaged(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut counts = self.counts.get();
        let each = |&byte: &u8| damaged(byte, &mut self.random, Self::RARITY, &mut counts);
        let bytes = bytes.iter().flat_map(each).collect();
        self.counts.set(counts);
        bytes
    }
}

impl Wire for Damaging {
    fn send(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<()> {
        let bytes = self.damaged(bytes);
        self.port.set_timeout(timeout)?;
        self.port.write_all(&bytes)
    }

    fn receive(&mut self, buffer: &mut [u8], _: Duration) -> io::Result<usize> {
        self.port.set_timeout(Self::READ_TIMEOUT)?;
        while self.received.is_empty() {
            let len = self.port.read(buffer)?;
            self.received = self.damaged(&buffer[..len]);
        }
        let len = io::Read::read(&mut &self.received[..], buffer)?;
        self.received.drain(..len);
        Ok(len)
    }

    fn rest(&mut self, _: Duration) {}
}

/// `DAMAGED_TRANSFERS` sets how many. The host's tests have 10,000.
fn survives_damage(emulator: &Emulator) {
    let wanted = std::env::var("DAMAGED_TRANSFERS").map_or(40, |text| text.parse().unwrap());
    let counts = Rc::<Cell<[u32; 3]>>::default();
    let connect = |seed| {
        // A child that another test is starting may still hold the last user's lock on the port.
        let port = serialport::new(&emulator.port, PTY_BAUD).open();
        let port = port.inspect_err(|_| std::thread::sleep(Duration::from_millis(100))).ok()?;
        let (random, received) = (fastrand::Rng::with_seed(seed), Vec::new());
        let wire = Damaging { port, random, received, counts: counts.clone() };
        Client::connect(wire, Duration::from_secs(10), 0).ok()
    };
    let mut client = (0..100).find_map(connect).expect("a greeting gets through");
    ask_for_paths(&mut client, wanted, |_| counts.get().iter().sum());
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_microbit_v1_finds_the_cheapest_routes() {
    exercise("microbit-v1", [64, 32]);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_stm32f405_finds_the_cheapest_routes() {
    exercise("stm32f405", [200, 100]);
}
