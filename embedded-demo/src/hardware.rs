//! A serial line and an LED, behind one type so that the console is compiled once.

use embedded_hal::digital::OutputPin;
use embedded_io::{Error, ErrorKind, Read, Write};

use crate::led::{Status, StatusLed};

/// A byte, or `None` from a line that has closed.
pub type Reading = Result<Option<u8>, ErrorKind>;

pub trait Hardware {
    /// Fills `text` until it is full or a control key comes. Returns how many bytes it has put there,
    /// and the reading that ended the run.
    fn read_text(&mut self, text: &mut [u8]) -> (usize, Reading);
    fn write(&mut self, bytes: &[u8]);
    fn show(&mut self, status: Status);
}

impl<S: Read + Write, P: OutputPin> Hardware for (S, StatusLed<P>) {
    fn read_text(&mut self, text: &mut [u8]) -> (usize, Reading) {
        let (serial, led) = self;
        // A failed write cannot be reported, since the report would take the same line.
        let _ = serial.flush();
        let mut len = 0;
        loop {
            let mut byte = [0];
            match (serial.read(&mut byte).map_err(|error| error.kind()), byte) {
                (Ok(0), _) => return (len, Ok(None)),
                (Ok(_), [byte]) if !byte.is_ascii_control() && len < text.len() => text[len] = byte,
                (Ok(_), [byte]) => return (len, Ok(Some(byte))),
                (Err(kind), _) => {
                    if kind == ErrorKind::TimedOut {
                        led.tick();
                    }
                    return (len, Err(kind));
                }
            }
            len += 1;
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }

    fn show(&mut self, status: Status) {
        self.1.show(status);
    }
}
