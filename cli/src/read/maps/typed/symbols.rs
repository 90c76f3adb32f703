//! A character to a cell. A space is floor, unless the floor is written out.

use std::fmt::Display;

use anyhow::{Error, Result, bail};
use gridhop_core::judge::Position;
use gridhop_core::typed::{Cause, Event, ParseError, Parser, Symbol};

use super::Row;
use crate::case::Map;
use crate::read::input::{Line, error_at, is_space};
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
    let (mut cells, mut parser) = (Cells::new(options), Parser::new());
    let floor = is_drawn.then(|| Floor::of(all, &rows)).transpose()?;
    for &(line, text) in &rows {
        match floor {
            Some(floor) => floor.read_row((line, text), options, &mut cells)?,
            None => parse_row((line, text), &mut parser, options, &mut cells)?,
        }
        cells.end_row().map_err(|cause| line.error(&text[text.len()..], cause))?;
    }
    cells.finish()
}

/// Where the floor is written out, the grid is one that a board reads too.
fn parse_row(row: Row, parser: &mut Parser, options: &Options, cells: &mut Cells) -> Result<()> {
    let (line, text) = row;
    // A line end settles whether a last slash is a cell.
    for mut bytes in [text.as_bytes(), b"\n"] {
        while let Some(Event::Cell(_, symbol)) =
            parser.push(&mut bytes).map_err(|error| explained(error, row))?
        {
            let spelling = || match symbol {
                Symbol::Other(other) => other,
                _ => text.as_bytes()[text.len() - bytes.len() - 1].into(),
            };
            meaning(symbol, spelling, options)
                .and_then(|value| cells.push(value))
                .map_err(|cause| error_in(line, parser.position(), cause))?;
        }
    }
    Ok(())
}

fn explained(ParseError { at, cause }: ParseError, (line, text): Row) -> Error {
    let cause = match cause {
        Cause::UnevenSpaces if text.contains(|c: char| c.is_ascii_digit()) => {
            "a cell is one character here: for longer numbers, use --format csv"
        }
        Cause::UnevenSpaces => {
            "a space is no cell where other floor is written out: write . for it"
        }
        _ => return error_in(line, at, cause),
    };
    error_in(line, at, cause)
}

/// The parser has not seen the lines that are no rows, so only its column holds.
fn error_in(line: &Line, Position { column, .. }: Position, cause: impl Display) -> Error {
    error_at(Position { column, ..line.at }, Some(&line.text), cause)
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

    fn read_row(self, (line, text): Row, options: &Options, cells: &mut Cells) -> Result<()> {
        // Editors trim final spaces.
        let padded = text.char_indices().chain(std::iter::repeat((text.len(), ' ')));
        padded.skip(self.indent).step_by(self.pitch).take(self.cols).try_for_each(|(at, symbol)| {
            let value = if is_space(symbol) { Ok(Value::Free) } else { value(symbol, options) };
            value.and_then(|it| cells.push(it)).map_err(|cause| line.error(&text[at..], cause))
        })
    }
}

#[inline]
fn value(character: char, options: &Options) -> Result<Value> {
    meaning(character.into(), || character, options)
}

/// `spelling` tells apart what is one symbol to the parser, such as G and E.
#[inline]
fn meaning(symbol: Symbol, spelling: impl Fn() -> char, options: &Options) -> Result<Value> {
    let word = || spelling().to_string();
    if let Some(listed) = options.key.words().next().and_then(|_| options.key.word(&word())) {
        return Ok(listed);
    }
    Ok(match symbol {
        Symbol::Number(digit) => options.value(digit.into())?,
        _ if options.content == Content::Heights => {
            bail!("`{}` is no height, which is a digit here: for walls, use `gridhop jump`", word())
        }
        Symbol::Free => Value::Free,
        Symbol::Wall => Value::Wall,
        Symbol::Start => Value::Start,
        Symbol::Goal => Value::Goal,
        Symbol::Other(other @ (',' | ';')) => {
            bail!("`{other}` is no cell: for a spreadsheet, use --format csv")
        }
        Symbol::Other(other) if options.content == Content::Costs => {
            bail!("`{other}` is no cell: use a digit for a cost, # for a wall, S and G")
        }
        Symbol::Other(other) if options.key.is_empty() || other == char::REPLACEMENT_CHARACTER => {
            bail!("`{other}` is no cell: use . for free, # for a wall, S and G, or {}", Key::HINT)
        }
        Symbol::Other(other) => options.other_value(other)?,
    })
}
