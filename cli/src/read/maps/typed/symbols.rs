//! A character to a cell. A space is floor, unless the floor is written out.

use anyhow::{Result, bail};

use super::Row;
use crate::case::Map;
use crate::read::input::{Line, is_space};
use crate::read::maps::cells::{Cells, Value};
use crate::read::maps::key::Key;
use crate::read::maps::options::{Content, Options};

pub fn read(all: &[Row], options: &Options) -> Result<Map> {
    let rows: Vec<_> = all.iter().copied().filter(|(_, text)| !text.is_empty()).collect();
    let mut symbols = rows.iter().flat_map(|(_, text)| text.chars());
    let is_floor = |c: char| {
        c.is_ascii_digit() && options.content != Content::Walls
            || !is_space(c) && matches!(value(c, options), Ok(Value::Free))
    };
    let is_drawn = !symbols.clone().any(is_floor) && symbols.any(is_space);
    let floor = is_drawn.then(|| Floor::of(all, &rows)).transpose()?;
    let mut cells = Cells::new(options);
    for &(line, text) in &rows {
        let push = |(at, symbol): (usize, char)| {
            let value = if is_space(symbol) { Ok(Value::Free) } else { value(symbol, options) };
            value.and_then(|it| cells.push(it)).map_err(|cause| line.error(&text[at..], cause))
        };
        if let Some(Floor { indent, pitch, cols }) = floor {
            // Editors trim final spaces.
            let padded = text.char_indices().chain(std::iter::repeat((text.len(), ' ')));
            padded.skip(indent).step_by(pitch).take(cols).try_for_each(push)?;
        } else {
            text.char_indices().filter(|&(_, symbol)| !is_space(symbol)).try_for_each(push)?;
            check_spacing(line, text)?;
        }
        cells.end_row().map_err(|cause| line.error(&text[text.len()..], cause))?;
    }
    cells.finish()
}

/// Where the cells are in a drawing whose floor is spaces, in characters.
#[derive(Clone, Copy)]
struct Floor {
    indent: usize,
    /// 2 if a space also stands between any two cells.
    pitch: usize,
    cols: usize,
}

impl Floor {
    /// `rows` are those of `all` that are more than a comment. There is at least one.
    fn of(all: &[Row], rows: &[Row]) -> Result<Self> {
        let indent_of = |text: &str| text.chars().take_while(|&symbol| is_space(symbol)).count();
        let indent = rows.iter().map(|(_, text)| indent_of(text)).min().unwrap_or(0);
        let is_spread = |(_, text): &Row| text.chars().skip(indent + 1).step_by(2).all(is_space);
        let is_spaced = rows.iter().all(is_spread) && !rows[0].1.trim_start().contains("    ");
        let has_tab = |(_, text): &&Row| text.chars().skip(indent).any(|symbol| symbol == '\t');
        if let Some((line, text)) = rows.iter().find(has_tab).filter(|_| !is_spaced) {
            return Err(line.error(text, "a tab could be any number of cells: use spaces"));
        }
        let drawn = rows[0].0.at.line..=rows[rows.len() - 1].0.at.line;
        let lines: Vec<_> =
            all.iter().map(|row| row.0).filter(|it| drawn.contains(&it.at.line)).collect();
        let mut steps = lines.windows(2).map(|pair| (pair[1].at.line - pair[0].at.line, pair[1]));
        // A blank line after every row is only the file's spacing.
        let usual = steps.clone().map(|(step, _)| step).min().filter(|_| lines.len() > 2);
        if let Some((_, line)) = steps.find(|&(step, _)| step > usual.unwrap_or(1)) {
            let cause =
                "the blank line above could be a row of floor: remove it, or use . for floor";
            return Err(line.error(&line.text, cause));
        }
        let width = rows.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        let pitch = if is_spaced { 2 } else { 1 };
        Ok(Self { indent, pitch, cols: (width - indent).div_ceil(pitch) })
    }
}

/// Where the floor is written out, spaces stand between all the cells of a row or none.
fn check_spacing(line: &Line, text: &str) -> Result<()> {
    let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).collect();
    if words.len() == 1 || words.iter().all(|word| word.chars().count() == 1) {
        return Ok(());
    }
    let cause = match text.contains(|c: char| c.is_ascii_digit()) {
        true => "a cell is one character here: for longer numbers, use --format csv",
        false => "a space is no cell where other floor is written out: write . for it",
    };
    Err(line.error(&words[0][words[0].len()..], cause))
}

#[inline]
fn value(symbol: char, options: &Options) -> Result<Value> {
    let mut buffer = [0; 4];
    let word = symbol.encode_utf8(&mut buffer);
    if let Some(listed) = options.key.word(word) {
        return Ok(listed);
    }
    Ok(match symbol {
        '0'..='9' => options.value(f64::from(symbol as u8 - b'0'))?,
        _ if options.content == Content::Heights => {
            bail!("`{symbol}` is no height, which is a digit here: for walls, use `gridhop jump`")
        }
        '.' => Value::Free,
        '#' => Value::Wall,
        'S' | 's' => Value::Start,
        'G' | 'g' | 'E' | 'e' => Value::Goal,
        ',' | ';' => bail!("`{symbol}` is no cell: for a spreadsheet, use --format csv"),
        _ if options.content == Content::Costs => {
            bail!("`{symbol}` is no cell: use a digit for a cost, # for a wall, S and G")
        }
        _ if options.key.is_empty() || symbol == char::REPLACEMENT_CHARACTER => {
            bail!("`{symbol}` is no cell: use . for free, # for a wall, S and G, or {}", Key::HINT)
        }
        _ => options.other_value(word)?,
    })
}
