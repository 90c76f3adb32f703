//! Spotting commands in the input, wherever they come.

use gridhop_core::judge::Problem;
use heapless::Vec;

/// Room for the longest command and its sequence number.
const MAX_LEN: usize = 32;

#[derive(Clone, Copy)]
pub enum Command {
    Solve(Task),
    Info,
    Help,
    Echo(bool),
}

/// What to do with each case of a text.
#[derive(Clone, Copy)]
pub struct Task {
    pub problem: Problem,
    pub with_route: bool,
}

impl Task {
    pub const ALL: [Self; 4] = [
        Self { problem: Problem::Jump, with_route: false },
        Self { problem: Problem::Climb, with_route: false },
        Self { problem: Problem::Jump, with_route: true },
        Self { problem: Problem::Climb, with_route: true },
    ];
}

const COMMANDS: [(&str, Command); 8] = [
    ("jump", Command::Solve(Task::ALL[0])),
    ("climb", Command::Solve(Task::ALL[1])),
    ("route jump", Command::Solve(Task::ALL[2])),
    ("route climb", Command::Solve(Task::ALL[3])),
    ("info", Command::Info),
    ("help", Command::Help),
    ("echo on", Command::Echo(true)),
    ("echo off", Command::Echo(false)),
];

/// What the line being received has held so far.
#[derive(Default)]
pub enum Line {
    #[default]
    Blank,
    /// A command may still follow: it lands here when it is typed after a file with no last line end.
    Numbers,
    /// The bytes from the first letter on.
    Words(Vec<u8, MAX_LEN, u8>),
    Other,
}

impl Line {
    pub fn push(&mut self, byte: u8) {
        match (&mut *self, byte) {
            (Self::Words(words), _) => {
                if words.push(byte).is_err() {
                    *self = Self::Other;
                }
            }
            (Self::Other, _) | (_, b' ' | b'\t') => {}
            (_, b'0'..=b'9' | b',' | b';' | b'-') => *self = Self::Numbers,
            (_, b'a'..=b'z' | b'A'..=b'Z') => *self = Self::Words(Vec::from_array([byte])),
            _ => *self = Self::Other,
        }
    }

    /// The command that a whole line is, with its bytes.
    pub fn command(&self) -> Option<(Command, &[u8])> {
        let Self::Words(line) = self else { return None };
        let name = without_sequence_number(line.trim_ascii_end());
        let is_named = |known: &str| {
            let mut typed = words(name);
            let same = |word| typed.next().is_some_and(|typed| typed.eq_ignore_ascii_case(word));
            words(known.as_bytes()).all(same) && typed.next().is_none()
        };
        COMMANDS.iter().find(|(known, _)| is_named(known)).map(|&(_, command)| (command, &**line))
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The number only has to be in the checksum, so its value is never read.
fn without_sequence_number(line: &[u8]) -> &[u8] {
    let mut rest = line;
    while let [before @ .., b'0'..=b'9'] = rest {
        rest = before;
    }
    rest.strip_suffix(b"#").unwrap_or(line)
}
