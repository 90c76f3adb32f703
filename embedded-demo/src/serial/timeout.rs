//! A port that never blocks, as one whose `read` waits for a byte or a tick.

use embedded_hal::delay::DelayNs;
use embedded_hal_nb::{nb, serial};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

use crate::terminal::TICKS_PER_SECOND;

/// The wait between two looks at an idle port. A byte takes 87 µs at 115200 baud.
const POLL_MICROSECONDS: u32 = 50;
const POLLS_PER_TICK: u32 = 1_000_000 / TICKS_PER_SECOND / POLL_MICROSECONDS;

/// The serial line for [`serve`](crate::serve), timed by a delay.
///
/// Any error in reading `port` counts as lost input.
pub fn with_delay(
    port: impl serial::Read + serial::Write,
    mut delay: impl DelayNs,
) -> impl Read + Write {
    let mut polls = 0;
    with_tick(port, move || {
        delay.delay_us(POLL_MICROSECONDS);
        polls = (polls + 1) % POLLS_PER_TICK;
        polls == 0
    })
}

/// The serial line for [`serve`](crate::serve), timed by a tick.
///
/// `has_ticked` is called whenever `port` has nothing to read, and should return true
/// [`TICKS_PER_SECOND`] times a second. It may sleep until the next interrupt. Any error in reading
/// `port` counts as lost input.
pub fn with_tick(
    port: impl serial::Read + serial::Write,
    has_ticked: impl FnMut() -> bool,
) -> impl Read + Write {
    Timed { port, has_ticked }
}

struct Timed<P, T> {
    port: P,
    has_ticked: T,
}

impl<P, T> ErrorType for Timed<P, T> {
    type Error = ErrorKind;
}

impl<P: serial::Read, T: FnMut() -> bool> Read for Timed<P, T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        *slot = loop {
            match self.port.read() {
                Ok(byte) => break byte,
                Err(nb::Error::Other(_)) => return Err(ErrorKind::InvalidData),
                Err(nb::Error::WouldBlock) if (self.has_ticked)() => {
                    return Err(ErrorKind::TimedOut);
                }
                Err(nb::Error::WouldBlock) => {}
            }
        };
        Ok(1)
    }
}

impl<P: serial::Write, T> Write for Timed<P, T> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let Some(&byte) = bytes.first() else { return Ok(0) };
        nb::block!(self.port.write(byte)).and(Ok(1)).or(Err(ErrorKind::Other))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        nb::block!(self.port.flush()).or(Err(ErrorKind::Other))
    }
}
