//! The real images in QEMU, through the real `gridhop` over a pseudo-terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::Case;
use gridhop_core::Size;
use gridhop_core::judge::Problem;
use gridhop_demo::{Capacities, Capacity};
use gridhop_tests::cli::{Run, gridhop};
use gridhop_tests::oracle;
use gridhop_tests::qemu::{Emulator, PTY_BAUD, Process, board_script};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::console::greeting;
use crate::{CLIMB, JUMP, images, random_case, text_of};

const EMULATED: [&str; 2] = ["microbit-v1", "stm32f405"];

/// An interrupt may come at the deepest point, where no test is sure to put one. This covers the
/// registers that the processor saves and the frame of either handler.
const INTERRUPT_STACK: usize = 80;

fn on_board(emulator: &Emulator, args: &[&str], input: &[u8]) -> Run {
    gridhop([args, &["--port", &emulator.port, "--baud", &PTY_BAUD.to_string()]].concat(), input)
}

/// Returns what both printed.
#[track_caller]
fn assert_same_as_local(emulator: &Emulator, args: &[&str], input: &[u8]) -> Run {
    let local = gridhop(args, input);
    assert_eq!(on_board(emulator, args, input), local);
    local
}

fn assert_solves(emulator: &Emulator, cases: &[Case], flags: &[&str]) {
    let args = [&[cases[0].grid.problem().name()], flags].concat();
    let printed = assert_same_as_local(emulator, &args, &text_of(cases)).success();
    let answers = printed.split_inclusive('\n').filter(|line| !line.starts_with(' '));
    assert!(answers.eq(cases.iter().map(oracle::judge_line)), "{printed}");
}

/// The widest, the tallest and the squarest grid that fill a capacity.
fn largest_cases(problem: Problem, Capacity { side, cells }: Capacity) -> Vec<Case> {
    let (short, square) = ((cells / usize::from(side)) as u16, cells.isqrt() as u16);
    let budget = if problem == Problem::Jump { 30 } else { 10_000 };
    let recipe = |shape, rows, cols| Recipe::new(problem, shape, Size { rows, cols }, budget);
    let recipes = [
        Recipe { density: 35, ..recipe(Shape::Random, short, side) },
        recipe(Shape::Serpentine, side, short),
        Recipe { budget: budget.min(150), height: 63, ..recipe(Shape::Sealed, square, square) },
    ];
    recipes.iter().map(Recipe::case).collect()
}

fn exercise(board: &str, capacities: Capacities) {
    let emulator = Emulator::start(board, &[]);
    let mut terminal = emulator.terminal();
    for (typed, error) in [
        ("jump\r1\r2 2\r0 7\r0 0\r", "a cell must be 0 or 1"),
        ("jump\r1\r201 201\r0 0\r", "past this board's limit of"),
        ("route climb\r1\r2 2 1 5 1 1 2 2\r1 2 64\r", "past this board's limit of 63"),
        ("route jump\rtitle\r1\r3 2\r0 0\r", "W and H look swapped"),
    ] {
        terminal.send(typed.as_bytes());
        assert!(terminal.line("error:").contains(error));
        terminal.send(format!("climb\r{CLIMB}").as_bytes());
        assert!(terminal.line("answer:").starts_with("answer: 잘했어!! moves=2 "));
    }
    let sent = Instant::now();
    terminal.send(format!("jump\r{}", JUMP.trim_end()).as_bytes());
    terminal.line("note: waiting for row 3 of 3;");
    assert!(sent.elapsed() > Duration::from_secs(1), "the note would interrupt someone typing");
    terminal.send(b"\x04");
    assert!(terminal.line("answer:").starts_with("answer: 3 "));
    // The client has to cope with whatever a person left behind.
    terminal.send(b"echo on\rjump\r1\r4 4\r0 0");
    drop(terminal);

    let mut random = fastrand::Rng::with_seed(5);
    for (problem, plain, routed) in [
        (Problem::Jump, capacities.jump, capacities.route_jump),
        (Problem::Climb, capacities.climb, capacities.route_climb),
    ] {
        let small: Vec<_> = (0..20).map(|_| random_case(&mut random, problem, 30)).collect();
        for (capacity, flags) in [(plain, &[][..]), (routed, &["--route"])] {
            let size = Size { rows: 1, cols: capacity.side + 1 };
            let wide = text_of(&[Recipe::new(problem, Shape::Open, size, 1).case()]);
            on_board(&emulator, &[&[problem.name()], flags].concat(), &wide).assert_refused(&[
                "too large",
                board,
                &format!("{} cells", capacity.cells),
            ]);
            assert_solves(&emulator, &small, flags);
            assert_solves(&emulator, &largest_cases(problem, capacity), flags);
        }
    }
    let size = Size { rows: 100, cols: 100 };
    let crowded = Recipe { density: 100, ..Recipe::new(Problem::Climb, Shape::Random, size, 230) };
    assert_solves(&emulator, &[crowded.case()], &[]);

    let untidy = format!("Example 1\r\n{JUMP}answer: 3\n0\n2 1\n1 1\n0\n1 1\n0\n1\n2 2\n0 0\n0 x");
    for args in [&["jump"][..], &["jump", "--json"], &["jump", "--route", "--jumps", "0"]] {
        assert_same_as_local(&emulator, args, untidy.as_bytes()).assert_refused(&["0 or 1"]);
    }
    let args = ["climb", "--json", "--from", "1,0", "--to", "0,1", "--strength", "2"];
    assert_same_as_local(&emulator, &args, CLIMB.as_bytes()).success();
    on_board(&emulator, &["climb"], CLIMB.replace('9', "64").as_bytes())
        .assert_refused(&["X = 2, Y = 1", "0 to 63"]);
    assert_stack_is_spare(&emulator, board);
}

