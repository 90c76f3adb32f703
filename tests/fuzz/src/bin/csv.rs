//! Spreadsheets, under each option that says how to read one.
#![no_main]

use gridhop::read::maps::{Content, Format, Key, Options};
use gridhop_fuzz::check_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (walls, heights) = (Options::new(Content::Walls), Options::new(Content::Heights));
    let key = Key { free: ["-1", "ok"].map(|value| value.parse().unwrap()).into(), walls: vec![] };
    for options in [
        Options { key, header: true, ..walls.clone() },
        Options { row_labels: true, ..heights.clone() },
        Options { no_header: true, no_row_labels: true, ..heights.clone() },
        walls,
        heights,
    ] {
        check_map(bytes, Some(Format::Csv), &options);
    }
});
