//! The input of `path`, byte by byte, with the line and column of each for error messages.

use core::ops::Range;

use gridhop_core::judge::Position;

use crate::command::InputLine;
use crate::editor::CTRL_D;
use crate::led::Status;
use crate::map_error::{Cause, MapError};
use crate::stop::{Failure, Stop};
use crate::terminal::Terminal;

/// In UTF-8, the two bytes of a no-break space, which pasting from a web page brings.
const NO_BREAK_SPACE: [u8; 2] = [0xc2, 0xa0];

const RUN_LEN: usize = 32;

pub struct MapInput<'t, 'a> {
    pub terminal: &'t mut Terminal<'a>,
    /// The place of the last byte, from 1. Only ASCII and no-break spaces take a column.
    pub at: Position,
    /// Bytes are fetched a run at a time, for speed. `unread` is the part that is still to be
    /// given.
    run: [u8; RUN_LEN],
    unread: Range<u8>,
    after_line_end: bool,
    /// Whether Ctrl-D has come. From then on `next` gives only line ends.
    pub has_ended: bool,
    /// The first line of the map that is being read.
    map_line: Option<u32>,
    /// Whether the user has been told what ends a map.
    is_reminded: bool,
}

impl<'t, 'a> MapInput<'t, 'a> {
    pub fn new(terminal: &'t mut Terminal<'a>) -> Self {
        let at = Position { line: 0, column: 0 };
        Self {
            terminal,
            at,
            run: [0; RUN_LEN],
            unread: 0..0,
            after_line_end: true,
            has_ended: false,
            map_line: None,
            is_reminded: false,
        }
    }

    pub fn begin_map(&mut self) {
        self.map_line = Some(self.at.line);
        self.terminal.show(Status::Busy);
    }

    pub fn end_map(&mut self) {
        self.map_line = None;
    }

    /// The next byte. Every kind of line end comes as one LF.
    #[inline(always)]
    pub fn next(&mut self) -> Result<u8, Stop> {
        if self.unread.is_empty() {
            self.refill()?;
        }
        let byte = self.run[usize::from(self.unread.start) % RUN_LEN];
        self.unread.start += 1;
        if core::mem::replace(&mut self.after_line_end, byte == b'\n') {
            self.at = Position { line: self.at.line.saturating_add(1), column: 0 };
        }
        if byte.is_ascii() || byte == NO_BREAK_SPACE[1] {
            self.at.column = self.at.column.saturating_add(1);
        }
        Ok(byte)
    }

    #[inline(never)]
    fn refill(&mut self) -> Result<(), Stop> {
        let len = if self.has_ended { 0 } else { self.terminal.printable(&mut self.run) };
        if len == 0 {
            self.run[0] = self.next_alone()?;
        }
        self.unread = 0..len.max(1) as u8;
        Ok(())
    }

    fn next_alone(&mut self) -> Result<u8, Stop> {
        while !self.has_ended {
            match self.terminal.next()? {
                Some(CTRL_D) => self.has_ended = true,
                Some(byte) => return Ok(byte),
                None if self.map_line.is_some() && !self.is_reminded => {
                    self.is_reminded = true;
                    self.terminal
                        .note(format_args!("waiting for rows; an empty line ends the map"));
                }
                None => {}
            }
        }
        Ok(b'\n')
    }

    /// An error at `column` in the current line.
    pub fn error_at(&self, column: u32, cause: Cause) -> Stop {
        MapError { at: Some(Position { column, ..self.at }), cause }.into()
    }

    /// The real reason to stop. A command that is typed in place of a row looks like a bad map at
    /// first, so the rest of such a line is read before the error is believed.
    pub fn resolve(&mut self, stop: Stop) -> Stop {
        if matches!(stop, Stop::Failed(Failure::BadMap(_))) {
            while matches!(self.terminal.line, InputLine::Words(_)) {
                match self.terminal.next() {
                    Ok(_) => {}
                    Err(Stop::Closed) => break,
                    Err(other) => return self.resolve(other),
                }
            }
        } else if matches!(stop, Stop::Command(_) | Stop::Cancelled)
            && self.map_line.is_some_and(|line| line < self.at.line || self.after_line_end)
        {
            self.terminal.note(format_args!("dropped a map that no empty line had ended"));
        }
        stop
    }
}
