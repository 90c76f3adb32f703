//! Runs in QEMU's micro:bit with `-icount shift=6`, where a timer counts instructions.
#![no_std]
#![no_main]

mod counter;
mod mouse;
mod tactics;

use cortex_m_semihosting::debug;
use panic_semihosting as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = counter::Counter::start();
    mouse::replans(&counter);
    mouse::speed_runs(&counter);
    tactics::ranges(&counter);
    tactics::slices(&counter);
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
