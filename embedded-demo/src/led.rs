//! The status LED.

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, OutputPin};

/// Each value is a blink pattern: a bit for each of eight ticks.
#[derive(Clone, Copy)]
pub enum Status {
    Ready = 0,
    Busy = 0b1111_1111,
    Reached = 0b0000_1111,
    Unreachable = 0b0000_0001,
    Error = 0b0101_0101,
}

pub struct StatusLed<P> {
    pin: P,
    pattern: u8,
}

impl<P: OutputPin> StatusLed<P> {
    pub fn new(pin: P) -> Self {
        Self { pin, pattern: Status::Ready as u8 }
    }

    pub fn show(&mut self, status: Status) {
        self.pattern = status as u8;
        self.tick();
    }

    pub fn tick(&mut self) {
        // A broken LED is no reason to stop answering.
        let _ = self.pin.set_state((self.pattern & 1 == 1).into());
        self.pattern = self.pattern.rotate_right(1);
    }
}

/// The LED of a board that has none.
#[derive(Debug)]
pub struct NoLed;

impl ErrorType for NoLed {
    type Error = Infallible;
}

impl OutputPin for NoLed {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// An LED that is lit when its pin is low.
#[derive(Debug)]
pub struct ActiveLow<P>(pub P);

impl<P: ErrorType> ErrorType for ActiveLow<P> {
    type Error = P::Error;
}

impl<P: OutputPin> OutputPin for ActiveLow<P> {
    fn set_low(&mut self) -> Result<(), P::Error> {
        self.0.set_high()
    }

    fn set_high(&mut self) -> Result<(), P::Error> {
        self.0.set_low()
    }
}
