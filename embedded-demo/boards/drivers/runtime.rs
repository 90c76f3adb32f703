//! What all Cortex-M boards share: the entry point, memory, the receive ring, panics and faults.
//!
//! A board's file has `CAPACITIES`, a `start` that sets up the chip and returns the LED, and a
//! `Uart` that is a [`Driver`]. Its interrupts call [`on_receive`] and [`on_tick`].
#![allow(unsafe_code)]

#[path = "ring.rs"]
mod ring;

use core::arch::asm;
use core::ops::ControlFlow;
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m::interrupt::{self, InterruptNumber};
use cortex_m::peripheral::{NVIC, SCB};
use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, entry, exception};
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use gridhop_core::Queue;
use gridhop_demo::{Board, Stack};

pub use self::ring::Lost;
use self::ring::Ring;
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

static RING: Ring = Ring::new();
static TICKED: AtomicBool = AtomicBool::new(false);

const STORAGE_LEN: usize = CAPACITIES.storage_len();

/// The queue takes all the RAM that is left.
const QUEUE_LEN: usize = {
    let data_len = include!(concat!(env!("OUT_DIR"), "/data_len.rs"));
    let entry_len = (size_of::<Queue<8>>() - size_of::<Queue<4>>()) / 4;
    let flags_and_padding = 32;
    let taken = STORAGE_LEN + size_of::<Ring>() + size_of::<Queue<1>>() + flags_and_padding;
    (data_len - taken) / entry_len
};

#[entry]
fn main() -> ! {
    // `entry` turns these into references that nothing else has.
    static mut STORAGE: [u8; STORAGE_LEN] = [0; STORAGE_LEN];
    static mut QUEUE: Queue<QUEUE_LEN> = Queue::new();
    const BOARD: Board = Board { name: env!("GRIDHOP_BOARD"), capacities: CAPACITIES, stack };

    let led = start();
    unmask(Uart::INTERRUPT);
    gridhop_demo::serve(&BOARD, Serial, led, STORAGE, QUEUE);
    restart("the serial line closed")
}

pub fn on_receive() {
    if !RING.fill(Uart::receive) {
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
        let received = RING.pop().or_else(wait).ok_or(ErrorKind::TimedOut)?;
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
            if let received @ Some(_) = RING.pop() {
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

/// Finds how far down the paint from start-up has been overwritten.
#[inline(never)] // The tests plant a panic and a fault here.
fn stack() -> Stack {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let (top, bottom) = (&raw const _stack_start, &raw const _stack_end);
    let size = top.addr() - bottom.addr();
    let is_painted = |&nth: &usize| {
        // SAFETY: the word is in the stack's own RAM, and the scan ends before any live frame.
        unsafe { bottom.wrapping_add(nth).read_volatile() == STACK_PAINT_VALUE }
    };
    Stack { used: size - 4 * (0..size / 4).take_while(is_painted).count(), size }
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

#[panic_handler]
fn on_panic(_: &PanicInfo<'_>) -> ! {
    restart("the firmware panicked")
}

// SAFETY: the handler shares no data with the code that it interrupts.
#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    restart("the processor faulted")
}
