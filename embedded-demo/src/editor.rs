//! Line editing and echo.
//!
//! The parsers cannot take a byte back, so a line is held here until it ends. Only then is it
//! released to them. A line that outgrows the buffer is released in parts.

use core::mem;
use core::ops::Range;

use embedded_io::ErrorKind;
use gridhop_core::judge::Checksum;

use crate::hardware::Hardware;

/// The longest line in which Backspace is sure to work.
pub const EDITABLE_LEN: usize = 100;
pub const CTRL_D: u8 = 4;
const CTRL_C: u8 = 3;
const BACKSPACE: u8 = 8;
/// What most terminals send for the Backspace key.
const DELETE: u8 = 0x7f;

/// Why no line was released.
#[derive(Clone, Copy)]
pub enum Interruption {
    /// A tick has passed with no input. This is how many have in a row.
    Quiet(u32),
    Cancelled,
    Lost,
    /// Backspace has come to a part of a long line that was already released.
    CannotErase,
    Closed,
}

pub struct Editor<'a> {
    pub hardware: &'a mut dyn Hardware,
    pub echo: bool,
    /// The checksum of all that has come since the last command began.
    pub request: Checksum,
    /// The one more is for a line end.
    bytes: [u8; EDITABLE_LEN + 1],
    /// How many of `bytes` are held for editing. It is 0 while any are released and unread.
    held: usize,
    released: Range<usize>,
    /// Whether the start of the current line has been released.
    is_continued: bool,
    /// Whether echo has left the cursor inside a line.
    echoed: bool,
    after_carriage_return: bool,
    quiet_ticks: u32,
}

impl<'a> Editor<'a> {
    pub fn new(hardware: &'a mut dyn Hardware) -> Self {
        Self {
            hardware,
            echo: false,
            request: Checksum::default(),
            bytes: [0; _],
            held: 0,
            released: 0..0,
            is_continued: false,
            echoed: false,
            after_carriage_return: false,
            quiet_ticks: 0,
        }
    }

    /// What has been typed of a line that has not ended.
    pub fn held(&self) -> &[u8] {
        &self.bytes[..self.held]
    }

    /// Whether the reader has had some of a line, but not its end.
    pub fn is_inside_line(&self) -> bool {
        self.is_continued || !self.released.is_empty()
    }

    /// The released bytes that are unread. If there are none, it waits for a line. That ends in its
    /// CR, LF or Ctrl-D, and the LF of a CRLF is left out.
    #[inline]
    pub fn unread(&mut self) -> Result<&[u8], Interruption> {
        if self.released.is_empty() {
            self.edit_line()?;
        }
        Ok(&self.bytes[self.released.clone()])
    }

    pub fn mark_read(&mut self, len: usize) {
        self.released.start += len;
    }

    /// Moves the cursor to a new line if echo has left it inside one.
    pub fn leave_echoed_line(&mut self) {
        if mem::take(&mut self.echoed) {
            self.hardware.write(b"\r\n");
        }
    }

    fn edit_line(&mut self) -> Result<(), Interruption> {
        loop {
            let byte = self.receive()?;
            match (byte, mem::replace(&mut self.after_carriage_return, byte == b'\r')) {
                (b'\n', true) => continue,
                (CTRL_C, _) => return Err(self.drop_line(Interruption::Cancelled)),
                (BACKSPACE | DELETE, _) => {
                    self.erase()?;
                    continue;
                }
                _ => {}
            }
            let is_line_end = matches!(byte, b'\r' | b'\n' | CTRL_D);
            if self.echo && is_line_end {
                self.echoed |= byte != CTRL_D;
                self.leave_echoed_line();
            } else if self.echo && is_echoed(byte) {
                self.resume_echoed_line();
                self.hardware.write(&[byte]);
            }
            self.bytes[self.held] = byte;
            self.held += 1;
            if is_line_end || self.held == self.bytes.len() {
                (self.released, self.is_continued) = (0..mem::take(&mut self.held), !is_line_end);
                return Ok(());
            }
        }
    }

    /// The next byte that needs a look. With echo off, plain text goes into the line unseen, which
    /// is much faster.
    fn receive(&mut self) -> Result<u8, Interruption> {
        let end = if self.echo { self.held } else { EDITABLE_LEN };
        let room = &mut self.bytes[self.held..end];
        let (len, reading) = self.hardware.read_text(room);
        if len > 0 {
            self.request.update(&room[..len]);
            self.held += len;
            (self.after_carriage_return, self.quiet_ticks) = (false, 0);
        }
        match reading {
            Ok(Some(byte)) => {
                self.request.update(&[byte]);
                self.quiet_ticks = 0;
                Ok(byte)
            }
            Ok(None) => Err(Interruption::Closed),
            Err(ErrorKind::TimedOut) => {
                self.quiet_ticks = self.quiet_ticks.saturating_add(1);
                Err(Interruption::Quiet(self.quiet_ticks))
            }
            Err(_) => Err(self.drop_line(Interruption::Lost)),
        }
    }

    /// Takes back the last character, which may be several bytes of UTF-8.
    fn erase(&mut self) -> Result<(), Interruption> {
        let is_first_byte = |byte: &u8| byte & 0xc0 != 0x80;
        match self.held().iter().rposition(is_first_byte) {
            Some(start) => {
                if self.echo && is_echoed(self.bytes[start]) {
                    self.resume_echoed_line();
                    self.hardware.write(b"\x08 \x08");
                }
                self.held = start;
            }
            None if self.is_continued => return Err(Interruption::CannotErase),
            None => self.held = 0,
        }
        Ok(())
    }

    fn drop_line(&mut self, cause: Interruption) -> Interruption {
        (self.held, self.is_continued) = (0, false);
        cause
    }

    /// Shows the line again if a note has come in the middle of it.
    fn resume_echoed_line(&mut self) {
        if !mem::replace(&mut self.echoed, true) {
            for &byte in self.bytes[..self.held].iter().filter(|&&byte| is_echoed(byte)) {
                self.hardware.write(&[byte]);
            }
        }
    }
}

/// Other control keys are not sent back, since a terminal might obey them.
fn is_echoed(byte: u8) -> bool {
    byte == b'\t' || !byte.is_ascii_control()
}
