//! The Raspberry Pi Pico: an RP2040 at 125 MHz, with the console on its USB port.
//!
//! SysTick polls USB every millisecond, even during a search. USB's own interrupt is not used, since
//! it stays raised while a packet waits to be read. The host holds back what the console is not ready
//! for, so only a bus reset loses input.
#![no_std]
#![no_main]

#[path = "drivers/entry.rs"]
mod entry;
#[path = "drivers/usb_serial.rs"]
mod usb_serial;

use core::cell::{Cell, RefCell};

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use embedded_hal::digital::OutputPin;
use gridhop_demo::{Capacities, TICKS_PER_SECOND, serial};
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Clock, Sio, Watchdog, clocks, gpio, pac};
use usb_device::bus::UsbBusAllocator;
use usb_serial::{Port, Shared, UsbSerial};

const CAPACITIES: Capacities = Capacities::FULL;
const DRIVER_RAM: usize = size_of::<Shared<UsbBus>>() + size_of::<UsbBusAllocator<UsbBus>>() + 64;
const CRYSTAL_HZ: u32 = 12_000_000;

/// The second-stage loader for the Pico's flash chip, a Winbond W25Q16JV.
#[allow(unsafe_code)]
// SAFETY: the linker script puts this section where the boot ROM looks for it, and nothing else there.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

static USB: Shared<UsbBus> = Mutex::new(RefCell::new(None));
static MILLISECONDS: Mutex<Cell<u32>> = Mutex::new(Cell::new(0));

fn open() -> (impl embedded_io::Read + embedded_io::Write, impl OutputPin) {
    let led = start();
    // A greeting that is sent before a terminal is ready would be lost, or echoed back.
    while !Port(&USB).is_open() {
        cortex_m::asm::wfi();
    }
    let mut has_ticked = ticker();
    while !has_ticked() {}
    (serial::with_tick(Port(&USB), has_ticked), led)
}

/// Never inlined, so that the USB device that it builds does not stay on the stack.
#[inline(never)]
fn start() -> impl OutputPin {
    let mut chip = pac::Peripherals::take().expect("nothing else takes them");
    let mut systick = pac::CorePeripherals::take().expect("nothing else takes them").SYST;
    let resets = &mut chip.RESETS;
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut Watchdog::new(chip.WATCHDOG),
    );
    let Ok(clocks) = clocks else { panic!("the clocks do not start") };
    // The pins come first, since the workaround for erratum E5 borrows one of them for USB.
    let bank = Sio::new(chip.SIO).gpio_bank0;
    let pins = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, resets);

    let bus = UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets);
    let bus = cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus));
    let usb = UsbSerial::new(bus.expect("this runs once"));
    interrupt::free(|cs| USB.borrow(cs).replace(Some(usb)));

    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(clocks.system_clock.freq().to_kHz() - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
    pins.gpio25.into_push_pull_output()
}

/// A function that sleeps until the next millisecond, and says whether a tick has passed.
fn ticker() -> impl FnMut() -> bool {
    let now = || interrupt::free(|cs| MILLISECONDS.borrow(cs).get());
    let mut last_tick = now();
    move || {
        cortex_m::asm::wfi();
        let has_ticked = now().wrapping_sub(last_tick) >= 1000 / TICKS_PER_SECOND;
        if has_ticked {
            last_tick = now();
        }
        has_ticked
    }
}

#[exception]
fn SysTick() {
    interrupt::free(|cs| MILLISECONDS.borrow(cs).update(|count| count.wrapping_add(1)));
    Port(&USB).poll();
}

fn restart(cause: &str) -> ! {
    interrupt::disable();
    for part in ["\r\nerror: ", cause, "; restarting\r\n"] {
        Port(&USB).write_last_words(part.as_bytes());
    }
    // A reset of the processor alone would leave USB connected to a host that nobody answers.
    rp2040_hal::reset()
}
