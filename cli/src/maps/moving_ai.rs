//! MovingAI `.map`.

use anyhow::Result;
use gridhop_core::{Cell, Size};

use super::map::{Map, side};
use super::text::{Text, is_space};
use crate::case::{Grid, WallGrid};
use crate::input::Input;
use crate::wording::{counted, quoted};

pub fn read(input: Input) -> Result<Map> {
    let mut text = Text::new(input);
    let size = read_header(&mut text)?;
    let mut walls = WallGrid::open(size);
    for row in 0..size.rows {
        let Some(line) = text.line()? else {
            return Err(text.error(format!("the map ends after {row} of its {} rows", size.rows)));
        };
        let symbols = line.text.trim_matches(is_space);
        let start = line.offset_of(symbols);
        for (col, symbol) in symbols.char_indices().take(size.cols.into()) {
            match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' => walls.set(Cell::new(row, col as u16), true),
                _ => {
                    let cause = format!("`{symbol}` is no cell: . G S are free, @ O T W are walls");
                    return Err(text.error_in(&line, start + col, cause));
                }
            }
        }
        if symbols.len() != usize::from(size.cols) {
            let found = counted(symbols.chars().count(), "cell");
            let cause = format!("this row has {found}, but the width is {}", size.cols);
            return Err(text.error_in(&line, start + symbols.len().min(size.cols.into()), cause));
        }
    }
    if let Some(line) = text.line()? {
        let cause = format!("more rows than the height of {}", size.rows);
        return Err(text.error_in(&line, 0, cause));
    }
    Ok(Grid::Walls(walls).into())
}

fn read_header(text: &mut Text) -> Result<Size> {
    let (mut typed, mut rows, mut cols) = (false, None, None);
    while let Some(line) = text.line()? {
        let words: Vec<_> = line.words().take(3).collect();
        let read_side = |what, value| {
            side(what, value).map_err(|cause| text.error_in(&line, line.offset_of(value), cause))
        };
        match (&*words[0].to_ascii_lowercase(), &words[1..], rows, cols) {
            ("type", _, _, _) if !typed => typed = true,
            ("height", [value], None, _) => rows = Some(read_side("the height", value)?),
            ("width", [value], _, None) => cols = Some(read_side("the width", value)?),
            ("map", [], Some(rows), Some(cols)) => return Ok(Size { rows, cols }),
            _ => {
                let expected = match (rows, cols) {
                    (None, _) => "`height H` of a MovingAI map",
                    (_, None) => "`width W`",
                    _ => "`map`",
                };
                let cause = format!("expected the line {expected}, found {}", quoted(&line.text));
                return Err(text.error_in(&line, 0, cause));
            }
        }
    }
    Err(text.error("the file ends before the line `map` of a MovingAI header"))
}
