//! Images, which are told apart by their first bytes.
#![no_main]

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;
use gridhop_fuzz::check_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_map(bytes, Some(Format::Image), &Options::new(Problem::Jump));
    check_map(bytes, Some(Format::Image), &Options::new(Problem::Climb));
});
