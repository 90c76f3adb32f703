//! `.asc`: ESRI's ASCII grid, and GRASS's, whose keys end in a colon.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::Size;

use super::cells::{Cells, Value, side};
use super::number::{Numbers, is_infinity, is_no_data, is_number};
use super::options::{Content, Options};
use crate::case::{Map, Site};
use crate::read::input::{Input, Text, error_at};
use crate::system::wording::quoted;

const ESRI_KEYS: &str =
    "ncols nrows xllcorner xllcenter yllcorner yllcenter cellsize dx dy nodata_value";
const GRASS_KEYS: &str = "north: south: east: west: rows: cols: null: type: multiplier:";
/// Some programs write these lines after the values.
const TRAILERS: [&str; 2] = ["crs", "notes"];
const ESRI_NO_DATA: f64 = -9999.0;

pub fn read(input: Input, options: &Options) -> Result<Map> {
    let mut text = Text::new(input);
    let mut header = Header::new(options);
    let mut next = text.word()?;
    while let Some(word) = next.take_if(|word| !header.is_value(&word.text)) {
        let (key, value) = match split_key(&word.text) {
            (key, "") => (key, text.word()?.map(|value| value.text).unwrap_or_default()),
            (key, value) => (key, value.into()),
        };
        header.read(key, &value).map_err(|cause| error_at(word.at, None, cause))?;
        next = text.word()?;
    }
    let (Some(rows), Some(cols)) = (header.rows, header.cols) else {
        bail!("an ESRI grid begins with `ncols` and `nrows`, but one is missing");
    };
    let (size, mut cells) = (Size { rows, cols }, Cells::new(options));
    // NODATA stands for walls here, so 0 need not.
    cells.zero_is_free = true;
    for count in 0..size.area() {
        let word = next.with_context(|| {
            format!("the file ends after {count} of {} values, for {size}", size.area())
        })?;
        let pushed = header.value(&word.text, options).and_then(|value| cells.push(value));
        pushed.map_err(|cause| error_at(word.at, None, cause))?;
        if (count + 1).is_multiple_of(cols.into()) {
            cells.end_row()?;
        }
        next = text.word()?;
    }
    if let Some(word) = next.filter(|word| !TRAILERS.contains(&&*word.text.to_lowercase())) {
        let cause = format!("{} is one value more than {size} hold", quoted(&word.text));
        return Err(error_at(word.at, None, cause));
    }
    let mut map = cells.finish()?;
    map.site =
        header.site(size).ok_or_else(|| "the header has no plain numbers for the place".into());
    Ok(map)
}

/// Whether `word`, in lower case, begins a line of either header.
pub fn is_key(word: &str) -> bool {
    ESRI_KEYS.split(' ').chain(GRASS_KEYS.split(' ')).any(|key| key == split_key(word).0)
}

/// GRASS needs no blank after a colon.
fn split_key(word: &str) -> (&str, &str) {
    word.split_at(word.find(':').map_or(word.len(), |colon| colon + 1))
}

/// `3.0` as `3`: a program that holds its header in floats writes them so.
fn without_zeros(number: &str) -> &str {
    let parts = number.split_once(['.', ',']);
    // With three zeros, the mark may group thousands.
    let is_zero = |zeros: &str| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
    parts.filter(|(_, zeros)| is_zero(zeros)).map_or(number, |(whole, _)| whole)
}

struct Header {
    /// Each key, and its value if that is a number.
    seen: HashMap<String, Option<f64>>,
    rows: Option<u16>,
    cols: Option<u16>,
    /// What stands for no value: a word, and a number.
    null: String,
    no_data: f64,
    multiplier: f64,
    numbers: Numbers,
}

impl Header {
    fn new(options: &Options) -> Self {
        let (seen, rows, cols) = Default::default();
        let numbers = Numbers::new(options.decimal_mark, true);
        Self { seen, rows, cols, null: "*".into(), no_data: ESRI_NO_DATA, multiplier: 1.0, numbers }
    }

    fn is_value(&self, word: &str) -> bool {
        is_number(word) || is_no_data(word) || is_infinity(word) || word == self.null
    }

    fn read(&mut self, word: &str, value: &str) -> Result<()> {
        let key = word.to_ascii_lowercase();
        ensure!(is_key(&key), "{} is neither an ESRI header key nor a number", quoted(word));
        ensure!(!self.seen.contains_key(&key), "`{word}` is given twice");
        let is_from_grass = key.ends_with(':');
        ensure!(is_from_grass || self.is_value(value), "`{word}` needs a number after it");
        if is_from_grass && self.seen.is_empty() {
            self.no_data = f64::NAN;
        }
        match &*key {
            "ncols" | "cols:" => self.cols = Some(side(&key, without_zeros(value))?),
            "nrows" | "rows:" => self.rows = Some(side(&key, without_zeros(value))?),
            "nodata_value" | "null:" if is_infinity(value) => self.no_data = f64::INFINITY,
            "nodata_value" | "null:" if is_number(value) => {
                self.no_data = self.numbers.read(value)?
            }
            "nodata_value" | "null:" => (self.null, self.no_data) = (value.into(), f64::NAN),
            "multiplier:" => self.multiplier = self.numbers.read(value)?,
            // A program that follows the locale does so in the header too, but not always for points.
            _ if value.contains(',') => self.numbers.learn_from(value),
            _ => {}
        }
        self.seen
            .insert(key, value.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()));
        Ok(())
    }

    fn site(&self, Size { rows, cols }: Size) -> Option<Site> {
        let first = |keys: &[&str], or| {
            keys.iter().find_map(|&key| self.seen.get(key)).map_or(Some(or), |it| *it)
        };
        let x = first(&["xllcorner", "xllcenter", "west:"], 0.0)?;
        let y = first(&["yllcorner", "yllcenter", "south:"], 0.0)?;
        let side = |key, edge, from: f64, len: u16| match self.seen.get(edge) {
            Some(&to) => Some((to? - from) / f64::from(len)),
            None => first(&["cellsize", key], 1.0),
        };
        let (dx, dy) = (side("dx", "east:", x, cols)?, side("dy", "north:", y, rows)?);
        Some(Site { x, y, is_centre: self.seen.contains_key("xllcenter"), dx, dy })
    }

    fn value(&self, word: &str, options: &Options) -> Result<Value> {
        let shuts_infinity = self.no_data.is_infinite() || options.content == Content::Costs;
        if word == self.null || is_no_data(word) || shuts_infinity && is_infinity(word) {
            return Ok(Value::Wall);
        }
        let value = self.numbers.read(word)?;
        // The lowest float is a common NODATA, and is printed to varying precision.
        let is_extreme = self.no_data.abs() > 1e30 && (value / self.no_data - 1.0).abs() < 1e-5;
        // In a grid of 32-bit floats, GDAL writes the header's value with 64 bits.
        if value as f32 == self.no_data as f32 || is_extreme {
            return Ok(Value::Wall);
        }
        options.value(value * self.multiplier)
    }
}
