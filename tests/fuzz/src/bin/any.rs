//! Input of no named format, which its first lines must tell.
#![no_main]

use gridhop::read::maps::{Content, Options};
use gridhop_fuzz::{check_map, stays_in_its_folder};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for content in
        [Content::Walls, Content::Costs].into_iter().filter(|_| stays_in_its_folder(bytes))
    {
        check_map(bytes, None, &Options { several_ends: true, ..Options::new(content) });
    }
});
