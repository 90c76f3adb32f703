//! The keys at the top of a YAML document, and their values as text.
//!
//! The library's own tree refuses any repeated key, and copies what an alias names. Here a key that
//! gridhop has no use for may come twice, and aliases cannot multiply a small file into a large one.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use crate::read::input::is_space;

#[derive(Clone)]
enum Value {
    /// Empty for YAML's null. Numbers stay text, since ROS reads quoted ones too.
    Text(Rc<str>),
    List(Rc<[Value]>),
    /// Keys and values take turns.
    Mapping(Rc<[Value]>),
}

pub struct Keys(Rc<[Value]>);

impl Keys {
    pub fn parse(yaml: &str) -> Result<Self> {
        let mut documents = documents(yaml)?;
        // A closing `---` begins an empty one.
        documents.retain(|document| !matches!(document, Value::Text(text) if text.is_empty()));
        match &documents[..] {
            [] => bail!("it is empty"),
            [Value::Mapping(entries)] => Ok(Self(Rc::clone(entries))),
            [_] => bail!("it has no lines of the form `key: value`"),
            several => bail!("it holds {} YAML documents", several.len()),
        }
    }

    /// `None` if the key is missing or has no value.
    pub fn text(&self, key: &str) -> Result<Option<&str>> {
        match self.find(key)? {
            None => Ok(None),
            Some(Value::Text(text)) => Ok(Some(&**text).filter(|text| !text.is_empty())),
            Some(_) => bail!("{key} must be a single value"),
        }
    }

    /// `None` unless the key has a list of single values.
    pub fn list(&self, key: &str) -> Result<Option<Vec<&str>>> {
        let Some(Value::List(items)) = self.find(key)? else { return Ok(None) };
        Ok(items.iter().map(Value::as_text).collect())
    }

    /// The key may be in any letter case.
    fn find(&self, key: &str) -> Result<Option<&Value>> {
        let is_key = |name: &Value| name.as_text().is_some_and(|it| it.eq_ignore_ascii_case(key));
        let mut entries = self.0.as_chunks().0.iter().filter(|[name, _]| is_key(name));
        let first = entries.next();
        ensure!(entries.next().is_none(), "{key} is given twice");
        Ok(first.map(|[_, value]| value))
    }
}

impl Value {
    fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Far more than any map needs. Freeing a value takes stack for each level.
const MAX_DEPTH: usize = 64;

fn documents(yaml: &str) -> Result<Vec<Value>> {
    let (mut parser, mut anchors) = (Parser::new_from_str(yaml), HashMap::new());
    // The finished values, and for each open list or mapping its anchor and where its values begin.
    let (mut values, mut open) = (Vec::new(), Vec::new());
    loop {
        let (anchor, value) = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(values),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                ensure!(open.len() < MAX_DEPTH, "it is nested over {MAX_DEPTH} levels deep");
                open.push((anchor, values.len()));
                continue;
            }
            end @ (Event::SequenceEnd | Event::MappingEnd) => {
                let (anchor, first) = open.pop().expect("the parser ends only what it has begun");
                let kind = if end == Event::SequenceEnd { Value::List } else { Value::Mapping };
                (anchor, kind(values.drain(first..).collect()))
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_plain = style == TScalarStyle::Plain;
                // A no-break space beside a key would hide it, and its default would be used.
                let text = if is_plain { text.trim_matches(is_space) } else { &text };
                let is_null = is_plain && matches!(text, "~" | "null" | "Null" | "NULL");
                (anchor, Value::Text(if is_null { "".into() } else { text.into() }))
            }
            Event::Alias(anchor) => match anchors.get(&anchor) {
                Some(value) => (anchor, Value::clone(value)),
                None => bail!("an alias stands within its own anchor"),
            },
            _ => continue,
        };
        anchors.insert(anchor, value.clone());
        values.push(value);
    }
}
