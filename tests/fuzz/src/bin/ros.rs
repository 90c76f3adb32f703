//! The YAML of ROS maps.
#![no_main]

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;
use gridhop_fuzz::{check_map, stays_in_its_folder};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for world in [false, true].into_iter().filter(|_| stays_in_its_folder(bytes)) {
        check_map(bytes, Some(Format::Yaml), &Options { world, ..Options::new(Problem::Jump) });
    }
});
