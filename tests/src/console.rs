//! The firmware's console, run on the host.

use embedded_hal::digital::OutputPin;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use gridhop_core::Queue;
use gridhop_demo::{Board, Capacities, NoLed, Stack, TICKS_PER_SECOND};

/// In a script, three seconds in which nothing comes. No UTF-8 text has this byte.
pub const PAUSE: u8 = 0xff;
/// In a script, an overrun. No UTF-8 text has this byte.
pub const LOSS: u8 = 0xfe;

/// A chip's RAM is not blank either.
const DIRT: u8 = 0xa5;

/// Serves `serial` as a board with the micro:bit v1's capacities, until it reads 0 bytes.
pub fn serve(serial: impl Read + Write, led: impl OutputPin) {
    let board = Board { name: "host", capacities: Capacities::SMALL, stack: Stack::default };
    let storage = &mut [DIRT; Capacities::SMALL.storage_len()];
    gridhop_demo::serve(&board, serial, led, storage, &mut Queue::<50>::new());
}

/// All that the console writes when it is sent `script`, which may hold [`PAUSE`] and [`LOSS`].
pub fn run(script: &[u8]) -> Vec<u8> {
    run_with_led(script, NoLed)
}

/// [`run`], with an LED.
pub fn run_with_led(script: &[u8], led: impl OutputPin) -> Vec<u8> {
    let mut serial = Scripted { script, ticks: 0, output: Vec::new() };
    serve(&mut serial, led);
    serial.output
}

struct Scripted<'a> {
    script: &'a [u8],
    /// What is left of a pause.
    ticks: u32,
    output: Vec<u8>,
}

impl ErrorType for Scripted<'_> {
    type Error = ErrorKind;
}

impl Read for Scripted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        while self.ticks == 0 {
            match self.script.split_off_first() {
                None => return Ok(0),
                Some(&LOSS) => return Err(ErrorKind::InvalidData),
                Some(&PAUSE) => self.ticks = 3 * TICKS_PER_SECOND,
                Some(&byte) => {
                    buffer[0] = byte;
                    return Ok(1);
                }
            }
        }
        self.ticks -= 1;
        Err(ErrorKind::TimedOut)
    }
}

impl Write for Scripted<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.output.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
