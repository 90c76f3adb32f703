//! Larger and faster code, for processors with vector instructions.

mod levels;
mod scan;
mod stencil;
mod sweeper;
mod tiles;

pub use self::levels::run_levels;
pub use self::scan::take_flagged;
pub use self::sweeper::{SWEEP_OVERRUN, Sweeper};

/// Whether there is room for a second, faster copy of a loop.
pub const IS_ROOMY: bool = true;

/// Tries a short cut that is not worth a chip's flash. `None` leaves the work to the general path.
#[inline(always)]
pub fn short_cut<T>(attempt: impl FnOnce() -> Option<T>) -> Option<T> {
    attempt()
}

/// A loop as copies of `body`, whose branches are predicted one by one.
#[inline(always)]
pub fn unrolled<T: Copy, const N: usize>(items: &[T; N], mut body: impl FnMut(T)) {
    const { assert!(N <= 8) };
    macro_rules! copies {
        ($($nth:literal)*) => { $(if let Some(&item) = items.get($nth) { body(item) })* };
    }
    copies!(0 1 2 3 4 5 6 7);
}
