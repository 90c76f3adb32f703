//! MovingAI `.map`.

use anyhow::{Context, Result, bail};
use gridhop_core::{Cell, Size};

use super::cells::side;
use crate::map::{Grid, MapFile, Obstacle, WallGrid};
use crate::read::input::{Input, Text};
use crate::system::wording::{counted, quoted};

pub fn read(input: Input) -> Result<MapFile> {
    let mut text = Text::new(input);
    let size @ Size { rows, cols } = read_header(&mut text)?;
    let mut file = MapFile::from(Grid::Walls(WallGrid::open(size)));
    for row in 0..rows {
        let line = text.line()?;
        let line = line.with_context(|| format!("the map ends after {row} of its {rows} rows"))?;
        let symbols = line.trimmed();
        for (col, byte) in (0..cols).zip(symbols.bytes()) {
            match byte.to_ascii_uppercase() {
                // The League of Robot Runners marks its stations with E.
                b'.' | b'G' | b'S' | b'E' => {}
                b'@' | b'O' | b'T' => file.map.set(Cell::new(row, col), Some(Obstacle::Wall)),
                b'W' => file.map.set(Cell::new(row, col), Some(Obstacle::Water)),
                _ => {
                    let rest = &symbols[col.into()..];
                    let symbol = &rest[..rest.ceil_char_boundary(1)];
                    let known = ". G S E are free, @ O T are walls, W is water";
                    return Err(line.error(rest, format!("`{symbol}` is not a cell: {known}")));
                }
            }
        }
        if symbols.len() != usize::from(cols) {
            let found = counted(symbols.chars().count(), "cell");
            let cause = format!("this row has {found}, but the width is {cols}");
            return Err(line.error(&symbols[symbols.len().min(cols.into())..], cause));
        }
    }
    match text.line()? {
        Some(line) => Err(line.error(&line.text, format!("more rows than the height of {rows}"))),
        None => Ok(file),
    }
}

fn read_header(text: &mut Text) -> Result<Size> {
    let (mut typed, mut rows, mut cols) = (false, None, None);
    while let Some(line) = text.line()? {
        let words: Vec<_> = line.words().take(3).collect();
        let read_side = |what, value| side(what, value).map_err(|cause| line.error(value, cause));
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
                return Err(line.error(&line.text, cause));
            }
        }
    }
    bail!("the file ends before the line `map` of a MovingAI header")
}
