//! The smallest code that does each job. `desktop` says what the jobs are.

use core::marker::PhantomData;
use core::ops::Range;

#[inline(always)]
pub fn short_cut<T>(_: impl FnOnce() -> Option<T>) -> Option<T> {
    None
}

#[inline(always)]
pub fn unrolled<T: Copy, const N: usize>(items: &[T; N], mut body: impl FnMut(T)) {
    for &item in items {
        body(item);
    }
}

#[inline]
pub fn take_flagged(flags: &[u8], range: &mut Range<usize>, bits: u8) -> Option<usize> {
    range.find(|&nth| flags.get(nth).is_some_and(|&flag| flag & bits != 0))
}

#[inline]
pub fn take_some_flagged(flags: &[u8], range: &mut Range<usize>) -> Option<usize> {
    take_flagged(flags, range, u8::MAX)
}

pub struct DesktopOnly<T>(PhantomData<T>);

impl<T> DesktopOnly<T> {
    pub const fn storage_len(_: usize) -> usize {
        0
    }

    pub fn new(_: impl FnOnce() -> T) -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        None
    }
}

/// Where a microcontroller has no instruction for this, the compiler's routine takes ten times the flash.
pub fn divide(mut number: usize, mut divisor: usize) -> (usize, usize) {
    // Of the Cortex-M processors, those with atomics are those that can divide.
    if cfg!(all(not(gridhop_chip), any(target_has_atomic = "ptr", target_feature = "m"))) {
        return (number.checked_div(divisor).unwrap_or(0), number.checked_rem(divisor).unwrap_or(0));
    }
    let (mut bit, mut quotient) = (1_usize, 0);
    // As `divisor <= number / 2`, but it also ends for 0.
    while divisor.wrapping_sub(1) < number / 2 {
        (divisor, bit) = (divisor * 2, bit * 2);
    }
    while bit > 0 {
        if number >= divisor {
            (number, quotient) = (number - divisor, quotient | bit);
        }
        (divisor, bit) = (divisor / 2, bit / 2);
    }
    (quotient, number)
}
