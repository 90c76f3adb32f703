//! A grid as a program's list. It has one of three forms, and all else is refused:
//!
//! - **Nested:** a list for each row, as in `[[0, 1], [1, 0]]`. The outer brackets may be left out.
//! - **Flat:** one list, in which `;` and the end of a line each end a row, as in `[0 1; 1 0]`.
//! - **Strings:** a string for each row, as in `["S#", ".G"]` or `[["S#"], [".G"]]`.

use anyhow::{Result, bail, ensure};
use gridhop_core::{MAX_SIDE, Size};

use super::drawing;
use super::row::Row;
use super::tokens::{Source, Token};
use crate::map::MapFile;
use crate::read::maps::cells::Cells;
use crate::read::maps::fields::Fields;
use crate::read::maps::options::{Content, Options};
use crate::read::maps::value::Value;
use crate::system::wording::quoted;

pub fn read(source: Source, options: &Options) -> Result<MapFile> {
    let list = List::new(source);
    if let Some(strings) = list.row_strings(options)? {
        return drawing::read_strings(&strings, options);
    }
    let (fields, mut cells) = (Fields::new(options, true), Cells::new(options));
    let empty = if options.content == Content::Walls { Value::Free } else { Value::Wall };
    list.walk(&mut |event| match event {
        Event::Item(item) => {
            let value = fields.read(item.string().unwrap_or(item.text).trim_matches(' '))?;
            cells.push(value.unwrap_or(empty))
        }
        Event::RowEnd => cells.end_row(),
    })?;
    let file = cells.finish()?;
    list.check_size(file.map.grid.size())?;
    Ok(file)
}

enum Event<'a> {
    Item(Token<'a>),
    RowEnd,
}

struct List<'a> {
    source: Source<'a>,
    /// How many brackets are open around each item.
    item_depth: usize,
    is_flat: bool,
}

impl<'a> List<'a> {
    fn new(source: Source<'a>) -> Self {
        let mut openings = source.tokens().filter(|token| token.is_opening());
        let leading = source.tokens().take_while(|token| token.is_opening()).count();
        Self { source, item_depth: leading.clamp(1, 2), is_flat: openings.nth(1).is_none() }
    }

    /// Checks the grammar, and gives `visit` the items and the ends of the rows. An error of
    /// `visit` is given its place.
    fn walk(&self, visit: &mut dyn FnMut(Event<'a>) -> Result<()>) -> Result<()> {
        let (mut closers, mut previous) = (Vec::new(), None::<Token>);
        // The last item of a row that has not ended.
        let mut last_item = None::<Token>;
        for token in self.source.tokens() {
            let starts_line = |item: &mut Token| item.line.at.line != token.line.at.line;
            if let Some(item) = last_item.take_if(|item| self.is_flat && starts_line(item)) {
                visit(Event::RowEnd).map_err(|cause| item.error(cause))?;
            }
            let is_in_row = closers.len() == self.item_depth;
            let mut step = || match token.text {
                "[" | "{" | "(" => {
                    ensure!(!is_in_row, "a cell is one value, not a list");
                    let is_second = closers.is_empty() && previous.is_some();
                    ensure!(!is_second || self.item_depth == 1, "a second list begins here");
                    closers.push(closer_of(token.text));
                    Ok(())
                }
                // It closes the `np.array(` of the declaration.
                ")" if closers.is_empty() => Ok(()),
                "]" | "}" | ")" => {
                    ensure!(closers.pop() == Some(token.text), "this bracket matches no open one");
                    let ends_row = last_item.take().is_some() || is_in_row && !self.is_flat;
                    if ends_row { visit(Event::RowEnd) } else { Ok(()) }
                }
                ";" if is_in_row => {
                    ensure!(self.is_flat, "`;` ends a row only where rows have no brackets");
                    last_item.take().map_or(Ok(()), |_| visit(Event::RowEnd))
                }
                "," if is_in_row && !previous.is_some_and(Token::is_item) => {
                    bail!("an item is missing before this comma")
                }
                "," | ";" => Ok(()),
                text => {
                    ensure!(is_in_row, "{} is outside the rows of the list", quoted(text));
                    let is_open_string = text.starts_with(['"', '\'']) && token.string().is_none();
                    ensure!(!is_open_string, "this string has no closing quote");
                    last_item = Some(token);
                    visit(Event::Item(token))
                }
            };
            step().map_err(|cause| token.error(cause))?;
            previous = Some(token);
        }
        ensure!(closers.is_empty(), "the list is cut short: a bracket is still open");
        Ok(())
    }

    /// The rows, if the list has a string for each. Strings of one character are cells, and so are
    /// the names that `--free` or `--walls` lists.
    fn row_strings(&self, options: &Options) -> Result<Option<Vec<Row<'a>>>> {
        let (mut strings, mut are_rows, mut items_in_row) = (Vec::new(), true, 0);
        self.walk(&mut |event| {
            let Event::Item(item) = event else {
                items_in_row = 0;
                return Ok(());
            };
            items_in_row += 1;
            let string = item.string().filter(|text| options.key.word(text).is_none());
            are_rows &= string.is_some() && (self.is_flat || items_in_row == 1);
            // One row too many is enough for the limit to be reported.
            if are_rows && strings.len() <= MAX_SIDE.into() {
                // C's strings are often ready to be printed.
                strings.extend(string.map(|text| (item.line, text.trim_end_matches("\\n"))));
            }
            Ok(())
        })?;
        are_rows &= strings.iter().any(|(_, text)| text.chars().nth(1).is_some());
        Ok(are_rows.then_some(strings))
    }

    /// Refuses a list whose layout says that it has other rows than those that were read.
    fn check_size(&self, size: Size) -> Result<()> {
        let mut items = self.source.tokens().filter(|token| token.is_item());
        if size.rows == 1
            && let Some(first) = items.next()
            && let Some(wrapped) = items.find(|item| item.line.at.line != first.line.at.line)
        {
            return Err(wrapped.error(
                "this line could be a new row or the rest of the first: give each row its own \
                 brackets, or put the row on one line",
            ));
        }
        let declared: Vec<_> = self.source.declared_sizes().map(str::parse::<u16>).collect();
        let fits = match declared[..] {
            [Ok(one), Ok(other)] => [Size::new(one, other), Size::new(other, one)].contains(&size),
            [_, _] => size.rows > 1,
            _ => true,
        };
        ensure!(
            fits || !self.is_flat,
            "the lines of this list make {size}, but its declaration gives another size: put each row \
             on a line of its own"
        );
        Ok(())
    }
}

fn closer_of(opening: &str) -> &'static str {
    match opening {
        "[" => "]",
        "{" => "}",
        _ => ")",
    }
}
