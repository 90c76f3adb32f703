//! The BBC micro:bit v2: an nRF52833 with 128 KB of RAM.
#![no_std]
#![no_main]

#[path = "drivers/approtect.rs"]
mod approtect;
#[path = "drivers/nrf.rs"]
mod nrf;
#[path = "drivers/runtime.rs"]
mod runtime;

use gridhop_demo::Capacities;
use nrf::Uart;
use nrf52833_pac::{self as pac, P0 as Port, interrupt};

const CAPACITIES: Capacities = Capacities::FULL;
const UART_INTERRUPT: pac::Interrupt = pac::Interrupt::UARTE0_UART0;
const TX: u32 = 6;
/// P1.08: port 1 starts at 32.
const RX: u32 = 32 + 8;
const LED_ROW: u32 = 21;
const LED_COLUMN: u32 = 28;

fn start() -> nrf::Led {
    let chip = pac::Peripherals::take().expect("nothing else takes them");
    approtect::keep_debug_port_open(&mut Registers);
    // Flash has wait states, and its cache is off at reset.
    chip.NVMC.icachecnf.write(|w| w.cacheen().enabled());
    nrf::drive(&chip.P0, TX, true);
    chip.P1.pin_cnf[RX as usize % 32].write(|w| w.input().connect().pull().pullup());
    nrf::set!(chip.UART0.psel.txd, TX);
    nrf::set!(chip.UART0.psel.rxd, RX);
    nrf::start(&chip.CLOCK, chip.UART0, chip.TIMER0);
    nrf::Led::new(chip.P0, LED_ROW, LED_COLUMN)
}

struct Registers;

#[allow(unsafe_code)]
impl approtect::Chip for Registers {
    fn read(&mut self, register: approtect::Register) -> u32 {
        // SAFETY: each `Register` is the address of one on this chip.
        unsafe { (register as usize as *const u32).read_volatile() }
    }

    fn write(&mut self, register: approtect::Register, value: u32) {
        // SAFETY: as above, and none of them can change the program's code or data.
        unsafe { (register as usize as *mut u32).write_volatile(value) }
        cortex_m::asm::dsb();
    }

    fn reset(&mut self) {
        cortex_m::peripheral::SCB::sys_reset()
    }
}

#[interrupt]
fn UARTE0_UART0() {
    runtime::on_receive();
}
