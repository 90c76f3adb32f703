//! The rows of a jump grid: cells with separators between them, or one unbroken string of cells.

use super::lexer::{Lexer, Token};
use super::line::Fields;
use super::{Cause, ParseError, Position, Run};
use crate::{Cell, Size};

const RUN_LEN: u32 = u32::BITS;

#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub size: Size,
    /// The rows finished.
    pub done: u16,
    /// Whether the last row finished was one string of cells.
    pub unspaced: bool,
    row: Row,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// It goes on counting past the width, for the error message.
    cells: u32,
    /// The cells in the string of digits being read.
    in_string: u32,
    /// Where the string of several digits begins, if the row has one.
    long_string_at: Option<Position>,
    first_surplus_at: Option<Position>,
    fields: Fields,
}

impl Row {
    const NEW: Self = Self {
        cells: 0,
        in_string: 0,
        long_string_at: None,
        first_surplus_at: None,
        fields: Fields::NEW,
    };
}

impl Rows {
    pub const fn new(size: Size) -> Self {
        Self { size, done: 0, unspaced: false, row: Row::NEW }
    }

    pub fn accept(&mut self, token: Token, at: Position) -> Result<Option<Run>, ParseError> {
        match token {
            Token::Digit(digit @ (0 | 1)) => return self.cell(digit, at),
            Token::Digit(_) | Token::Minus | Token::Text => return Err(Cause::BadCell.at(at)),
            Token::Delimiter => self.row.fields.delimit(),
            Token::Space | Token::Comment => {}
            Token::LineEnd => self.end_line(at)?,
        }
        self.row.in_string = 0;
        Ok(None)
    }

    /// Takes digits and spaces, and gives their cells as one run. An event for each cell would cost
    /// a microcontroller more than the reading does.
    #[inline(never)]
    pub fn take_simple(
        &mut self,
        lexer: &mut Lexer,
        bytes: &mut &[u8],
    ) -> Result<Option<Run>, ParseError> {
        let first = self.row.cells;
        let mut walls = 0;
        while self.row.cells < (first + RUN_LEN).min(self.size.cols.into())
            && !matches!(bytes, [b'2'..=b'9', ..])
            && let Some((token, at)) = lexer.next_simple(bytes)
        {
            if let Token::Digit(digit) = token {
                walls |= u32::from(digit) << ((self.row.cells - first) % RUN_LEN);
                self.cell(digit, at)?;
            } else {
                self.row.in_string = 0;
            }
        }
        Ok((self.row.cells > first)
            .then_some(Run { first: Cell::new(self.done, first as u16), walls }))
    }

    #[inline(always)]
    fn cell(&mut self, digit: u8, at: Position) -> Result<Option<Run>, ParseError> {
        let row = &mut self.row;
        row.fields.fill(at)?;
        if row.in_string == 1 {
            row.long_string_at = Some(Position { column: at.column - 1, ..at });
        }
        // Among other cells, `10` is the number ten.
        if let Some(string_at) = row.long_string_at
            && row.in_string != row.cells
        {
            return Err(Cause::BadCell.at(string_at));
        }
        let col = row.cells;
        row.cells += 1;
        row.in_string += 1;
        if col >= self.size.cols.into() {
            row.first_surplus_at.get_or_insert(at);
            return Ok(None);
        }
        Ok(Some(Run { first: Cell::new(self.done, col as u16), walls: digit.into() }))
    }

    fn end_line(&mut self, at: Position) -> Result<(), ParseError> {
        let row = core::mem::replace(&mut self.row, Row::NEW);
        let (found, width) = (row.cells, u32::from(self.size.cols));
        if found == width {
            self.done += 1;
            self.unspaced = row.long_string_at.is_some();
        } else if self.done == 0 && found == self.size.rows.into() {
            return Err(Cause::SwappedSides { found, width }.at(row.first_surplus_at.unwrap_or(at)));
        } else if found > 0 {
            return Err(Cause::RowLength { found, width }.at(row.first_surplus_at.unwrap_or(at)));
        }
        Ok(())
    }
}
