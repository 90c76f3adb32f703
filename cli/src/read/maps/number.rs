//! Numbers as programs of any locale write them.

use std::cell::Cell;

use anyhow::{Result, bail, ensure};

use crate::system::wording::quoted;

/// Room for the largest float, written out in full.
const MAX_NUMBER_LEN: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The value of `text` under this mark, where the other mark may group thousands.
    fn read(self, text: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let (sign, unsigned) = match text.strip_prefix(['-', '\u{2212}']) {
            Some(rest) => (-1.0, rest),
            None => (1.0, text.strip_prefix('+').unwrap_or(text)),
        };
        if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == mark) {
            return None;
        }
        if let (Self::Point, Ok(value)) = (self, unsigned.parse::<f64>()) {
            return Some(sign * value);
        }
        let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<_> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
        if let [first, rest @ ..] = &groups[..]
            && !rest.is_empty()
            && (first.len() > 3
                || first.starts_with('0')
                || rest.iter().any(|group| group.len() != 3)
                || groups.iter().any(|group| !group.bytes().all(|byte| byte.is_ascii_digit())))
        {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        let value: f64 = format!("{}{point}{fraction}", groups.concat()).parse().ok()?;
        Some(sign * value)
    }
}

/// The values of `text` with a decimal point and with a decimal comma.
fn readings(text: &str) -> [Option<f64>; 2] {
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| mark.read(text))
}

/// Whether `text` is a number with a decimal point or with a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    DecimalMark::Point.read(text).or_else(|| DecimalMark::Comma.read(text))
}

pub fn is_number(text: &str) -> bool {
    number(text).is_some()
}

/// The ways in which programs write a missing number.
pub fn is_no_data(text: &str) -> bool {
    let words = ["NA", "N/A", "#N/A", "null", "NaN", "-NaN", "-NaN(ind)"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || ["QNAN", "SNAN", "IND"].iter().any(|name| is_from_old_windows(text, name))
}

/// Older C libraries of Windows print `1.#QNAN` and the like, and fill them up with zeros.
fn is_from_old_windows(text: &str, name: &str) -> bool {
    let rest = text.strip_prefix('-').unwrap_or(text).strip_prefix("1.#");
    rest.is_some_and(|rest| rest.trim_end_matches('0').eq_ignore_ascii_case(name))
}

pub fn is_infinity(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    ["inf", "infinity", "∞"].iter().any(|word| unsigned.eq_ignore_ascii_case(word))
        || is_from_old_windows(text, "INF")
}

/// Reads the numbers of one file, which all have the same decimal mark.
pub struct Numbers {
    mark: Cell<Option<DecimalMark>>,
    /// Whether `1.234` is a fraction as long as nothing says otherwise.
    point_by_default: bool,
}

impl Numbers {
    pub fn new(mark: Option<DecimalMark>, point_by_default: bool) -> Self {
        Self { mark: Cell::new(mark), point_by_default }
    }

    /// Settles the mark, if it is open and `text` can be read in only one way.
    pub fn learn_from(&self, text: &str) {
        if self.mark.get().is_none() && text.contains(['.', ',']) {
            self.mark.set(match readings(text) {
                [Some(_), None] => Some(DecimalMark::Point),
                [None, Some(_)] => Some(DecimalMark::Comma),
                _ => None,
            });
        }
    }

    pub fn read(&self, text: &str) -> Result<f64> {
        if let Ok(whole) = text.parse::<i32>() {
            return Ok(whole.into());
        }
        ensure!(text.len() <= MAX_NUMBER_LEN, "{} is too long for a number", quoted(text));
        self.learn_from(text);
        if self.mark.get().is_none() && self.point_by_default && text.contains('.') {
            self.mark.set(Some(DecimalMark::Point));
        }
        if let Some(value) = self.mark.get().and_then(|mark| mark.read(text)) {
            return Ok(value);
        }
        let shown = quoted(text);
        match readings(text) {
            [None, None] => bail!("{shown} is not a number"),
            [Some(point), Some(comma)] if point == comma => Ok(point),
            [Some(point), Some(comma)] => bail!(
                "{shown} could be {point} or {comma}: say which with --decimal-mark point or comma"
            ),
            [Some(_), None] => bail!("{shown} does not fit this file's decimal mark, the comma"),
            [None, Some(_)] => bail!("{shown} does not fit this file's decimal mark, the point"),
        }
    }
}
