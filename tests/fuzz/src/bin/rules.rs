//! Rules that break their contract: every query of `cheapest` and `fewest` ends, without a panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridhop_tests::fickle::search_every_way(bytes);
});
