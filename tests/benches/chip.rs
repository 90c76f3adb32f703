//! Counts the instructions that the real firmware images spend on the six benchmark maps.
//!
//!     cargo bench -p gridhop-tests --bench chip
//!
//! A case is sent without its last line end. QEMU's counter is read when the board says that it is
//! waiting, and again after the answer. The board sleeps while it waits, so the difference is the
//! search and a few thousand instructions for the answer's line.

#[cfg(not(unix))]
fn main() {
    panic!("this benchmark needs pseudo-terminals");
}

#[cfg(unix)]
fn main() {
    use gridhop_core::Size;
    unix::measure("stm32f405", Size { rows: 200, cols: 200 });
    unix::measure("microbit-v1", Size { rows: 100, cols: 100 });
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::net::UnixStream;

    use gridhop::generate::{Recipe, Shape};
    use gridhop::judge_text::write_cases;
    use gridhop_core::Size;
    use gridhop_core::judge::Problem;
    use gridhop_tests::oracle;
    use gridhop_tests::qemu::Emulator;
    use serde_json::Value;

    const SEEDS: u64 = 3;
    const MAPS: [(&str, Shape, u32); 6] = [
        ("open", Shape::Open, 0),
        ("20% walls", Shape::Random, 20),
        ("35% walls", Shape::Random, 35),
        ("50% walls", Shape::Random, 50),
        ("serpentine", Shape::Serpentine, 0),
        ("sealed goal", Shape::Sealed, 0),
    ];

    pub fn measure(board: &str, size: Size) {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let socket = folder.path().join("qmp");
        let qmp = format!("unix:{},server=on,wait=off", socket.display());
        let emulator = Emulator::start(board, &["-icount", "shift=0", "-qmp", &qmp]);
        let mut terminal = emulator.terminal();
        let mut monitor = BufReader::new(UnixStream::connect(socket).expect("QEMU listens"));
        execute(&mut monitor, "qmp_capabilities");
        let mut count =
            || execute(&mut monitor, "query-replay")["icount"].as_f64().expect("a count");

        println!("{board}, {size}, K = 30, a queue of {}", terminal.info("queue"));
        println!("{:12} millions of instructions, by seed", "map");
        let mut worst = 0.0_f64;
        for (name, shape, density) in MAPS {
            print!("{name:12}");
            for seed in 0..if shape == Shape::Random { SEEDS } else { 1 } {
                let case =
                    Recipe { density, seed, ..Recipe::new(Problem::Jump, shape, size, 30) }.case();
                let mut text = b"jump\n".to_vec();
                write_cases(&mut text, std::slice::from_ref(&case)).expect("a Vec takes it");
                terminal.send(text.trim_ascii_end());
                terminal.line(&format!("note: waiting for row {0} of {0};", size.rows));
                let before = count();
                terminal.send(b"\n");
                let answer = terminal.line("answer:");
                let millions = (count() - before) / 1e6;
                assert_eq!(answer.split(' ').nth(1), Some(oracle::judge_line(&case).trim()));
                print!(" {millions:7.1}");
                worst = worst.max(millions);
            }
            println!();
        }
        println!("{:12} {worst:7.1}\n", "worst");
    }

    fn execute(monitor: &mut BufReader<UnixStream>, command: &str) -> Value {
        writeln!(monitor.get_mut(), r#"{{"execute": "{command}"}}"#).expect("QEMU reads");
        let parse = |line: String| serde_json::from_str::<Value>(&line).expect("QEMU writes JSON");
        let mut messages = monitor.lines().map_while(Result::ok).map(parse);
        let reply =
            messages.find(|message| message.get("return").or(message.get("error")).is_some());
        reply.expect("QEMU replies")["return"].take()
    }
}
