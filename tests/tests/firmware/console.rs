//! The console as a person at a terminal meets it.

use std::convert::Infallible;

use embedded_hal::digital::{ErrorType, OutputPin};
use gridhop::generate::{Recipe, Shape};
use gridhop::port::reply::{Reply, ReplyReader};
use gridhop_core::Size;
use gridhop_core::judge::Problem;
use gridhop_demo::Capacities;
use gridhop_tests::console::{self, LOSS, PAUSE};

use crate::{CLIMB, JUMP, text_of};

pub const DISCARDING: &str = "note: discarding input until the next command or Ctrl-C";
pub const JUMPED: &str = "answer: 3 moves=3";
const CLIMBED: &str = "answer: 잘했어!! moves=2";

/// `~` is a pause and `!` an overrun.
fn script(typed: &str) -> Vec<u8> {
    let byte = |byte| match byte {
        b'~' => PAUSE,
        b'!' => LOSS,
        _ => byte,
    };
    typed.bytes().map(byte).collect()
}

pub fn greeting(board: &str) -> String {
    format!("note: gridhop on {board} is ready; try `help`, and `echo on` to see what you type")
}

/// What follows the greeting.
pub fn output(typed: &str) -> String {
    let output = String::from_utf8(console::run(&script(typed))).unwrap();
    output.strip_prefix(&(greeting("host") + "\r\n")).unwrap().to_owned()
}

/// The same, by line and without checksums.
pub fn lines(typed: &str) -> Vec<String> {
    output(typed).lines().map(|line| line.split(" crc=").next().unwrap().to_owned()).collect()
}

#[test]
fn takes_any_line_end_and_letter_case() {
    for end in ["\n", "\r", "\r\n"] {
        let typed = format!(" JuMp \n{JUMP}{JUMP}\nCLIMB#7\n{CLIMB}").replace('\n', end);
        assert_eq!(lines(&typed), [JUMPED, JUMPED, CLIMBED]);
        let error = &lines(&"jump\n1\n2 1\n0 2\n".replace('\n', end))[0];
        assert_eq!(error, "error: line 3, column 3: a cell must be 0 or 1");
    }
}

#[test]
fn the_transcripts_in_the_docs_are_true() {
    let readme = include_str!("../../../README.md").split_once("## On a board").unwrap().1;
    let pages = [include_str!("../../../docs/protocol.md"), readme.split("\n## ").next().unwrap()];
    assert!(pages.iter().all(|page| page.contains("```text\n")));
    for block in pages.iter().flat_map(|page| page.split("```text\n").skip(1)) {
        let shown = block.split("```").next().unwrap().lines();
        let (sent, replies): (Vec<_>, Vec<_>) = shown.partition(|line| line.starts_with('>'));
        let typed: String = sent.iter().flat_map(|line| [line[1..].trim_start(), "\r"]).collect();
        assert_eq!(output(&typed).lines().collect::<Vec<_>>(), replies);
    }
}

#[test]
fn the_checksum_covers_the_stated_bytes() {
    let crc = |text: String| crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(text.as_bytes());
    let request = "Route jump #12\r\n0\r\n2 1\r\n0 0\r";
    let reply = "move: step 0,1 left 0\r\nanswer: 1 moves=1 crc=";
    let (next, next_reply) = ("\n0\n1 1\n0\x04", "answer: 0 moves=0 crc=");
    let first = crc(format!("{request}{reply}"));
    let second = crc(format!("{request}{next}{next_reply}"));
    assert_eq!(
        output(&format!("\n  {request}{next}")),
        format!("{reply}{first:08x}\r\n{next_reply}{second:08x}\r\n")
    );
}

#[test]
fn the_client_refuses_a_stale_reply_and_any_flipped_bit() {
    let request = |number| format!("route jump #{number}\n{JUMP}");
    let is_believed = |request: &str, reply: &[u8]| {
        let mut reader = ReplyReader::new(request.as_bytes());
        reply.iter().any(|&byte| matches!(reader.push(byte), Some(Reply::Answer(_))))
    };
    let reply = output(&request(1)).into_bytes();
    assert!(is_believed(&request(1), &reply));
    assert!(!is_believed(&request(2), &reply));
    for bit in 0..8 * reply.trim_ascii_end().len() {
        let mut damaged = reply.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(!is_believed(&request(1), &damaged), "bit {bit}");
    }
}

#[test]
fn anything_else_gets_one_hint() {
    for typed in [JUMP, "jmup\n", "jump 1\n", "route\n", "jump #x\n", "jump\x1b\n"] {
        let lines = lines(typed);
        assert!(lines[0].starts_with("error: not a command") && lines[0].contains("`help`"));
        assert_eq!(lines[1..], [DISCARDING]);
    }
    assert_eq!(lines("\r\n \t\r\x04~"), [""; 0]);
    assert!(output("help\r").contains("echo on: show what you type"));
}

#[test]
fn a_missing_last_line_end_is_explained_once() {
    let waiting = "note: waiting for row 3 of 3; Enter ends the line, and Ctrl-D the input";
    assert_eq!(lines(&format!("jump\n{}~~~\x04~", JUMP.trim_end())), [waiting, JUMPED]);
    assert_eq!(lines(&format!("jump\n{JUMP}~~")), [JUMPED]);
    assert_eq!(
        lines("climb\n2\n1 1 0 0 1 1 1 1\n~\x04")[1..],
        [
            "note: waiting for case 2 of 2 (`H W O F Xs Ys Xe Ye`)",
            "error: line 3, column 1: the input stops short of case 2 of 2 (`H W O F Xs Ys Xe Ye`)",
            DISCARDING
        ]
    );
}

