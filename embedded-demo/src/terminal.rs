//! Both directions of the serial line: edited input, the commands in it, and checksummed replies.

use core::fmt;

use gridhop_core::judge::Checksum;

use crate::command::{Command, InputLine};
use crate::editor::{CTRL_D, Editor, Interruption};
use crate::hardware::Hardware;
use crate::led::Status;
use crate::stop::{Failure, Stop};

/// How often a second the serial line's `read` should time out while nothing comes.
pub const TICKS_PER_SECOND: u32 = 4;

const TICKS_IN_A_PAUSE: u32 = 2 * TICKS_PER_SECOND;

pub struct Terminal<'a> {
    pub editor: Editor<'a>,
    /// What came in place of a run of bytes, which `next` has yet to act on.
    interruption: Option<Interruption>,
    pub line: InputLine,
    /// Whether a line such as `path of a horse` is a title in judge text, and not a bad command.
    pub allows_titles: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(hardware: &'a mut dyn Hardware) -> Self {
        let editor = Editor::new(hardware);
        Self { editor, interruption: None, line: InputLine::Blank, allows_titles: false }
    }

    pub fn show(&mut self, status: Status) {
        self.editor.hardware.show(status);
    }

    /// Takes a run of digits and spaces as [`next`](Self::next) would, at a fraction of the cost.
    /// Returns its length, and 0 if `next` must take what comes.
    pub fn numbers(&mut self, buffer: &mut [u8]) -> usize {
        if !matches!(self.line, InputLine::Blank | InputLine::Numbers) {
            return 0;
        }
        let len = self.take_run(buffer, |byte| matches!(byte, b'0'..=b'9' | b' '));
        if buffer[..len].iter().any(u8::is_ascii_digit) {
            self.line = InputLine::Numbers;
        }
        len
    }

    /// Like [`numbers`](Self::numbers), but for every byte that is not a control key.
    pub fn printable(&mut self, buffer: &mut [u8]) -> usize {
        let len = self.take_run(buffer, |byte| byte >= b' ');
        for &byte in &buffer[..len] {
            if matches!(self.line, InputLine::Other) {
                break;
            }
            self.line.push(byte);
        }
        len
    }

    fn take_run(&mut self, buffer: &mut [u8], belongs: impl Fn(u8) -> bool) -> usize {
        if self.interruption.is_some() {
            return 0;
        }
        let unread = self.editor.unread().unwrap_or_else(|interruption| {
            self.interruption = Some(interruption);
            &[]
        });
        let mut len = 0;
        while len < unread.len() && len < buffer.len() && belongs(unread[len]) {
            buffer[len] = unread[len];
            len += 1;
        }
        self.editor.mark_read(len);
        len
    }

    /// The next byte, with each line end as one LF, or `None` once in each pause of two seconds.
    pub fn next(&mut self) -> Result<Option<u8>, Stop> {
        self.next_within(TICKS_IN_A_PAUSE)
    }

    /// Like [`next`](Self::next), with a pause of so many `ticks`.
    pub fn next_within(&mut self, ticks: u32) -> Result<Option<u8>, Stop> {
        let byte = loop {
            let stop = match self.interruption.take().map_or_else(|| self.editor.unread(), Err) {
                Ok(unread) => break unread[0],
                Err(Interruption::Quiet(quiet)) if quiet == ticks => return Ok(None),
                Err(Interruption::Quiet(_)) => continue,
                Err(Interruption::Cancelled) => Stop::Cancelled,
                Err(Interruption::Lost) => Failure::BytesLost.into(),
                Err(Interruption::CannotErase) => Failure::CannotErase.into(),
                Err(Interruption::Closed) => Stop::Closed,
            };
            self.line = InputLine::Blank;
            return Err(stop);
        };
        self.editor.mark_read(1);
        if matches!(byte, b'\r' | b'\n' | CTRL_D) {
            return self.end_line(byte).map(Some);
        }
        self.line.push(byte);
        Ok(Some(byte))
    }

    fn end_line(&mut self, byte: u8) -> Result<u8, Stop> {
        let outcome = match self.line.command() {
            Some((command, bytes))
                if !(self.allows_titles && matches!(command, Command::Path(_, Err(_)))) =>
            {
                let request = &mut self.editor.request;
                *request = Checksum::default();
                request.update(bytes);
                request.update(&[byte]);
                Err(Stop::Command(command))
            }
            _ => Ok(if byte == CTRL_D { CTRL_D } else { b'\n' }),
        };
        self.line = InputLine::Blank;
        outcome
    }

    pub fn note(&mut self, text: fmt::Arguments<'_>) {
        self.reply().line(format_args!("note: {text}"));
    }

    /// Starts a line, or the lines that one checksum covers.
    pub fn reply(&mut self) -> Reply<'_> {
        self.editor.leave_echoed_line();
        Reply { hardware: self.editor.hardware, digest: self.editor.request.clone() }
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
