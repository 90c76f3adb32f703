//! Grids and texts that the other modules share.

use gridhop::judge::Case;
use gridhop::map::{Grid, HeightGrid, MapFile, WallGrid};
use gridhop::read::Input;
use gridhop::read::maps::{self, Format, Key, Options};
use gridhop_core::judge::Problem;
use gridhop_core::map::Heights;
use gridhop_core::{Cell, Query, Size};

/// In [`heights`], a cell that has none.
pub const NA: i32 = i32::MIN;

/// Rows of `.` and `#`, with spaces between them.
pub fn walls(picture: &str) -> Grid {
    let rows: Vec<_> = picture.split(' ').map(str::as_bytes).collect();
    let size = Size { rows: rows.len() as u16, cols: rows[0].len() as u16 };
    Grid::Walls(WallGrid::from_fn(size, |at| rows[at.row as usize][at.col as usize] == b'#'))
}

pub fn heights<const COLS: usize>(rows: &[[i32; COLS]]) -> Grid {
    let size = Size { rows: rows.len() as u16, cols: COLS as u16 };
    let height = |at: Cell| Some(rows[at.row as usize][at.col as usize]).filter(|&h| h != NA);
    Grid::Heights(HeightGrid::from_fn(size, height))
}

/// The map, or the whole message of its refusal.
pub fn load_with(
    format: Format,
    options: &Options,
    bytes: impl AsRef<[u8]>,
) -> Result<MapFile, String> {
    maps::load(Input::from_bytes("input", bytes.as_ref()), Some(format), options)
        .map_err(|error| format!("{error:#}"))
}

pub fn load(problem: Problem, format: Format, bytes: impl AsRef<[u8]>) -> Result<Grid, String> {
    load_with(format, &Options::new(problem), bytes).map(|file| file.map.grid)
}

#[track_caller]
pub fn assert_refused(problem: Problem, format: Format, bytes: impl AsRef<[u8]>, words: &str) {
    let message = load(problem, format, bytes).expect_err(words);
    assert!(message.contains(words), "no {words:?} in {message:?}");
}

/// Asserts that a typed grid has the walls of `picture` however it was saved, and whether or not its
/// format is named.
#[track_caller]
pub fn assert_read_as(text: &str, key: &Key, picture: &str) {
    let options = Options { key: key.clone(), ..Options::default() };
    for bytes in saved_forms(text) {
        for format in [Some(Format::Grid), None] {
            let map = maps::load(Input::from_bytes("a", &*bytes), format, &options);
            assert_eq!(map.expect(text).map.grid, walls(picture), "{text}");
        }
    }
}

/// `text` as various editors and systems save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n"),
        format!("\u{feff}{text}"),
        format!("{text}\n\n"),
        text.trim_end().into(),
    ];
    forms.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

/// A small case between free corners, with about a third of its other cells blocked.
pub fn random_case(problem: Problem, rng: &mut fastrand::Rng) -> Case {
    let size = Size { rows: rng.u16(1..9), cols: rng.u16(2..9) };
    let (from, to) = (Cell::new(0, 0), size.last_cell());
    let mut blocks = rng.fork();
    let mut is_blocked = |cell, percent| cell != from && cell != to && blocks.u8(..100) < percent;
    let (grid, budget) = match problem {
        Problem::Jump => {
            (Grid::Walls(WallGrid::from_fn(size, |at| is_blocked(at, 55))), rng.u32(..4))
        }
        Problem::Climb => {
            let height = |cell| (!is_blocked(cell, 20)).then(|| rng.i32(-15..15));
            (Grid::Heights(HeightGrid::from_fn(size, height)), rng.u32(..30))
        }
    };
    Case { grid, query: Query { from, to, budget } }
}

pub fn csv(grid: &Grid) -> String {
    let field = |cell| match grid {
        Grid::Walls(_) => u8::from(grid.is_blocked(cell)).to_string(),
        Grid::Heights(map) => map.height(cell).map_or("NA".into(), |height| height.to_string()),
    };
    let Size { rows, cols } = grid.size();
    let line = |row| (0..cols).map(|col| field(Cell::new(row, col))).collect::<Vec<_>>().join(",");
    (0..rows).map(|row| line(row) + "\n").collect()
}
