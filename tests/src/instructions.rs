//! Counts the instructions that a firmware image spends in QEMU on receiving and on searching.
//!
//! A case is sent without its last line end. QEMU's counter is read before that, when the board
//! says that it is waiting, and after the answer. The board sleeps while it waits, so the last
//! difference is the search and a few thousand instructions for each line of the reply.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::{Case, write_cases};
use gridhop_core::Size;
use gridhop_core::judge::{Parser, Problem};
use serde_json::Value;

use crate::oracle;
use crate::qemu::{Emulator, Terminal};
use crate::six_maps::SIX_MAPS;

/// The words after `path` that are measured on a micro:bit v1, each with the side of its grids.
pub const MICROBIT_PATHS: &[(&str, u16)] = &[("four", 64), ("eight", 64), ("turn 1", 32)];
/// The same for an STM32F405.
pub const STM32_PATHS: &[(&str, u16)] = &[("eight", 200), ("turn 1", 100)];

/// A board in QEMU, with its instruction counter.
pub struct Chip {
    /// The board's serial line.
    pub terminal: Terminal,
    /// Whether each byte is sent alone. It then wakes the board, as on a real line, and costs the most
    /// that it can. QEMU otherwise delivers bursts of any length, which take less time and fewer instructions.
    pub is_paced: bool,
    monitor: BufReader<UnixStream>,
    _emulator: Emulator,
}

/// The instructions spent on one input.
pub struct Cost {
    /// On receiving each byte.
    pub per_byte: f64,
    /// From the end of the input to the answer.
    pub search: f64,
}

impl Chip {
    /// Builds and starts `board`.
    pub fn start(board: &str) -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let socket = folder.path().join("qmp");
        let qmp = format!("unix:{},server=on,wait=off", socket.display());
        let emulator = Emulator::start(board, &["-icount", "shift=0", "-qmp", &qmp]);
        let terminal = emulator.terminal();
        let monitor = BufReader::new(UnixStream::connect(socket).expect("QEMU listens"));
        let mut chip = Self { terminal, is_paced: false, monitor, _emulator: emulator };
        chip.execute("qmp_capabilities");
        chip
    }

    /// Sends `command` and a case in the judge's text, and checks the answer.
    pub fn measure(&mut self, command: &str, case: &Case) -> Cost {
        self.measure_text(command, case, &text_of(case))
    }

    /// Sends `route path WORDS` with each of the six maps as a square typed grid.
    pub fn measure_paths(&mut self, words: &str, side: u16) -> [Cost; 6] {
        SIX_MAPS.map(|(_, shape, density)| {
            let recipe = Recipe::new(Problem::Jump, shape, Size::new(side, side), 0);
            let case = Recipe { density, ..recipe }.case();
            let spaced = text_of(&case).replace('0', ".").replace('1', "#");
            let rows: String = spaced.split_inclusive('\n').skip(2).collect();
            let text = format!("route path {words}\n{}", rows.replace(' ', ""));
            let (cost, answer) = self.send(&text, "note: waiting for rows");
            assert_eq!(answer.contains("none"), oracle::moves(&case).is_none());
            cost
        })
    }

    /// The instructions for a byte of each kind of judge text. Walls and obstacles cost the most,
    /// so the grids are full of them.
    pub fn measure_reception(&mut self) -> [(&'static str, f64); 3] {
        let size = Size { rows: 100, cols: 100 };
        let [jump, climb] = [Problem::Jump, Problem::Climb].map(|problem| {
            Recipe { density: 100, ..Recipe::new(problem, Shape::Random, size, 30) }.case()
        });
        let spaced = text_of(&jump);
        let (header, rows) = spaced.split_at("30\n100 100\n".len());
        [
            ("jump", &jump, &spaced),
            ("unspaced", &jump, &(header.to_owned() + &rows.replace(' ', ""))),
            ("climb", &climb, &text_of(&climb)),
        ]
        .map(|(name, case, text)| {
            (name, self.measure_text(case.grid.problem().name(), case, text).per_byte)
        })
    }

    fn measure_text(&mut self, command: &str, case: &Case, text: &str) -> Cost {
        let text = text.trim_end();
        let (mut parser, mut rest) = (Parser::new(case.grid.problem()), text.as_bytes());
        while parser.push(&mut rest).expect("the text is sound").is_some() {}
        let last_line = parser.expected().expect("the last line has not ended");

        let waiting = format!("note: waiting for {last_line};");
        let (cost, answer) = self.send(&format!("{command}\n{text}"), &waiting);
        let moves = oracle::moves(case).map_or("none".into(), |moves| moves.to_string());
        assert!(answer.contains(&format!(" moves={moves} ")), "{answer}, and not {moves}");
        cost
    }

    /// Sends `text`, and a line end once the board is `waiting`. Gives the answer's line too.
    fn send(&mut self, text: &str, waiting: &str) -> (Cost, String) {
        let start = self.count();
        for bytes in text.as_bytes().chunks(if self.is_paced { 1 } else { text.len() }) {
            self.terminal.send(bytes);
            thread::sleep(Duration::from_micros(100));
        }
        self.terminal.line(waiting);
        let received = self.count();
        self.terminal.send(b"\n");
        let answer = self.terminal.line("answer:");
        let search = self.count() - received;
        (Cost { per_byte: (received - start) / text.len() as f64, search }, answer)
    }

    fn count(&mut self) -> f64 {
        self.execute("query-replay")["icount"].as_f64().expect("QEMU counts instructions")
    }

    fn execute(&mut self, command: &str) -> Value {
        writeln!(self.monitor.get_mut(), r#"{{"execute": "{command}"}}"#).expect("QEMU reads");
        let parse = |line: String| serde_json::from_str::<Value>(&line).expect("it is JSON");
        let mut messages = (&mut self.monitor).lines().map_while(Result::ok).map(parse);
        let reply =
            messages.find(|message| message.get("return").or(message.get("error")).is_some());
        reply.expect("QEMU replies")["return"].take()
    }
}

fn text_of(case: &Case) -> String {
    let mut text = Vec::new();
    write_cases(&mut text, std::slice::from_ref(case)).expect("a Vec takes it");
    String::from_utf8(text).expect("judge text is ASCII")
}
