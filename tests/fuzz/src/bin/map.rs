#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridhop_fuzz::map::check(bytes);
});
