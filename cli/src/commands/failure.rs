//! How a run that goes wrong ends.

use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{Group, Level, Renderer};
use clap::error::{ContextKind, ContextValue};

use crate::read::InputError;
use crate::system::TROUBLE;
use crate::system::stdout::OutputError;
use crate::system::wording::printable;

/// Prints clap's error or help and exits, with the user's words in it made safe to show.
pub fn usage(mut error: clap::Error) -> ! {
    let unsafe_words = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(word) if printable(word) != *word => Some((kind, printable(word))),
        _ => None,
    });
    for (kind, word) in unsafe_words.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(word));
        // A tip repeats the word among escape codes of its own.
        error.remove(ContextKind::Suggested);
    }
    error.exit()
}

/// Reports `error`, unless it only says that the reader of our output has had enough.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<OutputError>().is_some_and(OutputError::is_closed_pipe) {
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
