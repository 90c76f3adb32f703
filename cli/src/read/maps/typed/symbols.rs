//! A character to a cell, where the floor is written out. A board reads such a grid too.

use std::fmt::Display;

use anyhow::{Error, Result, bail};
use gridhop_core::judge::Position;
use gridhop_core::typed::{Cause, Event, ParseError, Parser, Symbol};

use super::row::Row;
use crate::map::MapFile;
use crate::read::input::{Line, error_at};
use crate::read::maps::cells::Cells;
use crate::read::maps::key::Key;
use crate::read::maps::options::{Content, Options};
use crate::read::maps::value::Value;

pub fn read(rows: &[Row], options: &Options) -> Result<MapFile> {
    let (mut cells, mut parser) = (Cells::new(options), Parser::new());
    let mut known = [None; _];
    for &(line, text) in rows.iter().filter(|(_, text)| !text.is_empty()) {
        parse_row((line, text), &mut parser, options, &mut known, &mut cells)?;
        cells.end_row().map_err(|cause| line.error(&text[text.len()..], cause))?;
    }
    cells.finish()
}

/// `known` has the meaning of each ASCII character that has come before.
fn parse_row(
    row: Row,
    parser: &mut Parser,
    options: &Options,
    known: &mut [Option<Value>; 128],
    cells: &mut Cells,
) -> Result<()> {
    let (line, text) = row;
    // A line end settles whether a last slash is a cell.
    for mut bytes in [text.as_bytes(), b"\n"] {
        while let Some(Event::Cell(_, symbol)) =
            parser.push(&mut bytes).map_err(|error| explained(error, row))?
        {
            let spelling = match symbol {
                Symbol::Other(other) => other,
                _ => text.as_bytes()[text.len() - bytes.len() - 1].into(),
            };
            let value = match known.get_mut(spelling as usize) {
                Some(Some(value)) => Ok(*value),
                Some(new) => value(spelling, options).inspect(|&value| *new = Some(value)),
                None => value(spelling, options),
            };
            value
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
            "this space could be a free cell or only spacing: write . for a free cell, or remove it"
        }
        _ => return error_in(line, at, cause),
    };
    error_in(line, at, cause)
}

/// The parser has not seen the lines that are no rows, so only its column holds.
fn error_in(line: &Line, Position { column, .. }: Position, cause: impl Display) -> Error {
    error_at(Position { column, ..line.at }, Some(&line.text), cause)
}

/// The key may tell apart what is one symbol to the parser, such as G and E.
pub fn value(character: char, options: &Options) -> Result<Value> {
    let word = || character.to_string();
    if let Some(listed) = options.key.words().next().and_then(|_| options.key.word(&word())) {
        return Ok(listed);
    }
    Ok(match character.into() {
        Symbol::Number(digit) => options.value(digit.into())?,
        _ if options.content == Content::Heights => {
            bail!(
                "`{}` is not a height: each height is one digit here. For walls, use `gridhop jump`",
                word()
            )
        }
        Symbol::Free => Value::Free,
        Symbol::Wall => Value::Wall,
        Symbol::Start => Value::Start,
        Symbol::Goal => Value::Goal,
        Symbol::Other(other @ (',' | ';')) => {
            bail!("`{other}` is not a cell: for a spreadsheet, use --format csv")
        }
        Symbol::Other(other) if options.content == Content::Costs => {
            bail!("`{other}` is not a cell: use a digit for a cost, # for a wall, S and G")
        }
        Symbol::Other(other) if options.key.is_empty() || other == char::REPLACEMENT_CHARACTER => {
            bail!(
                "`{other}` is not a cell: use . for free, # for a wall, S and G, or {}",
                Key::HINT
            )
        }
        Symbol::Other(other) => options.other_value(other)?,
    })
}
