//! Errors that point into an input.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use gridhop_core::judge::Position;

use crate::system::wording::{printable, shortened};

/// How many characters of the offending line are shown on each side of the error, at most.
const CONTEXT: usize = 60;
const WIDTH: usize = 100;

/// What saving or pasting may leave in a text, and the help for an error that shows it.
const STRAYS: [(&str, &str); 3] = [
    ("\u{fffd}", "this text is not UTF-8: save the file as UTF-8"),
    ("\x1b[", "this text has a terminal's colour codes: save it without them"),
    ("```", "a line of backticks is a Markdown code fence: remove it"),
];

/// Bad input at a known place.
#[derive(Debug)]
pub struct InputError {
    pub name: String,
    pub at: Position,
    /// The offending line, if it is still at hand.
    pub line: Option<String>,
    pub cause: String,
    pub help: Option<&'static str>,
}

impl InputError {
    /// The message with its line, in colour.
    pub fn render(&self) -> String {
        let before = (self.at.column as usize).saturating_sub(1);
        let shown = self.line.as_deref().map(|line| excerpt(line, before));
        let group = match &shown {
            None => Group::with_title(Level::ERROR.primary_title(printable(&self.to_string()))),
            Some(shown) => {
                let start = shown.char_indices().nth(before).map_or(shown.len(), |(at, _)| at);
                let caret = AnnotationKind::Primary.span(start..start);
                let snippet = Snippet::source(shown)
                    .path(&self.name)
                    .line_start(self.at.line as usize)
                    .annotation(caret.label(self.odd_character(before)));
                Level::ERROR.primary_title(printable(&self.cause)).element(snippet)
            }
        };
        let text = self.line.as_deref().unwrap_or(&self.cause);
        let stray = STRAYS.iter().find(|(sign, _)| text.contains(sign)).map(|&(_, help)| help);
        let help = self.help.into_iter().chain(stray).map(|help| Level::HELP.message(help));
        Renderer::styled().term_width(WIDTH).render(&[group.elements(help)])
    }

    /// Names a character that may be invisible, or pass for an ASCII one.
    fn odd_character(&self, nth: usize) -> Option<String> {
        let found = self.line.as_ref()?.chars().nth(nth)?;
        let is_plain =
            found.is_ascii() || found.is_alphabetic() || found == char::REPLACEMENT_CHARACTER;
        (!is_plain).then(|| format!("U+{:04X}", u32::from(found)))
    }
}

/// The renderer counts the column itself and cuts by width, which some characters lack. So those
/// far to the left become dots for it to cut.
fn excerpt(line: &str, before: usize) -> String {
    let hidden = if before > WIDTH { before - CONTEXT } else { 0 };
    let near: String = line.chars().skip(hidden).take(WIDTH + 2 * CONTEXT).collect();
    ".".repeat(hidden) + &printable(&shortened(&near, before - hidden + 1 + CONTEXT))
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.name, self.at.line, self.at.column, self.cause)
    }
}

impl std::error::Error for InputError {}
