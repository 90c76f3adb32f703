//! Bytes to tokens: line ends, comments, and the characters that take more than one byte.

use super::{Cause, MAX_LINE_LEN, ParseError, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Digit(u8),
    /// Only directly before a digit.
    Minus,
    Space,
    /// A comma or a semicolon.
    Delimiter,
    /// Any other character.
    Text,
    /// The start of one. Its text gives no tokens.
    Comment,
    LineEnd,
}

/// Byte sequences that are one token. Any other continuation of their first bytes is text.
const SEQUENCES: [(&[u8], Token); 7] = [
    (b"//", Token::Comment),
    (b"->", Token::Comment),
    (b"=>", Token::Comment),
    ("\u{a0}".as_bytes(), Token::Space),
    ("\u{200b}".as_bytes(), Token::Space),
    ("\u{3000}".as_bytes(), Token::Space),
    ("\u{feff}".as_bytes(), Token::Space),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Plain,
    /// A line feed here belongs to the line end before it.
    AfterCarriageReturn,
    InComment,
    /// Part-way through one of [`SEQUENCES`].
    InSequence {
        rest: &'static [u8],
        token: Token,
        is_minus: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Lexer {
    state: State,
    line: u32,
    /// The characters begun on this line.
    chars: u32,
    line_len: u32,
}

impl Lexer {
    pub const fn new() -> Self {
        Self { state: State::Plain, line: 1, chars: 0, line_len: 0 }
    }

    /// The place of the next character.
    pub fn position(&self) -> Position {
        Position { line: self.line, column: self.chars + 1 }
    }

    pub fn is_in_line(&self) -> bool {
        self.line_len > 0
    }

    fn next_line(&mut self) {
        *self = Self { line: self.line.saturating_add(1), ..Self::new() };
    }

    /// As [`next`](Self::next) in far fewer instructions, but only for a digit or a space.
    #[inline(always)]
    pub fn next_simple(&mut self, bytes: &mut &[u8]) -> Option<(Token, Position)> {
        let (token, rest) = match bytes.split_first()? {
            (byte @ b'0'..=b'9', rest) => (Token::Digit(byte - b'0'), rest),
            (b' ', rest) => (Token::Space, rest),
            _ => return None,
        };
        let at = self.position();
        (matches!(self.state, State::Plain) && self.line_len < MAX_LINE_LEN).then(|| {
            self.chars += 1;
            self.line_len += 1;
            *bytes = rest;
            (token, at)
        })
    }

    /// The next token and its place, or `None` when `bytes` runs out.
    pub fn next(&mut self, bytes: &mut &[u8]) -> Result<Option<(Token, Position)>, ParseError> {
        while let Some((&byte, rest)) = bytes.split_first() {
            if let State::InSequence { rest: wanted, token, is_minus } = self.state {
                let begun_at = Position { line: self.line, column: self.chars };
                let Some(wanted) = wanted.strip_prefix(&[byte]) else {
                    self.state = State::Plain;
                    let token =
                        if is_minus && byte.is_ascii_digit() { Token::Minus } else { Token::Text };
                    return Ok(Some((token, begun_at)));
                };
                *bytes = rest;
                self.count(byte)?;
                if wanted.is_empty() {
                    self.state =
                        if token == Token::Comment { State::InComment } else { State::Plain };
                    return Ok(Some((token, begun_at)));
                }
                self.state = State::InSequence { rest: wanted, token, is_minus };
                continue;
            }
            *bytes = rest;
            let at = self.position();
            if let Some(token) = self.read(byte)? {
                return Ok(Some((token, at)));
            }
        }
        Ok(None)
    }

    fn read(&mut self, byte: u8) -> Result<Option<Token>, ParseError> {
        if self.state == State::AfterCarriageReturn {
            self.state = State::Plain;
            if byte == b'\n' {
                return Ok(None);
            }
        }
        if let b'\r' | b'\n' = byte {
            self.next_line();
            if byte == b'\r' {
                self.state = State::AfterCarriageReturn;
            }
            return Ok(Some(Token::LineEnd));
        }
        self.count(byte)?;
        if self.state == State::InComment {
            return Ok(None);
        }
        Ok(Some(match byte {
            b'0'..=b'9' => Token::Digit(byte - b'0'),
            b' ' | b'\t' | 0x0c | 0x1a => Token::Space,
            b',' | b';' => Token::Delimiter,
            b'#' => {
                self.state = State::InComment;
                Token::Comment
            }
            _ => {
                let begun = SEQUENCES
                    .iter()
                    .find_map(|&(all, token)| Some((all.strip_prefix(&[byte])?, token)));
                let Some((rest, token)) = begun else { return Ok(Some(Token::Text)) };
                self.state = State::InSequence { rest, token, is_minus: byte == b'-' };
                return Ok(None);
            }
        }))
    }

    fn count(&mut self, byte: u8) -> Result<(), ParseError> {
        if byte == 0 {
            return Err(Cause::NotText.at(self.position()));
        }
        if self.line_len == MAX_LINE_LEN {
            return Err(Cause::LineTooLong.at(self.position()));
        }
        self.line_len += 1;
        let continues_a_character = byte & 0xc0 == 0x80;
        self.chars += u32::from(!continues_a_character);
        Ok(())
    }
}
