//! A first line that gives the size of the grid below it, as exercises and judges write one.

use anyhow::Result;
use gridhop_core::{MAX_SIDE, Size};

use super::options::Options;
use crate::map::MapFile;
use crate::read::input::Line;

type Reader = fn(&[Line], &Options) -> Result<MapFile>;

/// Reads `lines` with `read`, but for a first line that is the size of the rest.
pub fn read(lines: &[Line], options: &Options, read: Reader) -> Result<MapFile> {
    let mut filled = lines.iter().enumerate().filter(|(_, line)| !line.trimmed().is_empty());
    let (Some((nth, first)), Some((_, second))) = (filled.next(), filled.next()) else {
        return read(lines, options);
    };
    let Some(numbers) = numbers(first).filter(|_| !options.no_header) else {
        return read(lines, options);
    };
    let (one, other) = (numbers[0], *numbers.get(1).unwrap_or(&numbers[0]));
    let fit = read(&lines[nth + 1..], options).and_then(|file| {
        let size @ Size { rows, cols } = file.map.grid.size();
        let cause = format!("this line is neither a row of cells nor the size of the {size} below");
        let fits = [(one, other), (other, one)].contains(&(rows.into(), cols.into()));
        if fits { Ok(file) } else { Err(first.error(&first.text, cause)) }
    });
    let mut file = match fit {
        Ok(file) => file,
        Err(error) => {
            let is_no_row = numbers.len() > 1 && second.words().count() != numbers.len();
            return read(lines, options).map_err(|as_row| if is_no_row { error } else { as_row });
        }
    };
    let size = file.map.grid.size();
    let could_be_row = numbers.len() == usize::from(size.cols)
        && numbers.iter().all(|&number| options.value(number.into()).is_ok());
    if could_be_row && !options.header {
        let cause = "this line could be the size of the grid or a row of cells: add --header to \
                     skip it, or --no-header";
        return match size.rows {
            1 => read(lines, options),
            _ => Err(first.error(&first.text, cause)),
        };
    }
    if let Some(third) = numbers.get(2) {
        file.notes.push(format!(
            "the first line gives the size, and its third number, {third}, is ignored"
        ));
    }
    Ok(file)
}

/// Two sides and perhaps a third number, or the side of a square. Only spaces stand between them:
/// with a sheet's separators, such a line is a row that may have lost a field.
fn numbers(line: &Line) -> Option<Vec<u32>> {
    let words = line.trimmed().split([' ', '\u{a0}']).filter(|word| !word.is_empty());
    let numbers: Vec<u32> = words.take(4).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_side = |side: u32| (1..=MAX_SIDE.into()).contains(&side);
    let is_size = match numbers[..] {
        // After a 1 or a 2 alone, judge text is likelier.
        [side] => side > 2 && is_side(side) && !line.trimmed().starts_with('0'),
        [one, other] | [one, other, _] => is_side(one) && is_side(other),
        _ => false,
    };
    is_size.then_some(numbers)
}
