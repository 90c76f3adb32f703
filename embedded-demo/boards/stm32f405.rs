//! An STM32F405 with the console on USART1 (TX on PA9, RX on PA10), and the LED of the Olimex
//! STM32-H405 (PC12, lit when low). It needs no crystal.
#![no_std]
#![no_main]

#[path = "drivers/runtime.rs"]
mod runtime;

use core::convert::Infallible;

use cortex_m_rt::exception;
use embedded_hal::digital::{ErrorType, OutputPin};
use gridhop_demo::{Capacities, TICKS_PER_SECOND};
use runtime::{Driver, Lost};
use stm32f4::stm32f405::{self as pac, Interrupt, interrupt};

const CAPACITIES: Capacities = Capacities::FULL;
const CORE_HZ: u32 = 168_000_000;

fn start() -> Led {
    let (mut core, chip) = peripherals();
    let_probes_in_during_sleep();
    raise_clock(&chip.RCC, &chip.FLASH);
    chip.RCC.ahb1enr().modify(|_, w| w.gpioaen().enabled().gpiocen().enabled());
    chip.RCC.apb2enr().modify(|_, w| w.usart1en().enabled());
    // A peripheral ignores writes for two cycles after it gets its clock.
    cortex_m::asm::dsb();

    chip.GPIOA.afrh().modify(|_, w| w.afrh9().af7().afrh10().af7());
    chip.GPIOA.pupdr().modify(|_, w| w.pupdr10().pull_up());
    chip.GPIOA.moder().modify(|_, w| w.moder9().alternate().moder10().alternate());
    let sixteenths = (CORE_HZ / 2 / 115_200) as u16;
    chip.USART1
        .brr()
        .write(|w| w.div_mantissa().set(sixteenths / 16).div_fraction().set(sixteenths as u8 % 16));
    chip.USART1.cr1().write(|w| w.ue().enabled().te().enabled().re().enabled().rxneie().enabled());

    // At reset SysTick counts every eighth cycle.
    core.SYST.set_reload(CORE_HZ / 8 / TICKS_PER_SECOND - 1);
    core.SYST.clear_current();
    core.SYST.enable_interrupt();
    core.SYST.enable_counter();

    chip.GPIOC.bsrr().write(|w| w.bs12().set_bit());
    chip.GPIOC.moder().modify(|_, w| w.moder12().output());
    Led(chip.GPIOC)
}

#[allow(unsafe_code)]
fn peripherals() -> (pac::CorePeripherals, pac::Peripherals) {
    // SAFETY: this runs once, before anything else uses a peripheral.
    unsafe { (pac::CorePeripherals::steal(), pac::Peripherals::steal()) }
}

/// Otherwise `wfi` stops the bus that a debug probe needs, and the next flash may fail.
#[allow(unsafe_code)]
fn let_probes_in_during_sleep() {
    // SAFETY: nothing else in the firmware uses DBGMCU.
    unsafe { pac::DBGMCU::steal() }.cr().modify(|_, w| w.dbg_sleep().set_bit());
}

/// From the internal 16 MHz to 168 MHz, with half of that on USART1's bus.
#[allow(unsafe_code)]
fn raise_clock(rcc: &pac::RCC, flash: &pac::FLASH) {
    flash.acr().write(|w| w.latency().ws5().icen().enabled().dcen().enabled());
    // SAFETY: 16 / 8 = 2 MHz in, 336 MHz inside and 48 MHz for USB are all within the PLL's limits.
    rcc.pllcfgr().modify(|_, w| unsafe {
        w.pllsrc().hsi().pllm().bits(8).plln().bits(168).pllp().div2().pllq().bits(7)
    });
    rcc.cfgr().modify(|_, w| w.ppre1().div4().ppre2().div2());
    rcc.cr().modify(|_, w| w.pllon().on());
    // The PLL locks within 300 µs. QEMU has no flag to wait for, so this waits 2 ms or more.
    cortex_m::asm::delay(32_000);
    rcc.cfgr().modify(|_, w| w.sw().pll());
}

#[interrupt]
fn USART1() {
    runtime::on_receive();
}

#[exception]
fn SysTick() {
    // probe-rs puts the old value back when it detaches, which is after `start` has run.
    let_probes_in_during_sleep();
    runtime::on_tick();
}

struct Uart;

impl Uart {
    #[allow(unsafe_code)]
    fn registers() -> pac::USART1 {
        // SAFETY: after `start`, sending only writes DR and receiving only reads it.
        unsafe { pac::USART1::steal() }
    }
}

impl Driver for Uart {
    type Interrupt = Interrupt;
    const INTERRUPT: Interrupt = Interrupt::USART1;

    fn receive() -> Option<Result<u8, Lost>> {
        let usart = Self::registers();
        let status = usart.sr().read();
        let lost = status.ore().bit() || status.fe().bit() || status.nf().bit();
        (lost || status.rxne().bit()).then(|| {
            // Reading DR after SR also clears the error flags.
            let byte = usart.dr().read().dr().bits() as u8;
            if lost { Err(Lost) } else { Ok(byte) }
        })
    }

    fn send(byte: u8) {
        let usart = Self::registers();
        usart.dr().write(|w| w.dr().set(byte.into()));
        while !usart.sr().read().txe().bit() {}
    }
}

struct Led(pac::GPIOC);

impl ErrorType for Led {
    type Error = Infallible;
}

impl OutputPin for Led {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.bsrr().write(|w| w.bs12().set_bit());
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.bsrr().write(|w| w.br12().set_bit());
        Ok(())
    }
}
