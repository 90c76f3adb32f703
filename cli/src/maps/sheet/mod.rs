//! `.csv`, as a spreadsheet saves it: records become a table, and the table a grid.

mod records;
mod table;

use anyhow::{Result, bail};
use gridhop_core::judge::Problem;

use self::records::Records;
use self::table::Table;
use super::number::{Numbers, height, is_number};
use super::text::Text;
use super::{Map, Options};
use crate::input::Input;
use crate::wording::quoted;

/// What one field says about its cell.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    Empty,
    /// `NA` and its like.
    NoData,
    Height(i32),
    /// One of `.`, `#`, `S` and `G`.
    Symbol(char),
}

pub fn read(input: Input, options: Options) -> Result<Map> {
    let mut records = Records::new(Text::new(input))?;
    let mut numbers = Numbers::new(options.decimal_mark, records.point_is_decimal());
    records.preview().for_each(|field| numbers.learn_from(&field));
    let mut table = Table::new(options.problem);
    while let Some(record) = records.next()? {
        let read = |field: &str| match word(options.problem, field) {
            Some(value) => Ok(value),
            None => number(options, &mut numbers, field),
        };
        table.add(&record.fields, record.line.at.line, read).map_err(|(nth, cause)| {
            records.text.error_in(&record.line, record.offset_of_field(nth), cause)
        })?;
    }
    table.into_map(&records.text)
}

/// The value of a field that is no number.
fn word(problem: Problem, field: &str) -> Option<Value> {
    let is_any = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    match problem {
        _ if field.is_empty() => Some(Value::Empty),
        Problem::Climb => is_any(&["NA", "N/A", "#N/A", "NaN", "null"]).then_some(Value::NoData),
        Problem::Jump if is_any(&[".", "false"]) => Some(Value::Symbol('.')),
        Problem::Jump if is_any(&["#", "x", "true"]) => Some(Value::Symbol('#')),
        Problem::Jump if is_any(&["s", "g"]) => field.chars().next().map(Value::Symbol),
        Problem::Jump => None,
    }
}

fn number(options: Options, numbers: &mut Numbers, field: &str) -> Result<Value> {
    if options.problem == Problem::Climb {
        return Ok(Value::Height(height(numbers.read(field)?, options.height_scale)?));
    }
    let value = match field {
        "0" => 0.0,
        "1" => 1.0,
        _ if is_number(field) => numbers.read(field)?,
        _ => f64::NAN,
    };
    match value {
        0.0 => Ok(Value::Symbol('.')),
        1.0 => Ok(Value::Symbol('#')),
        _ => bail!("{} is no cell: 0 or . is free, and 1, # or x is a wall", quoted(field)),
    }
}
