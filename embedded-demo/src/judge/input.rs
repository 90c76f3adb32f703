//! The judge's text, from the serial line to the parser.

use core::ops::Range;

use gridhop_core::judge::{Event, Expected, Header, Parser};

use crate::command::InputLine;
use crate::editor::CTRL_D;
use crate::stop::Stop;
use crate::terminal::Terminal;

/// The longest run of digits and spaces that the parser gets at once.
const RUN_LEN: usize = 32;

pub struct JudgeInput<'t, 'a> {
    pub terminal: &'t mut Terminal<'a>,
    /// Borrowed, because moving it in would leave a second copy on the stack.
    parser: &'t mut Parser,
    buffer: [u8; RUN_LEN],
    /// The part of `buffer` that the parser has yet to take.
    unparsed: Range<usize>,
    ended: bool,
    /// How many of the lines that the parser skipped have been reported.
    skipped_lines: u32,
    /// Only the first of a run of skipped lines gets a note, or the notes would fall behind a
    /// paste.
    noted_skip: bool,
}

impl<'t, 'a> JudgeInput<'t, 'a> {
    pub fn new(terminal: &'t mut Terminal<'a>, parser: &'t mut Parser) -> Self {
        Self {
            terminal,
            parser,
            buffer: [0; RUN_LEN],
            unparsed: 0..0,
            ended: false,
            skipped_lines: 0,
            noted_skip: false,
        }
    }

    pub fn next_header(&mut self) -> Result<Header, Stop> {
        loop {
            if let Event::CaseStart(header) = self.next_event()? {
                // A sample answer that was pasted along can be taken for a missing K. Only the user
                // can tell, so the note says what was read.
                if self.parser.skipped_lines() > 0 {
                    let Header { line, query, size, .. } = header;
                    self.terminal.note(format_args!(
                        "a case began at line {line}: budget {}, {size}",
                        query.budget
                    ));
                }
                (self.skipped_lines, self.noted_skip) = (self.parser.skipped_lines(), false);
                return Ok(header);
            }
        }
    }

    pub fn next_event(&mut self) -> Result<Event, Stop> {
        while !self.ended {
            // The parser can hold a further event only after a line end, so other calls with no
            // input are skipped, which saves time on a slow microcontroller.
            if !self.unparsed.is_empty() || matches!(self.terminal.line, InputLine::Blank) {
                let mut bytes = &self.buffer[self.unparsed.clone()];
                let pushed = self.parser.push(&mut bytes);
                self.unparsed.start = self.unparsed.end - bytes.len();
                match pushed {
                    Ok(Some(event)) => return Ok(event),
                    // This line may turn out to be a command. If it does not, the parser repeats
                    // the error.
                    Err(error) if !matches!(self.terminal.line, InputLine::Words(_)) => {
                        return Err(error.into());
                    }
                    _ => self.note_skipped_lines(),
                }
            }
            self.unparsed = 0..self.terminal.numbers(&mut self.buffer);
            if !self.unparsed.is_empty() {
                continue;
            }
            match self.terminal.next() {
                Ok(Some(CTRL_D)) => self.ended = true,
                Ok(Some(byte)) => (self.buffer[0], self.unparsed) = (byte, 0..1),
                Ok(None) => self.note_waiting(),
                Err(stop) => {
                    self.note_unfinished(&stop);
                    return Err(stop);
                }
            }
        }
        self.parser.finish()?.ok_or(Stop::TextEnded)
    }

    fn note_skipped_lines(&mut self) {
        if self.parser.skipped_lines() > self.skipped_lines && !self.noted_skip {
            self.terminal
                .note(format_args!("skipping what is neither a case nor a command; try `help`"));
            self.noted_skip = true;
        }
    }

    fn note_waiting(&mut self) {
        (self.skipped_lines, self.noted_skip) = (self.parser.skipped_lines(), false);
        let advice = "; Enter ends the line, and Ctrl-D the input";
        let typed = self.terminal.editor.held().trim_ascii_start().first();
        let is_inside_line = typed.is_some() || self.terminal.editor.is_inside_line();
        let is_inside_numbers = matches!(self.terminal.line, InputLine::Numbers)
            || typed.is_some_and(u8::is_ascii_digit);
        match self.parser.expected() {
            Some(next) if is_inside_line => {
                self.terminal.note(format_args!("waiting for {next}{advice}"));
            }
            Some(next) => self.terminal.note(format_args!("waiting for {next}")),
            None if is_inside_numbers => {
                self.terminal.note(format_args!("waiting for more{advice}"))
            }
            None => {}
        }
    }

    fn note_unfinished(&mut self, stop: &Stop) {
        match (stop, self.parser.expected()) {
            (_, Some(Expected::FirstCase(_))) => {}
            (Stop::Command(_) | Stop::Cancelled, Some(next)) => {
                self.terminal.note(format_args!("dropped a text that stops short of {next}"));
            }
            _ => {}
        }
    }
}
