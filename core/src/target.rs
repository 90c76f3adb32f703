//! Where code for a desktop and code for a chip part ways. The answers and routes are the same.

/// Whether the processor has vector instructions. Such a one also predicts branches, and has room
/// for larger code.
///
/// The tests set `GRIDHOP_CHIP_CODE` for a second build, to hold a chip's code to the oracles too.
pub const IS_DESKTOP: bool = option_env!("GRIDHOP_CHIP_CODE").is_none()
    && cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

/// A loop on a chip. Elsewhere copies of `body`, whose branches are predicted one by one.
#[inline(always)]
pub fn unrolled<T: Copy, const N: usize>(items: &[T; N], mut body: impl FnMut(T)) {
    const { assert!(N <= 8) };
    if IS_DESKTOP {
        macro_rules! copies {
            ($($nth:literal)*) => { $(if let Some(&item) = items.get($nth) { body(item) })* };
        }
        copies!(0 1 2 3 4 5 6 7);
    } else {
        for &item in items {
            body(item);
        }
    }
}
