//! The bytes of maps, and the place of each.

use gridhop_core::judge::Position;

use super::fault::{Cause, Fault};
use crate::command::Line;
use crate::light::Status;
use crate::stop::{Failure, Stop};
use crate::terminal::{CTRL_D, Terminal};

/// In UTF-8, the two bytes of a no-break space, which pasting from a web page brings.
pub const NO_BREAK_SPACE: [u8; 2] = [0xc2, 0xa0];

pub struct Source<'t, 'a> {
    pub terminal: &'t mut Terminal<'a>,
    /// Of the last byte, from 1. Only ASCII and no-break spaces take a column.
    pub at: Position,
    after_line_end: bool,
    /// After Ctrl-D, only line ends come.
    pub has_ended: bool,
    /// The first line of the map in hand.
    map_line: Option<u32>,
    /// Whether the user has been told what ends a map.
    is_reminded: bool,
}

impl<'t, 'a> Source<'t, 'a> {
    pub fn new(terminal: &'t mut Terminal<'a>) -> Self {
        let at = Position { line: 0, column: 0 };
        Self {
            terminal,
            at,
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

    /// Each line end is one LF.
    pub fn next(&mut self) -> Result<u8, Stop> {
        let byte = loop {
            match if self.has_ended { Some(CTRL_D) } else { self.terminal.next()? } {
                Some(CTRL_D) => {
                    self.has_ended = true;
                    break b'\n';
                }
                Some(byte) => break byte,
                None if self.map_line.is_some() && !self.is_reminded => {
                    self.is_reminded = true;
                    self.terminal
                        .note(format_args!("waiting for rows; an empty line ends the map"));
                }
                None => {}
            }
        };
        if core::mem::replace(&mut self.after_line_end, byte == b'\n') {
            self.at = Position { line: self.at.line.saturating_add(1), column: 0 };
        }
        if byte.is_ascii() || byte == NO_BREAK_SPACE[1] {
            self.at.column = self.at.column.saturating_add(1);
        }
        Ok(byte)
    }

    /// In the line of the last byte.
    pub fn fault_at(&self, column: u32, cause: Cause) -> Stop {
        Fault { at: Some(Position { column, ..self.at }), cause }.into()
    }

    /// What `stop` comes to, once it is clear whether the line in hand is a command.
    pub fn explained(&mut self, stop: Stop) -> Stop {
        if matches!(stop, Stop::Failed(Failure::BadMap(_))) {
            while matches!(self.terminal.line, Line::Words(_)) {
                match self.terminal.next() {
                    Ok(_) => {}
                    Err(Stop::Closed) => break,
                    Err(other) => return self.explained(other),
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
