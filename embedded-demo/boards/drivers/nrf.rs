//! The UART, timer and pins that the nRF51822 and the nRF52833 have in common.
//!
//! It uses the UART without DMA, which loses nothing between reads and reports each overrun.
#![allow(unsafe_code)]

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, OutputPin};
use gridhop_demo::TICKS_PER_SECOND;

use crate::pac::{CLOCK, Interrupt, TIMER0, UART0, interrupt, uart0};
use crate::runtime::{self, Driver, Lost};
use crate::{Port, UART_INTERRUPT};

/// Writes a whole register, which the register crates cannot check.
macro_rules! set {
    ($register:expr, $bits:expr) => {{
        let (register, bits) = (&$register, $bits);
        #[allow(unsafe_code)]
        // SAFETY: each use writes a task, an event, a count or pins. None can touch memory.
        register.write(|w| unsafe { w.bits(bits) });
    }};
}
pub(crate) use set;

/// Starts the crystal, the UART and the ticks. The UART's pins must have been selected.
pub fn start(clock: &CLOCK, uart: UART0, timer: TIMER0) {
    // The internal oscillator is too coarse for the baud rate.
    set!(clock.tasks_hfclkstart, 1);
    while clock.events_hfclkstarted.read().bits() == 0 {}

    // QEMU ignores whatever is written before ENABLE.
    uart.enable.write(|w| w.enable().enabled());
    uart.baudrate.write(|w| w.baudrate().baud115200());
    uart.intenset.write(|w| w.rxdrdy().set().error().set());
    set!(uart.tasks_starttx, 1);
    set!(uart.tasks_startrx, 1);

    // QEMU holds input back until a timer has been started.
    // 16 MHz / 2⁴ counts microseconds. It is the chip's default, but not QEMU's.
    set!(timer.prescaler, 4);
    timer.bitmode.write(|w| w.bitmode()._32bit());
    set!(timer.cc[0], 1_000_000 / TICKS_PER_SECOND);
    timer.shorts.write(|w| w.compare0_clear().enabled());
    timer.intenset.write(|w| w.compare0().set());
    set!(timer.tasks_start, 1);
    runtime::unmask(Interrupt::TIMER0);
}

#[interrupt]
fn TIMER0() {
    // SAFETY: `start` took the timer, so only this handler uses it.
    let timer = unsafe { &*TIMER0::ptr() };
    set!(timer.events_compare[0], 0);
    // Reading back lets the write land before the handler returns.
    timer.events_compare[0].read();
    runtime::on_tick();
}

pub struct Uart;

impl Uart {
    fn registers() -> &'static uart0::RegisterBlock {
        // SAFETY: `start` took the UART, and sending and receiving share no register.
        unsafe { &*UART0::ptr() }
    }

    fn take_byte() -> Option<u8> {
        let uart = Self::registers();
        (uart.events_rxdrdy.read().bits() != 0).then(|| {
            // Reading RXD raises the event for the next byte, so it is cleared first.
            set!(uart.events_rxdrdy, 0);
            uart.rxd.read().rxd().bits()
        })
    }
}

impl Driver for Uart {
    type Interrupt = Interrupt;
    const INTERRUPT: Interrupt = UART_INTERRUPT;

    fn receive() -> Option<Result<u8, Lost>> {
        let (uart, byte) = (Self::registers(), Self::take_byte());
        if uart.events_error.read().bits() == 0 {
            return byte.map(Ok);
        }
        set!(uart.events_error, 0);
        set!(uart.errorsrc, uart.errorsrc.read().bits());
        // The damage may lie behind any of the six bytes in the FIFO.
        while Self::take_byte().is_some() {}
        Some(Err(Lost))
    }

    fn send(byte: u8) {
        let uart = Self::registers();
        set!(uart.events_txdrdy, 0);
        set!(uart.txd, byte.into());
        while uart.events_txdrdy.read().bits() == 0 {}
    }
}

/// Makes a pin of port 0 an output.
pub fn drive(port: &Port, pin: u32, high: bool) {
    if high {
        set!(port.outset, 1 << pin);
    } else {
        set!(port.outclr, 1 << pin);
    }
    port.pin_cnf[pin as usize].write(|w| w.dir().output());
}

/// One LED of the micro:bit's matrix.
pub struct Led {
    port: Port,
    row: u32,
}

impl Led {
    pub fn new(port: Port, row: u32, column: u32) -> Self {
        drive(&port, column, false);
        Self { port, row }
    }
}

impl ErrorType for Led {
    type Error = Infallible;
}

impl OutputPin for Led {
    fn set_low(&mut self) -> Result<(), Infallible> {
        drive(&self.port, self.row, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        drive(&self.port, self.row, true);
        Ok(())
    }
}
