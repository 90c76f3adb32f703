use core::hint::black_box;

use nrf51_pac::{Peripherals, TIMER0};

pub struct Counter(TIMER0);

impl Counter {
    pub fn start() -> Self {
        let timer = Peripherals::take().unwrap().TIMER0;
        timer.bitmode.write(|w| w.bitmode()._32bit());
        // SAFETY: 0 is a prescaler that the chip allows, and 1 triggers a task.
        timer.prescaler.write(|w| unsafe { w.bits(0) });
        timer.tasks_start.write(|w| unsafe { w.bits(1) });
        let counter = Self(timer);
        // SAFETY: it only counts a register down, in two instructions a round.
        let (_, known) = counter.count(|| unsafe {
            core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 50_000 => _);
        });
        assert!(known.abs_diff(100_000) < 100, "100,000 instructions counted as {known}");
        counter
    }

    fn ticks(&self) -> u32 {
        // SAFETY: 1 triggers a task.
        self.0.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        self.0.cc[0].read().bits()
    }

    /// The result of `work`, and its instructions. Each takes 64 ns, and a tick 62.5 ns.
    #[inline(never)]
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, u32) {
        let before = self.ticks();
        let result = black_box(black_box(work)());
        (result, (u64::from(self.ticks().wrapping_sub(before)) * 125 / 128) as u32)
    }
}

#[derive(Default)]
pub struct Tally {
    count: u32,
    sum: u32,
    worst: u32,
}

impl Tally {
    pub fn add(&mut self, value: u32) {
        (self.count, self.sum, self.worst) =
            (self.count + 1, self.sum + value, self.worst.max(value));
    }
}

impl core::fmt::Display for Tally {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "mean {}, worst {} of {}", self.sum / self.count, self.worst, self.count)
    }
}
