//! Runs in QEMU with `-icount shift=6`, where a timer counts instructions. The target picks the machine:
//! a micro:bit's Cortex-M0, or for the robot an MPS2 board, which has a Cortex-M4 and more RAM.
#![no_std]
#![no_main]

mod counter;
#[cfg(not(target_abi = "eabihf"))]
mod mouse;
#[cfg(target_abi = "eabihf")]
mod robot;
#[cfg(not(target_abi = "eabihf"))]
mod tactics;
mod timer;

use cortex_m_semihosting::debug;
use panic_semihosting as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = counter::Counter::start();
    #[cfg(target_abi = "eabihf")]
    robot::run(&counter);
    #[cfg(not(target_abi = "eabihf"))]
    {
        mouse::replans(&counter);
        mouse::speed_runs(&counter);
        tactics::ranges(&counter);
        tactics::slices(&counter);
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