#[test]
fn limits_are_named_where_they_are_passed() {
    for (typed, error) in [
        (
            "jump\n0\n101 100\n",
            "line 1: the grid is 100 rows by 101 columns, past this board's limit of 10000 cells and 200 a side",
        ),
        (
            "climb\n1\n201 1 0 0 1 1 1 1\n",
            "line 2: the grid is 201 rows by 1 column, past this board's limit of 10000 cells and 200 a side",
        ),
        (
            "route jump\n0\n71 70\n",
            "line 1: the grid is 70 rows by 71 columns, past this board's limit of 4096 cells and 100 a side",
        ),
        (
            "climb\n1\n2 2 3 0 1 1 2 2\n1 2 63\n2 1 64\n",
            "line 4, column 5: the height is past this board's limit of 63",
        ),
        (
            "route climb\n1\n2 2 1 0 1 1 2 2\n1 2 256\n",
            "line 3, column 5: the height is past this board's limit of 63",
        ),
    ] {
        assert_eq!(lines(typed), [&format!("error: {error}"), DISCARDING]);
    }
}

#[test]
fn the_storage_holds_every_shape_within_the_capacities() {
    let Capacities { jump, climb, route_jump, route_climb } = Capacities::SMALL;
    for (command, problem, capacity) in [
        ("jump", Problem::Jump, jump),
        ("climb", Problem::Climb, climb),
        ("route jump", Problem::Jump, route_jump),
        ("route climb", Problem::Climb, route_climb),
    ] {
        for rows in 1..=capacity.side {
            let cols = capacity.side.min((capacity.cells / usize::from(rows)) as u16);
            let case = Recipe::new(problem, Shape::Open, Size { rows, cols }, 0).case();
            let text = String::from_utf8(text_of(&[case])).unwrap();
            let output = output(&format!("{command}\n{text}"));
            assert!(output.contains("answer: "), "{command}, {rows} by {cols}: {output}");
        }
    }
}

#[test]
fn a_command_or_ctrl_c_recovers_from_anywhere() {
    let typed = format!("jump\n{JUMP}route climb\n{CLIMB}jump\n0\n999 999\n0 1 0\n");
    for cut in 0..typed.len() {
        let before = &typed[..cut];
        assert_eq!(lines(&format!("{before}\x03jump\n{JUMP}")).last().unwrap(), JUMPED);
        assert_eq!(lines(&format!("{before}\nclimb\n{CLIMB}")).last().unwrap(), CLIMBED);
    }
    // The command lands on the last line of a file that has no final line end.
    assert_eq!(lines(&format!("{}jump\n{JUMP}", typed.trim_end())).last().unwrap(), JUMPED);
    assert_eq!(
        lines(&format!("jump\n1\n2 2\n0 0\nclimb\n{CLIMB}")),
        ["note: dropped a text that stops short of row 2 of 2", CLIMBED]
    );
}

#[test]
fn an_overrun_fails_the_case_that_it_hit() {
    for cut in 0..JUMP.len() {
        let (before, after) = JUMP.split_at(cut);
        let lines = lines(&format!("jump\n{JUMP}{before}!{after}!{JUMP}jump\n{JUMP}"));
        assert!(lines[1].starts_with("error: input was lost to an overrun"));
        assert_eq!(lines, [JUMPED, &lines[1], DISCARDING, JUMPED]);
    }
}

#[test]
fn skipped_lines_and_walled_ends_get_notes() {
    assert_eq!(
        lines(&format!("jump\n예제 입력 1\njump test\n{JUMP}")),
        [
            "note: skipping what is neither a case nor a command; try `help`",
            "note: a case began at line 3: budget 1, 3 rows by 4 columns",
            JUMPED
        ]
    );
    assert_eq!(
        lines("jump\n0\n2 1\n1 0\n0\n2 1\n0 1\n0\n1 1\n1\n"),
        [
            "note: the start is a wall; solved as if it were free",
            "answer: 1 moves=1",
            "note: the goal is a wall, so it cannot be reached",
            "answer: -1 moves=none",
            "note: the start is a wall; solved as if it were free",
            "answer: 0 moves=0"
        ]
    );
}

#[test]
fn echo_is_on_request_and_keeps_replies_on_their_own_lines() {
    assert_eq!(
        lines("echo on\rjump\r\n0\r1 1 #\x1b\r0~\recho off\rjump\r")[..7],
        [
            "note: echo is on",
            "jump",
            "0",
            "1 1 #",
            "0",
            "note: waiting for row 1 of 1; Enter ends the line, and Ctrl-D the input",
            ""
        ]
    );
    assert_eq!(lines("echo on\recho off\rjump\r")[1..], ["echo off", "note: echo is off"]);
}

struct Recorder(String);

impl ErrorType for Recorder {
    type Error = Infallible;
}

impl OutputPin for Recorder {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.push('.');
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.push('#');
        Ok(())
    }
}

#[test]
fn the_led_shows_each_state() {
    for (typed, pattern) in [
        ("jump\n0\n1 1\n0\n\x03~", "............."),
        ("jump\n0\n1 1\n~", "#############"),
        ("jump\n0\n1 1\n0\n~", "####....####."),
        ("jump\n0\n2 1\n0 1\n~", "#.......#...."),
        ("what\n~", "#.#.#.#.#.#.#"),
    ] {
        let mut led = Recorder(String::new());
        console::run_with_led(&script(typed), &mut led);
        assert!(led.0.ends_with(pattern), "{typed:?}: {}", led.0);
    }
}
