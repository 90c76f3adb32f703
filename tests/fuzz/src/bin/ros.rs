//! The YAML of ROS maps. The one image at hand is `m.pgm`.
#![no_main]

use std::path::Path;

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;
use gridhop_fuzz::check_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no slash, escape or tag to spell one, a name cannot lead out of the folder.
    if !bytes.iter().any(|byte| br"/\!".contains(byte)) {
        let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/images"));
        for world in [false, true] {
            check_map(
                bytes,
                Format::Yaml,
                Options { folder, world, ..Options::new(Problem::Jump) },
            );
        }
    }
});
