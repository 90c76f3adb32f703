//! Counts the instructions that the real firmware images spend on receiving and on searching, and
//! runs `tests/chip`, which counts those of `cheapest`.
//!
//!     cargo bench -p gridhop-tests --bench chip
//!
//! A case is sent without its last line end. QEMU's counter is read before that, when the board
//! says that it is waiting, and after the answer. The board sleeps while it waits, so the last
//! difference is the search and a few thousand instructions for each line of the reply.

#[cfg(not(unix))]
fn main() {
    panic!("this benchmark needs pseudo-terminals");
}

#[cfg(unix)]
fn main() {
    use gridhop_core::judge::Problem::{Climb, Jump};
    print_cheapest();
    let mut chip = unix::Chip::start("stm32f405");
    chip.print_searches("jump", Jump, 200);
    chip.print_paths(&[("eight", 200), ("turn 1", 100)]);
    chip = unix::Chip::start("microbit-v1");
    chip.print_searches("jump", Jump, 100);
    chip.print_searches("climb", Climb, 100);
    chip.print_searches("route jump", Jump, 64);
    chip.print_paths(&[("four", 64), ("eight", 64), ("turn 1", 32)]);
    chip.print_reception();
}

#[cfg(unix)]
fn print_cheapest() {
    let workspace = gridhop_tests::cli::workspace();
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.current_dir(workspace.join("tests/chip"));
    cargo.args(["run", "--release", "--locked", "--target-dir"]).arg(workspace.join("target"));
    assert!(cargo.status().expect("cargo starts").success());
    println!();
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::net::UnixStream;

    use gridhop::case::{Case, write_cases};
    use gridhop::generate::{Recipe, Shape};
    use gridhop_core::Size;
    use gridhop_core::judge::{Parser, Problem};
    use gridhop_tests::oracle;
    use gridhop_tests::qemu::{Emulator, Terminal};
    use gridhop_tests::six_maps::SIX_MAPS;
    use serde_json::Value;

    /// A short cut settles most random maps. With fewer seeds, no full flood may be among them.
    const SEEDS: u64 = 16;

    pub struct Chip {
        terminal: Terminal,
        monitor: BufReader<UnixStream>,
        _emulator: Emulator,
    }

    /// In instructions.
    struct Cost {
        per_byte: f64,
        search: f64,
    }

    impl Chip {
        pub fn start(board: &str) -> Self {
            let folder = tempfile::tempdir().expect("there is a temporary folder");
            let socket = folder.path().join("qmp");
            let qmp = format!("unix:{},server=on,wait=off", socket.display());
            let emulator = Emulator::start(board, &["-icount", "shift=0", "-qmp", &qmp]);
            let terminal = emulator.terminal();
            let monitor = BufReader::new(UnixStream::connect(socket).expect("QEMU listens"));
            let mut chip = Self { terminal, monitor, _emulator: emulator };
            chip.execute("qmp_capabilities");
            println!("{board}, with a queue of {}\n", chip.terminal.info("queue"));
            chip
        }

        pub fn print_searches(&mut self, command: &str, problem: Problem, side: u16) {
            let budget = if problem == Problem::Jump { 30 } else { 2 * u32::from(side) };
            let size = Size { rows: side, cols: side };
            println!("{command}, {size}, budget {budget}: millions of instructions, by seed");
            let mut worst = 0.0_f64;
            for (name, shape, density) in SIX_MAPS {
                print!("{name:12}");
                for seed in 0..if shape == Shape::Random { SEEDS } else { 1 } {
                    let recipe = Recipe::new(problem, shape, size, budget);
                    let case = Recipe { density, seed, ..recipe }.case();
                    let millions = self.measure(command, &case, &text_of(&case)).search / 1e6;
                    print!(" {millions:7.2}");
                    worst = worst.max(millions);
                }
                println!();
            }
            println!("{:12} {worst:7.2}\n", "worst");
        }

        /// For each of these words, on square grids of that side.
        pub fn print_paths(&mut self, kinds: &[(&str, u16)]) {
            println!("route path: millions of instructions on each map, and the most for a byte");
            for &(words, side) in kinds {
                print!("{words:7} {side:4}");
                let mut per_byte = 0.0_f64;
                for (_, shape, density) in SIX_MAPS {
                    let recipe = Recipe::new(Problem::Jump, shape, Size::new(side, side), 0);
                    let case = Recipe { density, ..recipe }.case();
                    let spaced = text_of(&case).replace('0', ".").replace('1', "#");
                    let rows: String = spaced.split_inclusive('\n').skip(2).collect();
                    let text = format!("route path {words}\n{}", rows.replace(' ', ""));
                    let (cost, answer) = self.send(&text, "note: waiting for rows");
                    assert_eq!(answer.contains("none"), oracle::moves(&case).is_none());
                    print!(" {:7.2}", cost.search / 1e6);
                    per_byte = per_byte.max(cost.per_byte);
                }
                println!(" {per_byte:7.0}");
                assert!(per_byte <= 450.0, "a real board would have too little margin");
            }
            println!();
        }

        /// Walls and obstacles cost the most, so these grids are full of them.
        pub fn print_reception(&mut self) {
            let size = Size { rows: 100, cols: 100 };
            let [jump, climb] = [Problem::Jump, Problem::Climb].map(|problem| {
                Recipe { density: 100, ..Recipe::new(problem, Shape::Random, size, 30) }.case()
            });
            let spaced = text_of(&jump);
            let (header, rows) = spaced.split_at("30\n100 100\n".len());
            println!("receiving: instructions for each byte");
            for (name, case, text) in [
                ("jump", &jump, &spaced),
                ("unspaced", &jump, &(header.to_owned() + &rows.replace(' ', ""))),
                ("climb", &climb, &text_of(&climb)),
            ] {
                let cost = self.measure(case.grid.problem().name(), case, text);
                println!("{name:12} {:7.0}", cost.per_byte);
                assert!(cost.per_byte <= 300.0, "a real board would have too little margin");
            }
        }

        fn measure(&mut self, command: &str, case: &Case, text: &str) -> Cost {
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
            self.terminal.send(text.as_bytes());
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
}
