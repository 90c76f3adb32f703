//! Spreadsheets, under each option that says how to read one.

use gridhop::read::maps::{Content, Format, Key, Options};

use super::readers::check_map;

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    let (walls, heights) = (Options::new(Content::Walls), Options::new(Content::Heights));
    let key =
        Key { free: ["-1", "ok"].map(|value| value.parse().unwrap()).into(), ..Key::default() };
    for options in [
        Options { key, header: true, ..walls.clone() },
        Options { row_labels: true, ..heights.clone() },
        Options { no_header: true, no_row_labels: true, ..heights.clone() },
        walls,
        heights,
    ] {
        is_accepted |= check_map(bytes, Some(Format::Csv), &options).is_some();
    }
    is_accepted
}
