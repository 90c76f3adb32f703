//! `.grid`: a map typed by hand.

use anyhow::Result;
use gridhop_core::{Cell, MAX_SIDE, Size};

use super::text::{MAX_LEN, Piece, Text, is_space};
use super::{Ends, Map};
use crate::case::{Grid, WallGrid};
use crate::input::Input;
use crate::wording::counted;

pub fn read(input: Input) -> Result<Map> {
    let mut text = Text::new(input);
    let (mut ends, mut rows, mut comment_len) = (Ends::default(), Vec::<Vec<bool>>::new(), 0);
    while let Some(line) = text.line()? {
        let (cells, comment) = line.text.split_once("//").unwrap_or((&line.text, ""));
        if cells.chars().all(is_space) {
            comment_len += "//".len() + comment.len();
            if comment_len > MAX_LEN {
                return Err(text.error_in(&line, 0, format!("over {MAX_LEN} bytes of comments")));
            }
            continue;
        }
        if rows.len() == usize::from(MAX_SIDE) {
            return Err(text.error_in(&line, 0, format!("the limit is {MAX_SIDE} rows")));
        }
        let row = read_row(&text, &line, cells, rows.len() as u16, &mut ends)?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let found = counted(row.len(), "cell");
            let cause = format!("this row has {found}, but the first has {}", first.len());
            return Err(text.error_in(&line, cells.trim_end().len(), cause));
        }
        rows.push(row);
    }
    let Some(first) = rows.first() else { return Err(text.error("the file holds no grid")) };
    let size = Size { rows: rows.len() as u16, cols: first.len() as u16 };
    let walls = WallGrid::from_fn(size, |cell| rows[usize::from(cell.row)][usize::from(cell.col)]);
    Ok(ends.on(Grid::Walls(walls)))
}

fn read_row(
    text: &Text,
    line: &Piece,
    cells: &str,
    row: u16,
    ends: &mut Ends,
) -> Result<Vec<bool>> {
    let mut walls = Vec::new();
    for (offset, symbol) in cells.char_indices().filter(|&(_, symbol)| !is_space(symbol)) {
        let fail = |cause: String| text.error_in(line, offset, cause);
        if walls.len() == usize::from(MAX_SIDE) {
            return Err(fail(format!("the limit is {MAX_SIDE} columns")));
        }
        let cell = Cell::new(row, walls.len() as u16);
        let wall = ends.read(symbol, cell).map_err(|cause| fail(cause.to_string()))?;
        walls.push(wall.ok_or_else(|| {
            fail(format!("`{symbol}` is no cell: use . for free, # for a wall, S and G"))
        })?);
    }
    // Mazes are often drawn with spaces for free cells, which would quietly vanish here.
    let words: Vec<_> = cells.split(is_space).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && words.len() < walls.len() {
        let cause = "a space is no cell: write . for a free one";
        return Err(text.error_in(line, line.offset_of(words[0]) + words[0].len(), cause));
    }
    Ok(walls)
}
