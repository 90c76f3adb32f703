//! The commands, and how one is recognised anywhere in the input, even in the middle of a map.

pub mod path_options;

use gridhop_core::judge::Problem;
use heapless::Vec;

use self::path_options::{OptionError, PathOptions};

/// Room for the longest command and its sequence number.
const MAX_LEN: usize = 100;

#[derive(Clone, Copy)]
pub enum Command {
    Solve(Task),
    /// A `path` with no style is `info path`, which only asks for the capacity.
    Path(Option<Style>, Result<PathOptions, OptionError>),
    Info,
    Help,
    Echo(bool),
}

/// How a route is given.
#[derive(Clone, Copy)]
pub enum Style {
    Drawn,
    Listed,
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

/// The commands that further words may follow.
const PATH_COMMANDS: [(&str, Option<Style>); 3] =
    [("path", Some(Style::Drawn)), ("route path", Some(Style::Listed)), ("info path", None)];

/// What the line being received has held so far.
#[derive(Default)]
pub enum InputLine {
    #[default]
    Blank,
    /// Only numbers so far. A command may still follow, because that is where it lands when it is
    /// typed after a file with no final line end.
    Numbers,
    /// The bytes from the first letter on.
    Words(Vec<u8, MAX_LEN, u8>),
    Other,
}

impl InputLine {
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

    /// The command on this finished line, if there is one, and its bytes for the checksum.
    pub fn command(&self) -> Option<(Command, &[u8])> {
        let Self::Words(line) = self else { return None };
        Some((named(without_sequence_number(line.trim_ascii_end()))?, line))
    }
}

#[inline(never)]
fn named(line: &[u8]) -> Option<Command> {
    // The words that follow `known`, if the line begins so.
    let after = |known: &str| {
        let mut typed = words(line);
        let same = |word| typed.next().is_some_and(|typed| typed.eq_ignore_ascii_case(word));
        words(known.as_bytes()).all(same).then_some(typed)
    };
    // Every row of a map may be tested here as it arrives, so a cheap test goes first.
    let may_be = |known: &str| known.bytes().next() == line.first().map(u8::to_ascii_lowercase);
    let is_all = |known| may_be(known) && after(known).is_some_and(|mut it| it.next().is_none());
    let plain = COMMANDS.iter().find(|(known, _)| is_all(known)).map(|&(_, command)| command);
    plain.or_else(|| {
        let mut known = PATH_COMMANDS.iter().filter(|(known, _)| may_be(known));
        known.find_map(|&(known, style)| {
            Some(Command::Path(style, PathOptions::parse(after(known)?)))
        })
    })
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A sequence number exists only to change the checksum, so its value is never read.
fn without_sequence_number(line: &[u8]) -> &[u8] {
    let mut rest = line;
    while let [before @ .., b'0'..=b'9'] = rest {
        rest = before;
    }
    rest.strip_suffix(b"#").unwrap_or(line)
}
