//! What must hold for any input to a reader of files.

use std::fmt::Debug;
use std::io::{self, Cursor, Read};

use gridhop::map::{Grid, MapFile, Obstacle};
use gridhop::read::maps::{self, Content, Format, Options};
use gridhop::read::{Input, InputError};
use gridhop_core::MAX_SIDE;

/// Gives one byte for each read, as a slow pipe may.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// Reads `bytes` at once and byte by byte, which must agree. A refusal must be fit to show.
pub fn read_twice<T: PartialEq + Debug>(
    bytes: &[u8],
    read: impl Fn(Input) -> anyhow::Result<T>,
) -> Option<T> {
    // The one image at hand for a ROS map is `m.pgm`.
    let folder = gridhop_tests::cli::workspace().join("tests/fuzz/images");
    let read = |input| read(Input { folder: folder.clone(), ..input }).map_err(message);
    let whole = read(Input::from_bytes("input", bytes));
    let trickled = read(Input::new("input", Trickle(Cursor::new(bytes.into()))));
    // What is said of broken UTF-16 depends on how much of it the decoder was given.
    let is_utf_16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if !(is_utf_16 && whole.is_err() && trickled.is_err()) {
        assert_eq!(whole, trickled);
    }
    whole.ok()
}

fn message(error: anyhow::Error) -> String {
    if let Some(error) = error.downcast_ref::<InputError>() {
        let shown = error.render();
        assert!(error.at.line > 0 && error.at.column > 0, "{error:?}");
        assert!(shown.len() < 2000, "{shown}");
    }
    let message = format!("{error:#}");
    assert!(message.starts_with("input"), "no file is named in {message:?}");
    message
}

/// A map that is accepted is within the limits, and its marks are on free cells.
pub fn check_map(bytes: &[u8], format: Option<Format>, options: &Options) -> Option<MapFile> {
    let file = read_twice(bytes, |input| maps::load(input, format, options))?;
    let size = file.map.grid.size();
    assert!([size.rows, size.cols].iter().all(|side| (1..=MAX_SIDE).contains(side)));
    assert_eq!(matches!(file.map.grid, Grid::Walls(_)), options.content != Content::Heights);
    assert_eq!(file.map.costs.is_some(), options.content == Content::Costs);
    for &end in file.marks.starts.iter().chain(&file.marks.goals) {
        assert!(size.contains(end) && file.map.obstacle(end).is_none_or(Obstacle::is_other_side));
    }
    Some(file)
}

/// With no slash, escape or tag to spell one, a ROS map's image cannot be outside its folder.
pub fn stays_in_its_folder(bytes: &[u8]) -> bool {
    !bytes.iter().any(|byte| br"/\!".contains(byte))
}
