//! What every board shares: the entry point, the console's memory, panics and faults.
//!
//! The module that includes this one has `CAPACITIES`, the bytes of `DRIVER_RAM` that its own statics
//! take, an `open` that returns the serial line and the LED, and a `restart` that reports a cause.
#![allow(unsafe_code)]

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, entry, exception};
use gridhop_core::Queue;
use gridhop_demo::{Board, Stack};

use super::{CAPACITIES, DRIVER_RAM, open, restart};

const STORAGE_LEN: usize = CAPACITIES.storage_len();

/// The queue takes all the RAM that is left.
const QUEUE_LEN: usize = {
    let data_len = include!(concat!(env!("OUT_DIR"), "/data_len.rs"));
    let entry_len = (size_of::<Queue<8>>() - size_of::<Queue<4>>()) / 4;
    (data_len - STORAGE_LEN - DRIVER_RAM - size_of::<Queue<1>>()) / entry_len
};

#[entry]
fn main() -> ! {
    // `entry` turns these into references that nothing else has.
    static mut STORAGE: [u8; STORAGE_LEN] = [0; STORAGE_LEN];
    static mut QUEUE: Queue<QUEUE_LEN> = Queue::new();
    const BOARD: Board = Board { name: env!("GRIDHOP_BOARD"), capacities: CAPACITIES, stack };

    let (serial, led) = open();
    gridhop_demo::serve(&BOARD, serial, led, STORAGE, QUEUE);
    restart("the serial line closed")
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

#[panic_handler]
fn on_panic(_: &PanicInfo<'_>) -> ! {
    restart("the firmware panicked")
}

// SAFETY: the handler shares no data with the code that it interrupts.
#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    restart("the processor faulted")
}
