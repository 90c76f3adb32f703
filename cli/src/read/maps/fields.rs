//! What a field of a sheet, or an item of a list, says about its cell.

use anyhow::{Result, ensure};

use super::number::{Numbers, is_infinity, is_no_data, is_number};
use super::options::{Content, Options, no_cell};
use super::value::Value;
use crate::system::wording::quoted;

pub struct Fields<'a> {
    pub options: &'a Options,
    pub numbers: Numbers,
    /// Whether the user lists words such as `grass`, so that any other word is a value too.
    pub has_named_tiles: bool,
}

impl<'a> Fields<'a> {
    pub fn new(options: &'a Options, point_by_default: bool) -> Self {
        let is_name = |word: &str| !(word.is_empty() || is_no_data(word) || is_infinity(word));
        let has_named_tiles = options.content == Content::Walls && options.key.words().any(is_name);
        let numbers = Numbers::new(options.decimal_mark, point_by_default);
        Self { options, numbers, has_named_tiles }
    }

    /// `None` if the field is empty.
    #[inline]
    pub fn read(&self, field: &str) -> Result<Option<Value>> {
        if let Ok(whole) = field.parse::<i32>() {
            return self.options.value(whole.into()).map(Some);
        }
        let word = self.word(field);
        if word.is_some() || field.is_empty() {
            return Ok(word);
        }
        ensure!(!is_formula_error(field), "{} is the error of a formula", quoted(field));
        if self.options.content != Content::Walls || is_number(field) {
            return self.options.value(self.numbers.read(field)?).map(Some);
        }
        let is_value = self.has_named_tiles || is_no_data(field) || is_infinity(field);
        if is_value { self.options.other_value(field).map(Some) } else { Err(no_cell(field)) }
    }

    /// Whether the field could be a title or a label: it is neither a cell nor a formula's error.
    pub fn is_name(&self, field: &str) -> bool {
        !(field.is_empty()
            || is_number(field)
            || self.has_named_tiles
            || self.word(field).is_some()
            || is_infinity(field)
            || is_no_data(field)
            || is_formula_error(field))
    }

    fn word(&self, field: &str) -> Option<Value> {
        let is_any = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
        self.options.key.word(field).or_else(|| match self.options.content {
            Content::Heights => is_no_data(field).then_some(Value::Wall),
            Content::Costs if is_no_data(field) || is_infinity(field) => Some(Value::Wall),
            Content::Walls if is_any(&["false"]) => Some(Value::Free),
            Content::Walls if is_any(&["true"]) => Some(Value::Wall),
            _ if is_any(&["."]) => Some(Value::Free),
            _ if is_any(&["#", "x"]) => Some(Value::Wall),
            _ if is_any(&["s"]) => Some(Value::Start),
            _ if is_any(&["g"]) => Some(Value::Goal),
            _ => None,
        })
    }
}

/// `#REF!`, `#DIV/0!` and their like in any language, and LibreOffice's `Err:502`.
pub fn is_formula_error(field: &str) -> bool {
    let is_code = |code: &str| {
        let is_shouted = code.contains(char::is_uppercase) && !code.contains(char::is_lowercase);
        (is_shouted || code.ends_with(['!', '?'])) && !code.contains(' ')
    };
    field.strip_prefix('#').is_some_and(is_code) && !is_no_data(field) || field.starts_with("Err:")
}
