use core::hint::black_box;

use crate::timer::Timer;

pub struct Counter(Timer);

impl Counter {
    pub fn start() -> Self {
        let counter = Self(Timer::start());
        // SAFETY: it only counts a register down, in two instructions a round.
        let (_, known) = counter.count(|| unsafe {
            core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 50_000 => _);
        });
        assert!(known.abs_diff(100_000) < 100, "100,000 instructions counted as {known}");
        counter
    }

    /// The result of `work`, and its instructions. Each takes 64 ns.
    #[inline(never)]
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, u32) {
        let before = self.0.ticks();
        let result = black_box(black_box(work)());
        let ticks = u64::from(self.0.ticks().wrapping_sub(before));
        (result, (ticks * 1000 / (64 * Timer::MEGAHERTZ)) as u32)
    }
}

#[derive(Default)]
pub struct Tally {
    count: u32,
    sum: u64,
    worst: u32,
}

impl Tally {
    pub fn add(&mut self, value: u32) {
        (self.count, self.sum, self.worst) =
            (self.count + 1, self.sum + u64::from(value), self.worst.max(value));
    }
}

impl core::fmt::Display for Tally {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            f,
            "mean {}, worst {} of {}",
            self.sum / u64::from(self.count),
            self.worst,
            self.count
        )
    }
}
