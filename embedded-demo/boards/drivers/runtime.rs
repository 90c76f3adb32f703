//! What the boards with a UART of our own share: receiving by interrupt, sleeping and restarting.
//!
//! A board's file has `CAPACITIES`, a `start` that sets up the microcontroller and returns the LED,
//! and a `Uart` that is a [`Driver`]. Its interrupts call [`on_receive`] and [`on_tick`].
#![allow(unsafe_code)]

#[path = "entry.rs"]
mod entry;

use core::arch::asm;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m::interrupt::{self, InterruptNumber};
use cortex_m::peripheral::{NVIC, SCB};
use embedded_hal::digital::OutputPin;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
pub use gridhop_demo::serial::Lost;
use gridhop_demo::serial::ReceiveBuffer;

use crate::{CAPACITIES, Uart, start};

/// A UART that has been set to 115200 8N1, and to interrupt when it receives.
pub trait Driver {
    type Interrupt: InterruptNumber;
    const INTERRUPT: Self::Interrupt;

    /// Takes the next byte if there is one. No byte from before a loss may follow its report.
    fn receive() -> Option<Result<u8, Lost>>;

    /// Returns when the UART can take another byte.
    fn send(byte: u8);
}

static RECEIVED: ReceiveBuffer = ReceiveBuffer::new();
static TICKED: AtomicBool = AtomicBool::new(false);

/// The RAM of the statics above and of the register crate, with their padding.
const DRIVER_RAM: usize = size_of::<ReceiveBuffer>() + 32;

fn open() -> (impl Read + Write, impl OutputPin) {
    let led = start();
    unmask(Uart::INTERRUPT);
    (Serial, led)
}

pub fn on_receive() {
    if !RECEIVED.try_push(Uart::receive) {
        // The byte stays in the UART, which reports an overrun if more come.
        NVIC::mask(Uart::INTERRUPT);
    }
}

pub fn on_tick() {
    TICKED.store(true, Ordering::Relaxed);
}

pub fn unmask(interrupt: impl InterruptNumber) {
    // SAFETY: no critical section here relies on a mask; they all disable interrupts.
    unsafe { NVIC::unmask(interrupt) }
}

struct Serial;

impl ErrorType for Serial {
    type Error = ErrorKind;
}

impl Read for Serial {
    #[inline(always)] // A call for each byte is a tenth of all that the byte costs.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        let received = RECEIVED.pop().or_else(wait).ok_or(ErrorKind::TimedOut)?;
        unmask(Uart::INTERRUPT);
        *slot = received.or(Err(ErrorKind::InvalidData))?;
        Ok(1)
    }
}

/// Sleeps until something is received, or until a tick.
#[cold]
#[inline(never)]
fn wait() -> Option<Result<u8, Lost>> {
    loop {
        let outcome = interrupt::free(|_| {
            if let received @ Some(_) = RECEIVED.pop() {
                return ControlFlow::Break(received);
            }
            if TICKED.load(Ordering::Relaxed) {
                TICKED.store(false, Ordering::Relaxed);
                return ControlFlow::Break(None);
            }
            // A pending interrupt ends the sleep even while disabled, so none slips by.
            sleep();
            ControlFlow::Continue(())
        });
        if let ControlFlow::Break(received) = outcome {
            return received;
        }
    }
}

/// With DBG_SLEEP set, an STM32F4 may miss the instructions after `wfi`. ST's errata sheet for it
/// (ES0182) prescribes the three `nop`s.
fn sleep() {
    // SAFETY: these touch no register and no memory.
    unsafe { asm!("wfi", "nop", "nop", "nop", options(nomem, nostack, preserves_flags)) }
}

impl Write for Serial {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        bytes.iter().copied().for_each(Uart::send);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

#[inline(never)]
fn restart(cause: &str) -> ! {
    interrupt::disable();
    // A reset would cut off the last bytes, so more line ends follow than are needed.
    for part in ["\r\nerror: ", cause, "; restarting\r\n\r\n"] {
        part.bytes().for_each(Uart::send);
    }
    SCB::sys_reset()
}
