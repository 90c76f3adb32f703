//! The bytes to and from a board.

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::{Result, anyhow};
use serialport::{SerialPort, SerialPortBuilder};

/// A serial line. Sending or receiving fails with `TimedOut` if nothing moves for as long as `timeout`.
/// Sending may then fail with `WriteZero` instead, as it does on Windows.
pub trait Wire {
    fn send(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<()>;
    fn receive(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize>;

    /// Leaves the line idle.
    fn rest(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}

pub struct SerialWire(Box<dyn SerialPort>);

impl SerialWire {
    pub fn open(port: &str, baud: u32) -> Result<Self> {
        // Windows leaves DTR off, and until it is on some USB bridges pass nothing on, such as the
        // Raspberry Pi Debug Probe.
        open(&serialport::new(port, baud).dtr_on_open(true)).map(Self).map_err(|error| {
            let cause = match error.kind() {
                serialport::ErrorKind::Io(ErrorKind::NotFound) => "there is no such port",
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "you may not use it; on Linux, join the group that owns it"
                }
                // Windows has one error for both.
                serialport::ErrorKind::NoDevice if cfg!(windows) => "it is missing or busy",
                serialport::ErrorKind::NoDevice => "it is busy; close the program that has it open",
                _ => "it does not work as a serial port at this speed",
            };
            anyhow!("cannot open {port}: {cause} ({error})")
        })
    }
}

/// Opening sets TIOCEXCL, which on a pseudo-terminal outlives a process that a signal ends. So only
/// an `flock` is kept. That still turns away another gridhop, and whatever else asks for the lock.
#[cfg(unix)]
fn open(settings: &SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    let mut port = serialport::TTYPort::open(settings)?;
    port.set_exclusive(false)?;
    Ok(Box::new(port))
}

#[cfg(not(unix))]
fn open(settings: &SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    settings.clone().open()
}

impl Wire for SerialWire {
    fn send(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<()> {
        self.0.set_timeout(timeout)?;
        self.0.write_all(bytes)
    }

    fn receive(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        self.0.set_timeout(timeout)?;
        self.0.read(buffer)
    }
}
