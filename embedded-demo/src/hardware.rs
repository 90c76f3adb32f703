//! A serial line and an LED, behind one type so that the console is compiled once.

use embedded_hal::digital::OutputPin;
use embedded_io::{Error, ErrorKind, Read, Write};

use crate::led::{Status, StatusLed};

/// A byte, or `None` from a line that has closed.
pub type Reading = Result<Option<u8>, ErrorKind>;

pub trait Hardware {
    /// Fills `numbers` for as long as digits and spaces come. Returns their count, and the reading
    /// that ended the run.
    fn read(&mut self, numbers: &mut [u8]) -> (usize, Reading);
    /// Like [`read`](Self::read), but for every byte that is not a control key.
    fn read_printable(&mut self, text: &mut [u8]) -> (usize, Reading);
    fn write(&mut self, bytes: &[u8]);
    fn show(&mut self, status: Status);
}

impl<S: Read + Write, P: OutputPin> Hardware for (S, StatusLed<P>) {
    fn read(&mut self, numbers: &mut [u8]) -> (usize, Reading) {
        read_run(self, numbers, |byte| matches!(byte, b'0'..=b'9' | b' '))
    }

    fn read_printable(&mut self, text: &mut [u8]) -> (usize, Reading) {
        read_run(self, text, |byte| byte >= b' ')
    }

    fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }

    fn show(&mut self, status: Status) {
        self.1.show(status);
    }
}

#[inline(always)]
fn read_run(
    (serial, light): &mut (impl Read + Write, StatusLed<impl OutputPin>),
    run: &mut [u8],
    belongs: impl Fn(u8) -> bool,
) -> (usize, Reading) {
    // A failed write cannot be reported, since the report would take the same line.
    let _ = serial.flush();
    let mut len = 0;
    loop {
        let mut byte = [0];
        match (serial.read(&mut byte).map_err(|error| error.kind()), byte) {
            (Ok(0), _) => return (len, Ok(None)),
            (Ok(_), [byte]) if belongs(byte) && len < run.len() => run[len] = byte,
            (Ok(_), [byte]) => return (len, Ok(Some(byte))),
            (Err(kind), _) => {
                if kind == ErrorKind::TimedOut {
                    light.tick();
                }
                return (len, Err(kind));
            }
        }
        len += 1;
    }
}
