use core::mem;

use super::utf8::Decoder;
use super::{Cause, Event, ParseError, Symbol, is_space};
use crate::judge::Position;
use crate::{Cell, MAX_SIDE, Size};

/// Reads one grid. Lines end in LF, CRLF or CR, and **the last needs its line end too**.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    decoder: Decoder,
    has_long_numbers: bool,
    /// A number or a slash, which the next character may add to, and its column.
    open: Option<(Symbol, u32)>,
    after_carriage_return: bool,
    /// The rows that have ended, and the cells of the first.
    rows: u16,
    cols: u16,
    lines_ended: u32,
    line: Line,
    failure: Option<ParseError>,
}

/// What the line in hand has held so far.
#[derive(Clone, Debug, Default)]
struct Line {
    characters: u32,
    cells: u16,
    /// Where the last cell began.
    cell_column: u32,
    /// Where the first space between two cells is.
    first_gap: Option<u32>,
    has_touching_cells: bool,
    has_comment: bool,
}

impl Parser {
    /// Each digit is a cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Digits that touch are one number. Spaces must part two numbers, and may stand anywhere.
    pub fn with_long_numbers() -> Self {
        Self { has_long_numbers: true, ..Self::default() }
    }

    /// The rows that have ended, and their length.
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    /// Where the cell of the last event begins.
    pub fn position(&self) -> Position {
        self.at(self.line.cell_column)
    }

    /// Takes bytes off the front of `input` until it has an event. Call it until it gives `None`,
    /// which means that `input` is used up.
    ///
    /// # Errors
    ///
    /// The first fault of the text, and the same again on every later call.
    #[inline]
    pub fn push(&mut self, input: &mut &[u8]) -> Result<Option<Event>, ParseError> {
        while self.failure.is_none()
            && let Some(character) = self.decoder.next(input)
        {
            match self.take(character) {
                Ok(None) => {}
                Ok(event) => return Ok(event),
                Err(error) => self.failure = Some(error),
            }
        }
        self.failure.map_or(Ok(None), Err)
    }

    #[inline]
    fn take(&mut self, character: char) -> Result<Option<Event>, ParseError> {
        match (self.open.take(), Symbol::from(character)) {
            (None, _) => {}
            (Some((Symbol::Number(number), column)), Symbol::Number(digit)) => {
                let number = number.saturating_mul(10).saturating_add(digit);
                self.open = Some((Symbol::Number(number), column));
                self.line.characters = self.line.characters.saturating_add(1);
                return Ok(None);
            }
            (Some((Symbol::Other('/'), _)), Symbol::Other('/')) => self.line.has_comment = true,
            (Some((symbol, column)), _) => {
                self.decoder.put_back(character);
                return self.cell(symbol, column);
            }
        }
        let after_carriage_return =
            mem::replace(&mut self.after_carriage_return, character == '\r');
        match character {
            '\n' if after_carriage_return => return Ok(None),
            '\n' | '\r' => return self.end_line(),
            _ if self.line.has_comment => return Ok(None),
            _ => self.line.characters = self.line.characters.saturating_add(1),
        }
        if is_space(character) {
            return Ok(None);
        }
        let (symbol, column) = (Symbol::from(character), self.line.characters);
        if character == '/' || self.has_long_numbers && character.is_ascii_digit() {
            self.open = Some((symbol, column));
            return Ok(None);
        }
        self.cell(symbol, column)
    }

    #[inline]
    fn cell(&mut self, symbol: Symbol, column: u32) -> Result<Option<Event>, ParseError> {
        let after_last = mem::replace(&mut self.line.cell_column, column).saturating_add(1);
        if self.line.cells > 0 && after_last == column {
            self.line.has_touching_cells = true;
        } else if self.line.cells > 0 {
            self.line.first_gap.get_or_insert(after_last);
        }
        let cell = Cell::new(self.rows, self.line.cells);
        if cell.row.max(cell.col) == MAX_SIDE {
            let cause =
                if cell.row == MAX_SIDE { Cause::TooManyRows } else { Cause::TooManyColumns };
            return Err(ParseError { at: self.position(), cause });
        }
        self.line.cells += 1;
        Ok(Some(Event::Cell(cell, symbol)))
    }

    fn end_line(&mut self) -> Result<Option<Event>, ParseError> {
        let line @ Line { cells: found, .. } = mem::take(&mut self.line);
        if found > 0 {
            let first = if self.rows == 0 { found } else { self.cols };
            let is_uneven = line.has_touching_cells && !self.has_long_numbers;
            if let Some(column) = line.first_gap.filter(|_| is_uneven) {
                return Err(ParseError { at: self.at(column), cause: Cause::UnevenSpaces });
            } else if found != first {
                let at = self.at(line.cell_column.saturating_add(1));
                return Err(ParseError { at, cause: Cause::Ragged { found, first } });
            }
            (self.rows, self.cols) = (self.rows + 1, first);
        }
        self.lines_ended = self.lines_ended.saturating_add(1);
        Ok((found == 0 && !line.has_comment).then_some(Event::BlankLine))
    }

    fn at(&self, column: u32) -> Position {
        Position { line: self.lines_ended.saturating_add(1), column }
    }
}
