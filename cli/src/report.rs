//! Everything that goes to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use annotate_snippets::{Group, Level, Renderer};

use crate::input::InputError;

/// Bad input, bad usage, or trouble with a file, port or program.
const TROUBLE: u8 = 2;

/// Replaces each character that could drive a terminal with one that shows.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "note: {}", printable(&message.to_string()));
}

/// Reports `error`, unless it only says that the reader of our output has had enough.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<OutputError>()
        .is_some_and(|error| error.0.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let message = match error.downcast_ref::<InputError>() {
        Some(error) => error.render(),
        None => {
            let title = Level::ERROR.primary_title(printable(&format!("{error:#}")));
            Renderer::styled().render(&[Group::with_title(title)])
        }
    };
    let _ = writeln!(anstream::stderr(), "{message}");
    ExitCode::from(TROUBLE)
}

/// A failed write to standard output.
#[derive(Debug)]
pub struct OutputError(pub io::Error);

impl Display for OutputError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot write to standard output: {}", self.0)
    }
}

impl std::error::Error for OutputError {}
