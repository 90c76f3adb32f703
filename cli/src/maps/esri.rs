//! ESRI ASCII grid, `.asc`.

use anyhow::{Result, bail, ensure};
use gridhop_core::Size;

use super::map::{Map, side};
use super::number::{Numbers, is_infinity, is_no_data, is_number};
use super::options::{Content, Options};
use super::text::{Piece, Text};
use crate::case::{Grid, HeightGrid, cells};
use crate::input::Input;
use crate::wording::quoted;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const DEFAULT_NO_DATA: f64 = -9999.0;

pub fn read(input: Input, options: Options) -> Result<Map> {
    let mut text = Text::new(input);
    let mut header = Header::new(options);
    let mut next = text.word()?;
    while let Some(key) = next.take_if(|word| !is_value(&word.text)) {
        let value = text.word()?;
        header.read(&key.text, value).map_err(|cause| text.error_at(key.at, cause))?;
        next = text.word()?;
    }
    let (Some(rows), Some(cols)) = (header.rows, header.cols) else {
        return Err(text.error("an ESRI grid begins with `ncols` and `nrows`, but one is missing"));
    };
    let size = Size { rows, cols };
    let mut heights = HeightGrid::flat(size);
    for (count, cell) in cells(size).enumerate() {
        let Some(word) = next else {
            let cause =
                format!("the file ends after {count} of {} values, for {size}", size.area());
            return Err(text.error(cause));
        };
        let height = header.amount(&word.text, &options);
        heights.set(cell, height.map_err(|cause| text.error_at(word.at, cause))?);
        next = text.word()?;
    }
    if let Some(word) = next {
        let cause = format!("{} is one value more than {size} hold", quoted(&word.text));
        return Err(text.error_at(word.at, cause));
    }
    Ok(Grid::Heights(heights).into())
}

fn is_value(word: &str) -> bool {
    is_number(word) || is_no_data(word) || is_infinity(word)
}

/// `3.0` as `3`: a program that holds its header in floats writes them so.
fn without_zeros(number: &str) -> &str {
    let parts = number.split_once(['.', ',']);
    // With three zeros, the mark may group thousands.
    let is_zero = |zeros: &str| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
    parts.filter(|(_, zeros)| is_zero(zeros)).map_or(number, |(whole, _)| whole)
}

struct Header {
    seen: Vec<String>,
    rows: Option<u16>,
    cols: Option<u16>,
    no_data: f64,
    numbers: Numbers,
}

impl Header {
    fn new(options: Options) -> Self {
        let numbers = Numbers::new(options.decimal_mark, true);
        Self { seen: Vec::new(), rows: None, cols: None, no_data: DEFAULT_NO_DATA, numbers }
    }

    fn read(&mut self, word: &str, value: Option<Piece>) -> Result<()> {
        let key = word.to_ascii_lowercase();
        ensure!(
            KEYS.contains(&&*key),
            "{} is neither an ESRI header key nor a number",
            quoted(word)
        );
        ensure!(!self.seen.contains(&key), "`{word}` is given twice");
        let Some(Piece { text: value, .. }) = value.filter(|value| is_value(&value.text)) else {
            bail!("`{word}` needs a number after it");
        };
        match &*key {
            "ncols" => self.cols = Some(side("ncols", without_zeros(&value))?),
            "nrows" => self.rows = Some(side("nrows", without_zeros(&value))?),
            "nodata_value" if is_no_data(&value) => self.no_data = f64::NAN,
            "nodata_value" if is_infinity(&value) => self.no_data = f64::INFINITY,
            "nodata_value" => self.no_data = self.numbers.read(&value)?,
            // A program that follows the locale does so in the header too, but not always for points.
            _ if value.contains(',') => self.numbers.learn_from(&value),
            _ => {}
        }
        self.seen.push(key);
        Ok(())
    }

    fn amount(&mut self, word: &str, options: &Options) -> Result<Option<i32>> {
        let shuts_infinity = self.no_data.is_infinite() || options.content == Content::Costs;
        if is_no_data(word) || shuts_infinity && is_infinity(word) {
            return Ok(None);
        }
        let value = self.numbers.read(word)?;
        // The lowest float is a common NODATA, and is printed to varying precision.
        let is_extreme = self.no_data.abs() > 1e30 && (value / self.no_data - 1.0).abs() < 1e-5;
        // In a grid of 32-bit floats, GDAL writes the header's value with 64 bits.
        if value as f32 == self.no_data as f32 || is_extreme {
            return Ok(None);
        }
        options.amount(options.value(value)?)
    }
}
