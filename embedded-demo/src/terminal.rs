//! Both directions of the serial line: commands, control keys, echo and the checksum.

use core::{fmt, mem};

use embedded_io::ErrorKind;
use gridhop_core::judge::Checksum;

use crate::command::{Command, InputLine};
use crate::hardware::{Hardware, Reading};
use crate::led::Status;
use crate::stop::{Failure, Stop};

/// How often a second the serial line's `read` should time out while nothing comes.
pub const TICKS_PER_SECOND: u32 = 4;

const TICKS_IN_A_PAUSE: u32 = 2 * TICKS_PER_SECOND;
const CTRL_C: u8 = 3;
pub const CTRL_D: u8 = 4;

pub struct Terminal<'a> {
    hardware: &'a mut dyn Hardware,
    /// The reading that ended the last run of bytes, which `next` has yet to give.
    held: Option<Reading>,
    pub line: InputLine,
    pub echo: bool,
    /// Whether a line such as `path of a horse` is a title in judge text, and not a bad command.
    pub allows_titles: bool,
    /// Whether echo has left the cursor inside a line.
    echoed: bool,
    after_carriage_return: bool,
    quiet_ticks: u32,
    /// The checksum of all that has come since the last command began.
    request: Checksum,
}

impl<'a> Terminal<'a> {
    pub fn new(hardware: &'a mut dyn Hardware) -> Self {
        Self {
            hardware,
            held: None,
            line: InputLine::Blank,
            echo: false,
            allows_titles: false,
            echoed: false,
            after_carriage_return: false,
            quiet_ticks: 0,
            request: Checksum::default(),
        }
    }

    pub fn show(&mut self, status: Status) {
        self.hardware.show(status);
    }

    /// Takes a run of digits and spaces as [`next`](Self::next) would, at a fraction of the cost.
    /// Returns its length, and 0 if `next` must take what comes.
    pub fn numbers(&mut self, buffer: &mut [u8]) -> usize {
        if self.held.is_some()
            || self.echo
            || !matches!(self.line, InputLine::Blank | InputLine::Numbers)
        {
            return 0;
        }
        let (len, after) = self.hardware.read(buffer);
        self.held = Some(after);
        if len > 0 {
            let run = &buffer[..len];
            self.request.update(run);
            (self.after_carriage_return, self.quiet_ticks) = (false, 0);
            if run.iter().any(u8::is_ascii_digit) {
                self.line = InputLine::Numbers;
            }
        }
        len
    }

    /// Like [`numbers`](Self::numbers), but for every byte that is not a control key.
    pub fn printable(&mut self, buffer: &mut [u8]) -> usize {
        if self.held.is_some() || self.echo {
            return 0;
        }
        let (len, after) = self.hardware.read_printable(buffer);
        self.held = Some(after);
        if len > 0 {
            self.request.update(&buffer[..len]);
            (self.after_carriage_return, self.quiet_ticks) = (false, 0);
        }
        for &byte in &buffer[..len] {
            if matches!(self.line, InputLine::Other) {
                break;
            }
            self.line.push(byte);
        }
        len
    }

    /// The next byte, with each line end as one LF, or `None` once in each pause.
    pub fn next(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            let Some(byte) = self.receive()? else { return Ok(None) };
            self.request.update(&[byte]);
            let after_carriage_return =
                mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => continue,
                b'\r' | b'\n' | CTRL_D => return self.end_line(byte).map(Some),
                CTRL_C => {
                    self.line = InputLine::Blank;
                    return Err(Stop::Cancelled);
                }
                _ => self.line.push(byte),
            }
            if self.echo && (byte == b'\t' || !byte.is_ascii_control()) {
                self.hardware.write(&[byte]);
                self.echoed = true;
            }
            return Ok(Some(byte));
        }
    }

    fn receive(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            match self.held.take().unwrap_or_else(|| self.hardware.read(&mut []).1) {
                Ok(None) => return Err(Stop::Closed),
                Ok(byte) => {
                    self.quiet_ticks = 0;
                    return Ok(byte);
                }
                Err(ErrorKind::TimedOut) => {
                    self.quiet_ticks = self.quiet_ticks.saturating_add(1);
                    if self.quiet_ticks == TICKS_IN_A_PAUSE {
                        return Ok(None);
                    }
                }
                Err(_) => {
                    self.line = InputLine::Blank;
                    return Err(Failure::BytesLost.into());
                }
            }
        }
    }

    fn end_line(&mut self, byte: u8) -> Result<u8, Stop> {
        self.echoed |= self.echo && byte != CTRL_D;
        self.leave_echoed_line();
        let outcome = match self.line.command() {
            Some((command, bytes))
                if !(self.allows_titles && matches!(command, Command::Path(_, Err(_)))) =>
            {
                self.request = Checksum::default();
                self.request.update(bytes);
                self.request.update(&[byte]);
                Err(Stop::Command(command))
            }
            _ => Ok(if byte == CTRL_D { CTRL_D } else { b'\n' }),
        };
        self.line = InputLine::Blank;
        outcome
    }

    fn leave_echoed_line(&mut self) {
        if mem::take(&mut self.echoed) {
            self.hardware.write(b"\r\n");
        }
    }

    pub fn note(&mut self, text: fmt::Arguments<'_>) {
        self.reply().line(format_args!("note: {text}"));
    }

    /// Starts a line, or the lines that one checksum covers.
    pub fn reply(&mut self) -> Reply<'_> {
        self.leave_echoed_line();
        Reply { hardware: self.hardware, digest: self.request.clone() }
    }
}

pub struct Reply<'a> {
    hardware: &'a mut dyn Hardware,
    digest: Checksum,
}

impl Reply<'_> {
    /// Writes some of a line.
    pub fn part(&mut self, text: fmt::Arguments<'_>) {
        // `write_str` below never fails.
        let _ = fmt::write(self, text);
    }

    /// Writes a line, or the rest of one.
    pub fn line(&mut self, text: fmt::Arguments<'_>) {
        self.part(format_args!("{text}\r\n"));
    }

    /// Writes the last line, which ends in the checksum.
    pub fn finish(mut self, text: fmt::Arguments<'_>) {
        self.part(format_args!("{text} crc="));
        let crc = self.digest.clone();
        self.line(format_args!("{crc}"));
    }
}

impl fmt::Write for Reply<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.digest.update(text.as_bytes());
        self.hardware.write(text.as_bytes());
        Ok(())
    }
}
