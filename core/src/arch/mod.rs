//! The one place where code for a desktop and code for a chip part ways. Both give the same answers
//! and routes through the same names, so no other module asks where it runs.
//!
//! A processor with vector instructions counts as a desktop: it also predicts branches, and has room
//! for larger code. `--cfg gridhop_chip` gives it the chip's code, so that tests can run that too.

#[cfg_attr(
    all(
        not(gridhop_chip),
        any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")
    ),
    path = "desktop.rs"
)]
#[cfg_attr(
    any(
        gridhop_chip,
        not(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"))
    ),
    path = "chip.rs"
)]
mod chosen;

pub use self::chosen::{DesktopOnly, IS_DESKTOP, divide, short_cut, take_flagged, unrolled};
