//! The one place where code for a desktop and code for a microcontroller part ways. Elsewhere, a `cfg` only
//! leaves a desktop's engines out on bare metal, where their state would make every solver larger, or
//! changes what is inlined.
//! `--cfg gridhop_chip` gives a desktop the microcontroller's code, so that tests can run that too.

/// Whether `cheapest` may use the engines that trade code and memory for speed. They can pick other
/// routes of the same cost, so this goes by the kind of system and not by the processor. A game in
/// lockstep then gets the same routes on x86-64, AArch64 and wasm.
pub const IS_DESKTOP: bool = cfg!(all(
    not(gridhop_chip),
    any(
        windows,
        target_family = "wasm",
        all(unix, not(any(target_os = "espidf", target_os = "nuttx")))
    )
));

// The helpers below change only speed. A processor with vector instructions also predicts branches and
// has room for larger code, so it gets the faster ones.
cfg_select! {
    all(
        not(gridhop_chip),
        any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")
    ) => {
        mod desktop;
        use self::desktop as chosen;
    }
    _ => {
        mod chip;
        use self::chip as chosen;
    }
}

pub use self::chosen::{DesktopOnly, divide, short_cut, take_flagged, take_some_flagged, unrolled};
