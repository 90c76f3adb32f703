//! What one field of a sheet says about its cell.

use anyhow::Result;

use crate::maps::map::Value;
use crate::maps::number::{Numbers, is_infinity, is_no_data, is_number};
use crate::maps::options::{Content, Options};

pub struct Fields<'a> {
    options: Options<'a>,
    numbers: Numbers,
    /// Whether the user lists words such as `grass`, so that any other word is a value too.
    has_named_tiles: bool,
}

impl<'a> Fields<'a> {
    pub fn new(options: Options<'a>, numbers: Numbers) -> Self {
        let is_name = |word: &str| !(word.is_empty() || is_no_data(word) || is_infinity(word));
        let has_named_tiles = options.content == Content::Walls && options.key.words().any(is_name);
        Self { options, numbers, has_named_tiles }
    }

    /// `None` if the field is empty.
    pub fn read(&mut self, field: &str) -> Result<Option<Value>> {
        if let Ok(whole) = field.parse::<i32>() {
            return self.options.value(whole.into()).map(Some);
        }
        let word = self.word(field);
        if word.is_some() || field.is_empty() {
            return Ok(word);
        }
        if self.options.content == Content::Walls && !is_number(field) {
            let is_value = self.has_named_tiles || is_no_data(field) || is_infinity(field);
            let options = if is_value { self.options } else { Options::new(self.options.content) };
            return options.other_value(field).map(Some);
        }
        self.options.value(self.numbers.read(field)?).map(Some)
    }

    /// Whether the field is neither empty, nor a number, nor a word for a cell.
    pub fn is_foreign(&self, field: &str) -> bool {
        !(field.is_empty()
            || is_number(field)
            || self.has_named_tiles
            || self.word(field).is_some()
            || is_infinity(field)
            || is_no_data(field))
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
