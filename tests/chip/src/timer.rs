//! A free-running timer on each of the two machines.

#[cfg(not(target_abi = "eabihf"))]
pub use self::microbit::Timer;
#[cfg(target_abi = "eabihf")]
pub use self::mps2::Timer;

#[cfg(not(target_abi = "eabihf"))]
mod microbit {
    use nrf51_pac::{Peripherals, TIMER0};

    pub struct Timer(TIMER0);

    impl Timer {
        pub const MEGAHERTZ: u64 = 16;

        pub fn start() -> Self {
            let timer = Peripherals::take().unwrap().TIMER0;
            timer.bitmode.write(|w| w.bitmode()._32bit());
            // SAFETY: 0 is a prescaler that the chip allows, and 1 triggers a task.
            timer.prescaler.write(|w| unsafe { w.bits(0) });
            timer.tasks_start.write(|w| unsafe { w.bits(1) });
            Self(timer)
        }

        pub fn ticks(&self) -> u32 {
            // SAFETY: 1 triggers a task.
            self.0.tasks_capture[0].write(|w| unsafe { w.bits(1) });
            self.0.cc[0].read().bits()
        }
    }
}

#[cfg(target_abi = "eabihf")]
mod mps2 {
    // The registers of the board's first CMSDK timer, which counts down.
    const CONTROL: *mut u32 = 0x4000_0000 as _;
    const VALUE: *mut u32 = 0x4000_0004 as _;
    const RELOAD: *mut u32 = 0x4000_0008 as _;

    pub struct Timer(());

    impl Timer {
        pub const MEGAHERTZ: u64 = 25;

        pub fn start() -> Self {
            // SAFETY: nothing else uses this timer, and 1 enables it with no interrupt.
            unsafe {
                RELOAD.write_volatile(u32::MAX);
                CONTROL.write_volatile(1);
            }
            Self(())
        }

        pub fn ticks(&self) -> u32 {
            // SAFETY: reading it has no effect.
            !unsafe { VALUE.read_volatile() }
        }
    }
}
