//! Larger and faster code, for processors with vector instructions.

use core::num::NonZero;
use core::ops::Range;
use core::{hint, iter};

/// Tries a faster method, which a microcontroller does not link. `None` leaves the work to the general one.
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

/// Takes places off the front of `range`, up to and including one whose flag has any of `bits`.
#[inline]
pub fn take_flagged(flags: &[u8], range: &mut Range<usize>, bits: u8) -> Option<usize> {
    while range.start < range.end
        && let Some(chunk) = flags.get(range.start..)?.first_chunk::<32>()
    {
        // Where in the chunk the first flag lies is too random to branch on.
        let words = chunk.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word) & u64::from_ne_bytes([bits; 8]));
        if words.clone().fold(0, |all, word| all | word) != 0 {
            let zeros = words.rfold(0, |later, word| hint::select_unpredictable(word == 0, 64 + later, word.trailing_zeros()));
            range.start += zeros as usize / 8;
            return range.next();
        }
        range.start += chunk.len();
    }
    range.find(|&nth| flags.get(nth).is_some_and(|&flag| flag & bits != 0))
}

/// As [`take_flagged`] for any bits, but it may take several places that lie close together, and a few past
/// the end of `range`.
#[inline]
pub fn take_some_flagged(flags: &[u8], range: &mut Range<usize>) -> impl Iterator<Item = usize> + use<> {
    // The top bit of each byte that is not 0, and a product that gathers those in the top byte.
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    let gather = |word: u64| ((((word & LOW) + LOW) | word) & !LOW).wrapping_mul(0x2_0408_1020_4081) >> 56;
    let (mut first, mut found) = (0, 0);
    while found == 0 && range.start < range.end {
        first = range.start;
        range.start += 64;
        let rest = flags.get(first..).unwrap_or_default();
        if let Some(chunk) = rest.first_chunk::<64>() {
            let words = chunk.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
            if words.clone().fold(0, |all, word| all | word) != 0 {
                found = words.rfold(0, |later, word| later << 8 | gather(word));
            }
        } else {
            found = rest.iter().rfold(0, |later, &flag| later << 1 | u64::from(flag != 0));
        }
    }
    iter::from_fn(move || {
        let nth = NonZero::new(found)?.trailing_zeros() as usize;
        found &= found - 1;
        Some(first + nth)
    })
}

/// The state of a faster method. A microcontroller gives it no memory, and never gets it.
pub struct DesktopOnly<T>(T);

impl<T> DesktopOnly<T> {
    /// What to ask the caller for, if the method needs this many lent bytes.
    pub const fn storage_len(bytes: usize) -> usize {
        bytes
    }

    pub fn new(make: impl FnOnce() -> T) -> Self {
        Self(make())
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        Some(&mut self.0)
    }
}

/// The quotient and the remainder, for code that seldom runs. For a `divisor` of 0 they mean nothing.
#[inline(always)]
pub fn divide(number: usize, divisor: usize) -> (usize, usize) {
    (number / divisor.max(1), number % divisor.max(1))
}
