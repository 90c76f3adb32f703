//! An `embedded-io` port as an `embedded-hal-nb` one.

use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{self, ErrorKind};
use embedded_io::{Read, ReadReady, Write};

/// Gives a port with the traits of `embedded-io` 0.7 those of `embedded-hal-nb`.
#[derive(Debug)]
pub struct Io<P>(pub P);

impl<P> serial::ErrorType for Io<P> {
    type Error = ErrorKind;
}

impl<P: Read + ReadReady> serial::Read for Io<P> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        let mut byte = [0];
        let is_ready = self.0.read_ready().or(Err(ErrorKind::Other))?;
        if is_ready && self.0.read(&mut byte).or(Err(ErrorKind::Other))? > 0 {
            Ok(byte[0])
        } else {
            Err(nb::Error::WouldBlock)
        }
    }
}

impl<P: Write> serial::Write for Io<P> {
    fn write(&mut self, byte: u8) -> nb::Result<(), ErrorKind> {
        Ok(self.0.write_all(&[byte]).or(Err(ErrorKind::Other))?)
    }

    fn flush(&mut self) -> nb::Result<(), ErrorKind> {
        Ok(self.0.flush().or(Err(ErrorKind::Other))?)
    }
}
