//! `.asc`: ESRI's ASCII grid, and GRASS's, whose keys end in a colon.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::Size;

use super::cells::{Cells, side};
use super::number::{Numbers, is_infinity, is_no_data, is_number};
use super::options::{Content, Options};
use super::value::Value;
use crate::map::{MapFile, Site};
use crate::read::input::{Input, Text, error_at};
use crate::system::wording::quoted;

const ESRI_KEYS: &str =
    "ncols nrows xllcorner xllcenter yllcorner yllcenter cellsize dx dy nodata_value byteorder";
const GRASS_KEYS: &str = "north: south: east: west: rows: cols: null: type: multiplier:";
/// Some programs write these lines after the values.
const TRAILERS: [&str; 2] = ["crs", "notes"];
const ESRI_NO_DATA: f64 = -9999.0;
/// By how much of their length the sides of a square cell may differ, as a header rounds them.
const SQUARE_TOLERANCE: f64 = 1e-4;

pub fn read(input: Input, options: &Options) -> Result<MapFile> {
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
        bail!("an ESRI grid begins with `ncols` and `nrows`, but this lacks one or both");
    };
    let (size, mut cells) = (Size { rows, cols }, Cells::new(options));
    if let (Content::Costs, [Some(dx), Some(dy)]) = (options.content, header.cell_sides(size)) {
        ensure!(
            (dx - dy).abs() <= SQUARE_TOLERANCE * dx.abs(),
            "its cells are {dx} wide and {dy} high, but path needs square ones: resample the grid, \
             as `gdalwarp -tr` does"
        );
    }
    // NODATA marks the walls here, so a cost of 0 is not ambiguous.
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
        let cause = format!("{} is one value too many for {size}", quoted(&word.text));
        return Err(error_at(word.at, None, cause));
    }
    let mut file = cells.finish()?;
    file.map.site =
        header.site(size).ok_or_else(|| "the header's corner or cell size is not a number".into());
    Ok(file)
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

/// A number, or degrees as GRASS writes them: `6:58:30E`.
fn coordinate(text: &str) -> Option<f64> {
    let Some(angle) = text.strip_suffix(['N', 'E', 'S', 'W']) else { return text.parse().ok() };
    let add_part = |finer: f64, part: &str| Some(part.parse::<f64>().ok()? + finer / 60.0);
    let degrees = angle.rsplit(':').try_fold(0.0, add_part)?;
    Some(if text.ends_with(['S', 'W']) { -degrees } else { degrees })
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
        let takes_word = is_from_grass || key == "byteorder";
        ensure!(takes_word || self.is_value(value), "`{word}` needs a number after it");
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
        self.seen.insert(key, coordinate(&value.replace(',', ".")).filter(|it| it.is_finite()));
        Ok(())
    }

    /// The number of the first of `keys` that is given.
    fn first_of(&self, keys: &[&str], default: f64) -> Option<f64> {
        keys.iter().find_map(|&key| self.seen.get(key)).map_or(Some(default), |number| *number)
    }

    /// The width and the height of a cell, where the header has numbers for them.
    fn cell_sides(&self, Size { rows, cols }: Size) -> [Option<f64>; 2] {
        let axes = [("dx", "west:", "east:", cols), ("dy", "south:", "north:", rows)];
        axes.map(|(key, low, high, len)| match self.seen.get(high) {
            Some(&high) => Some((high? - self.first_of(&[low], 0.0)?) / f64::from(len)),
            None => *self.seen.get("cellsize").or(self.seen.get(key))?,
        })
    }

    fn site(&self, size: Size) -> Option<Site> {
        let x = self.first_of(&["xllcorner", "xllcenter", "west:"], 0.0)?;
        let y = self.first_of(&["yllcorner", "yllcenter", "south:"], 0.0)?;
        // A size that is left out is 1, but one that is no number is unknown.
        self.first_of(&["cellsize", "dx", "east:"], 1.0)?;
        self.first_of(&["cellsize", "dy", "north:"], 1.0)?;
        let [dx, dy] = self.cell_sides(size).map(|side| side.unwrap_or(1.0));
        let is_centre =
            |corner, centre| !self.seen.contains_key(corner) && self.seen.contains_key(centre);
        // A site has both coordinates of the same point, so y follows x.
        let is_x_centre = is_centre("xllcorner", "xllcenter");
        let half_cells = f64::from(is_x_centre) - f64::from(is_centre("yllcorner", "yllcenter"));
        Some(Site { x, y: y + half_cells * dy / 2.0, is_centre: is_x_centre, dx, dy })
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
