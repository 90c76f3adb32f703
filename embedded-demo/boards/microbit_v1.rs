//! The BBC micro:bit v1: an nRF51822 with 16 KB of RAM.
#![no_std]
#![no_main]

#[path = "drivers/nrf.rs"]
mod nrf;
#[path = "drivers/runtime.rs"]
mod runtime;

use gridhop_demo::Capacities;
use nrf::Uart;
use nrf51_pac::{self as pac, GPIO as Port, interrupt};

const CAPACITIES: Capacities = Capacities::SMALL;
const UART_INTERRUPT: pac::Interrupt = pac::Interrupt::UART0;
const TX: u32 = 24;
const RX: u32 = 25;
const LED_ROW: u32 = 13;
const LED_COLUMN: u32 = 4;

fn start() -> nrf::Led {
    let chip = pac::Peripherals::take().expect("nothing else takes them");
    nrf::drive(&chip.GPIO, TX, true);
    chip.GPIO.pin_cnf[RX as usize].write(|w| w.input().connect().pull().pullup());
    nrf::set!(chip.UART0.pseltxd, TX);
    nrf::set!(chip.UART0.pselrxd, RX);
    nrf::start(&chip.CLOCK, chip.UART0, chip.TIMER0);
    nrf::Led::new(chip.GPIO, LED_ROW, LED_COLUMN)
}

#[interrupt]
fn UART0() {
    runtime::on_receive();
}