pub fn assert_stack_is_spare(emulator: &Emulator, board: &str) {
    let mut terminal = emulator.terminal();
    let (used, size) = (terminal.info("stack-used"), terminal.info("stack-size"));
    let queue = terminal.info("queue");
    println!("{board}: {used} of {size} bytes of stack, a queue of {queue}");
    assert!(used > 1000, "the paint has not been read");
    assert!(used + INTERRUPT_STACK + 512 <= size, "{used} of {size} bytes of stack");
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_microbit_v1_agrees_with_the_oracle_and_keeps_stack_spare() {
    exercise("microbit-v1", Capacities::SMALL);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_stm32f405_agrees_with_the_oracle_and_keeps_stack_spare() {
    exercise("stm32f405", Capacities::FULL);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn emulate_puts_the_console_on_standard_input_and_output() {
    for board in EMULATED {
        let mut command = board_script("emulate", board);
        let mut qemu =
            Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(qemu.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), greeting(board));
        write!(qemu.0.stdin.as_ref().unwrap(), "jump\n{JUMP}").unwrap();
        let reply = lines.find(|line| !line.starts_with("note: waiting")).unwrap();
        assert!(reply.starts_with("answer: 3 "), "{reply}");
    }
}

/// An address, and the code to put there so that `info` runs into an undefined instruction or a panic.
pub fn sabotage(elf: &object::File, panics: bool) -> (u64, Vec<u8>) {
    let address_of = |name| {
        let mut symbols = elf.symbols();
        symbols.find(|symbol| symbol.name().unwrap().contains(name)).unwrap().address()
    };
    let (start, panic) = (address_of("5entry5stack") & !1, address_of("9panic_fmt") as u32 | 1);
    let (nop, load_r3, branch_to_r3, undefined) = (0xbf00, 0x4b00, 0x4718, 0xde00);
    let mut code: Vec<u16> = vec![nop; start as usize % 4 / 2];
    code.extend([if panics { load_r3 } else { undefined }, branch_to_r3]);
    code.extend([panic as u16, (panic >> 16) as u16]);
    (start, code.into_iter().flat_map(u16::to_le_bytes).collect())
}

fn sabotaged(board: &str, panics: bool) -> Vec<u8> {
    let mut bytes = images::build(board, "elf");
    let elf = object::File::parse(&*bytes).unwrap();
    let (start, code) = sabotage(&elf, panics);
    let text = elf.section_by_name(".text").unwrap();
    let offset = (text.file_range().unwrap().0 + start - text.address()) as usize;
    bytes[offset..][..code.len()].copy_from_slice(&code);
    bytes
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn a_panic_or_a_fault_says_so_and_restarts() {
    for board in EMULATED {
        for (panics, cause) in [(true, "the firmware panicked"), (false, "the processor faulted")] {
            let image = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&image, sabotaged(board, panics)).unwrap();
            let emulator = Emulator::start(board, &["-kernel", image.path().to_str().unwrap()]);
            let mut terminal = emulator.terminal();
            terminal.send(b"info\r");
            assert_eq!(terminal.line("error:"), format!("error: {cause}; restarting"));
            terminal.line("note: gridhop on");
            terminal.send(format!("jump\r{JUMP}").as_bytes());
            assert!(terminal.line("answer:").starts_with("answer: 3 "));
        }
    }
}
