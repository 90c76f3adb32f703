//! ESRI and GRASS grids.
#![no_main]

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;
use gridhop_fuzz::check_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_map(bytes, Some(Format::Asc), &Options::new(Problem::Climb));
});
