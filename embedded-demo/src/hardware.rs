//! A serial line and an LED, behind one type so that the console is compiled once.

use embedded_hal::digital::OutputPin;
use embedded_io::{Error, ErrorKind, Read, Write};

use crate::light::{Light, Status};

/// A byte, or `None` from a line that has closed.
pub type Reading = Result<Option<u8>, ErrorKind>;

pub trait Hardware {
    /// Puts digits and spaces in `numbers` while they fit. Returns their count, and what came next.
    fn read(&mut self, numbers: &mut [u8]) -> (usize, Reading);
    fn write(&mut self, bytes: &[u8]);
    fn show(&mut self, status: Status);
}

impl<S: Read + Write, P: OutputPin> Hardware for (S, Light<P>) {
    fn read(&mut self, numbers: &mut [u8]) -> (usize, Reading) {
        let (serial, light) = self;
        // With the line broken there is nowhere left to complain.
        let _ = serial.flush();
        let mut len = 0;
        loop {
            let mut byte = [0];
            match (serial.read(&mut byte).map_err(|error| error.kind()), byte) {
                (Ok(0), _) => return (len, Ok(None)),
                (Ok(_), [byte @ (b'0'..=b'9' | b' ')]) if len < numbers.len() => {
                    numbers[len] = byte
                }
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

    fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }

    fn show(&mut self, status: Status) {
        self.1.show(status);
    }
}
