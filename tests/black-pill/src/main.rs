//! A Black Pill (STM32F401) with the console on USART1: it sends on PA9 and receives on PA10.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use gridhop_core::Queue;
use gridhop_demo::serial::{self, ReceiveBuffer};
use gridhop_demo::{ActiveLow, Board, Capacities, Stack};
use panic_halt as _;
use stm32f4xx_hal::pac::{self, USART1, interrupt};
use stm32f4xx_hal::prelude::*;
use stm32f4xx_hal::serial::Rx;

const BOARD: Board =
    Board { name: "black-pill", capacities: Capacities::SMALL, stack: Stack::default };
const STORAGE_LEN: usize = BOARD.capacities.storage_len();

static RX: Mutex<RefCell<Option<Rx<USART1>>>> = Mutex::new(RefCell::new(None));
static RECEIVED: ReceiveBuffer = ReceiveBuffer::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns these into references that nothing else has.
    static mut STORAGE: [u8; STORAGE_LEN] = [0; STORAGE_LEN];
    static mut QUEUE: Queue<4096> = Queue::new();

    let chip = pac::Peripherals::take().unwrap();
    // This is the internal 16 MHz. With `.sysclk(84.MHz())` the board is five times as fast.
    let mut rcc = chip.RCC.freeze(stm32f4xx_hal::rcc::Config::hsi());
    let delay = pac::CorePeripherals::take().unwrap().SYST.delay(&rcc.clocks);
    let led = ActiveLow(chip.GPIOC.split(&mut rcc).pc13.into_push_pull_output());

    let port_a = chip.GPIOA.split(&mut rcc);
    let pins = (port_a.pa9, port_a.pa10.internal_pull_up(true));
    let (tx, mut rx) = chip.USART1.serial(pins, 115_200.bps(), &mut rcc).unwrap().split();
    rx.listen();
    free(|cs| RX.borrow(cs).replace(Some(rx)));
    // SAFETY: no critical section here relies on a masked interrupt.
    unsafe { pac::NVIC::unmask(pac::Interrupt::USART1) };

    let serial = serial::with_delay(RECEIVED.with(tx), delay);
    gridhop_demo::serve(&BOARD, serial, led, STORAGE, QUEUE);
    unreachable!("a UART never closes")
}

#[interrupt]
fn USART1() {
    free(|cs| RX.borrow(cs).borrow_mut().as_mut().map(|rx| RECEIVED.fill(rx)));
}
