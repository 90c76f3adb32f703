//! The brackets, separators and items of a pasted list, without the program text around them.

use std::fmt::Display;

use anyhow::Error;

use super::row::Row;
use crate::read::input::{Line, is_space};

const PUNCTUATION: [char; 8] = ['[', ']', '{', '}', '(', ')', ',', ';'];
const QUOTES: [char; 2] = ['"', '\''];
/// Python's and MATLAB's.
const COMMENT_MARKS: [char; 2] = ['#', '%'];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub line: &'a Line,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    pub fn is_opening(self) -> bool {
        self.text.starts_with(['[', '{', '('])
    }

    pub fn is_item(self) -> bool {
        !self.text.starts_with(PUNCTUATION)
    }

    /// What stands between the quotes, if this is a string.
    pub fn string(self) -> Option<&'a str> {
        QUOTES.into_iter().find_map(|quote| self.text.strip_prefix(quote)?.strip_suffix(quote))
    }

    pub fn error(self, cause: impl Display) -> Error {
        self.line.error(self.text, cause)
    }
}

/// Whether a line begins a list, perhaps after a declaration.
pub fn opens_list(line: &str) -> bool {
    let (declaration, value) = split_declaration(line);
    // A title may have a remark in parentheses, so a tuple must go on with a row or a new line.
    let opens_row = |rest: &str| rest.is_empty() || rest.starts_with(['(', '[', '"', '\'']);
    let is_tuple = value.strip_prefix('(').is_some_and(|rest| opens_row(rest.trim_start()));
    value.starts_with(['[', '{']) || is_tuple && !declaration.is_empty()
}

/// Splits off the likes of `grid =`, `np.array(` and `int[,] grid = new int[,]`.
fn split_declaration(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_space);
    if line.starts_with(['[', '{']) || line.starts_with(COMMENT_MARKS) {
        return ("", line);
    }
    let value = ["array(", "matrix(", "="].into_iter().find_map(|end| line.split_once(end));
    let value = without_new(value.map_or(line, |(_, value)| value));
    line.split_at(line.len() - value.len())
}

/// Skips spaces, and the `new int[]` that Java and C# put before a brace.
fn without_new(text: &str) -> &str {
    let text = text.trim_start_matches(is_space);
    let is_new = text.starts_with("new ") || text.starts_with("new[");
    if is_new { &text[text.find('{').unwrap_or(text.len())..] } else { text }
}

/// The text of a list.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    rows: &'a [Row<'a>],
    /// The row with the first bracket. Those up to it may hold a declaration.
    opening: usize,
    /// No program has a bare `.` for an item. Where one stands, `#` is a wall and no comment.
    has_comments: bool,
}

impl<'a> Source<'a> {
    pub fn of(rows: &'a [Row<'a>]) -> Option<Self> {
        let opening = rows.iter().position(|(_, text)| opens_list(text))?;
        let source = Self { rows, opening, has_comments: true };
        Some(Self { has_comments: source.tokens().all(|token| token.text != "."), ..source })
    }

    /// The sizes that the declaration gives in brackets, as in `[3][COLS]`, `[3, 4]` or `[W * H]`.
    pub fn declared_sizes(self) -> impl Iterator<Item = &'a str> {
        let declarations = self.rows[..=self.opening].iter().map(|row| split_declaration(row.1).0);
        let brackets = declarations.flat_map(|text| text.split('[').skip(1));
        let insides = brackets.filter_map(|text| Some(text.split_once(']')?.0));
        insides.flat_map(|sizes| sizes.split([',', '*'])).map(str::trim).filter(|it| !it.is_empty())
    }

    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        self.rows.iter().enumerate().flat_map(move |(nth, &(line, text))| {
            let mut rest = if nth <= self.opening { split_declaration(text).1 } else { text };
            let mut follows_comma = false;
            let texts = std::iter::from_fn(move || {
                rest = without_new(rest);
                let (token, after) = rest.split_at(token_len(rest));
                let is_comment = token.starts_with(COMMENT_MARKS)
                    && (self.has_comments || nth < self.opening)
                    && !ends_item(after, follows_comma && token == "#");
                (rest, follows_comma) = (after, token == ",");
                (!token.is_empty() && !is_comment).then_some(token)
            });
            let is_code = |text: &&str| !text.starts_with("/*") && !text.starts_with("dtype=");
            texts.filter(is_code).map(move |text| Token { line, text })
        })
    }
}

/// Whether the text `after` a word such as `#` or `#N/A` shows that it is an item.
fn ends_item(after: &str, may_be_last: bool) -> bool {
    let after = after.trim_start_matches(is_space);
    after.starts_with([',', ';', ']', '}', ')']) || after.is_empty() && may_be_last
}

fn token_len(text: &str) -> usize {
    let end = match text.chars().next() {
        Some(quote) if QUOTES.contains(&quote) => text[1..].find(quote).map(|inside| inside + 2),
        _ if text.starts_with("/*") => text.find("*/").map(|end| end + 2),
        _ => text.find(|c| is_space(c) || PUNCTUATION.contains(&c)),
    };
    end.unwrap_or(text.len()).max(text.ceil_char_boundary(1))
}
