//! The numbers of one line that is not a row of cells.

use super::lexer::{Lexer, Token};
use super::{Cause, Field, ParseError, Position};

const MAX_DIGITS: u32 = 20;

/// The longest line that means anything is a climb case's first.
const MAX_NUMBERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// `None` past `u32::MAX`.
    value: Option<u32>,
    pub at: Position,
    negative: bool,
    pub digits: u32,
    pub leading_zero: bool,
    /// Whether it is made of 0 and 1 alone.
    pub binary: bool,
}

impl Number {
    const fn new(at: Position) -> Self {
        Self { value: Some(0), at, negative: false, digits: 0, leading_zero: false, binary: true }
    }

    pub fn within(self, field: Field, min: u32, max: u32) -> Result<u32, ParseError> {
        match self.value {
            _ if self.negative => Err(Cause::Negative(field).at(self.at)),
            Some(value) if (min..=max).contains(&value) => Ok(value),
            _ => Err(Cause::OutOfRange { field, min, max }.at(self.at)),
        }
    }
}

/// Finds a number that follows an empty field.
#[derive(Clone, Copy, Debug)]
pub struct Fields {
    is_filled: bool,
    any_empty: bool,
}

impl Fields {
    pub const NEW: Self = Self { is_filled: false, any_empty: false };

    pub fn delimit(&mut self) {
        self.any_empty |= !self.is_filled;
        self.is_filled = false;
    }

    #[inline]
    pub fn fill(&mut self, at: Position) -> Result<(), ParseError> {
        self.is_filled = true;
        if self.any_empty { Err(Cause::EmptyField.at(at)) } else { Ok(()) }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub numbers: [Number; MAX_NUMBERS],
    /// Of all the numbers, also those that were not kept.
    pub count: u32,
    /// Where the first character that is no part of a number stands.
    pub text_at: Option<Position>,
    in_number: bool,
    fields: Fields,
}

impl Line {
    pub const fn new() -> Self {
        let numbers = [Number::new(Position { line: 0, column: 0 }); MAX_NUMBERS];
        Self { numbers, count: 0, text_at: None, in_number: false, fields: Fields::NEW }
    }

    pub fn clear(&mut self) {
        (self.count, self.text_at, self.in_number, self.fields) = (0, None, false, Fields::NEW);
    }

    /// A line that starts with text is prose, whatever follows.
    fn is_prose(&self) -> bool {
        self.count == 0 && self.text_at.is_some()
    }

    pub fn accept(&mut self, token: Token, at: Position) -> Result<(), ParseError> {
        if self.is_prose() {
            return Ok(());
        }
        if token == Token::Minus && self.in_number {
            self.text_at.get_or_insert(at);
        }
        if let Token::Minus | Token::Digit(_) = token {
            return self.extend_number(token, at);
        }
        self.in_number = false;
        match token {
            Token::Delimiter => self.fields.delimit(),
            Token::Text => _ = self.text_at.get_or_insert(at),
            _ => {}
        }
        Ok(())
    }

    /// Takes digits and spaces.
    #[inline(never)]
    pub fn take_simple(&mut self, lexer: &mut Lexer, bytes: &mut &[u8]) -> Result<(), ParseError> {
        while !self.is_prose()
            && let Some((token, at)) = lexer.next_simple(bytes)
        {
            if token == Token::Space {
                self.in_number = false;
            } else {
                self.extend_number(token, at)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn extend_number(&mut self, token: Token, at: Position) -> Result<(), ParseError> {
        let begins = !self.in_number || token == Token::Minus;
        if begins {
            self.fields.fill(at)?;
            self.count += 1;
            self.in_number = true;
        }
        let Some(number) = self.numbers.get_mut((self.count as usize).wrapping_sub(1)) else {
            return Ok(());
        };
        if begins {
            *number = Number::new(at);
        }
        let Token::Digit(digit) = token else {
            (number.negative, number.binary) = (true, false);
            return Ok(());
        };
        number.leading_zero |= number.digits == 1 && number.value == Some(0) && !number.negative;
        number.binary &= digit <= 1;
        number.digits += 1;
        // `checked_mul` would be a call to 64-bit arithmetic on a Cortex-M0.
        let value = number.value.filter(|&value| value <= u32::MAX / 10);
        number.value = value.and_then(|value| (value * 10).checked_add(digit.into()));
        if number.digits > MAX_DIGITS { Err(Cause::NumberTooLong.at(number.at)) } else { Ok(()) }
    }
}
