//! A ROS occupancy map: a YAML file that names an image.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use super::map::Map;
use super::options::Options;
use super::raster::{self, ROS_UNKNOWN};
use crate::case::{Grid, WallGrid};
use crate::input::Input;
use crate::units::{Frame, MAX_LENGTH, Point, Units};
use crate::wording::{counted, quoted};

const MAX_FILE_LEN: usize = 1 << 16;
/// A micrometre.
const MIN_RESOLUTION: f64 = 1e-6;

/// Values are taken as text, since ROS reads quoted numbers too.
#[derive(Deserialize)]
struct Description {
    #[serde(alias = "Image", alias = "IMAGE")]
    image: PathBuf,
    #[serde(alias = "Negate", alias = "NEGATE")]
    negate: Option<String>,
    #[serde(alias = "Free_thresh", alias = "Free_Thresh", alias = "FREE_THRESH")]
    free_thresh: String,
    #[serde(alias = "Occupied_thresh", alias = "Occupied_Thresh", alias = "OCCUPIED_THRESH")]
    occupied_thresh: Option<String>,
    #[serde(alias = "Mode", alias = "MODE")]
    mode: Option<String>,
}

/// The keys that only `--world` needs.
#[derive(Deserialize)]
struct Placement {
    #[serde(alias = "Resolution", alias = "RESOLUTION")]
    resolution: String,
    #[serde(alias = "Origin", alias = "ORIGIN")]
    origin: Vec<String>,
}

pub fn read(Input { name, bytes }: Input, options: Options) -> Result<Map> {
    let mut yaml = Vec::new();
    let read = bytes.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut yaml);
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(yaml.len() <= MAX_FILE_LEN, "{name} is over {MAX_FILE_LEN} bytes: it is no ROS map");
    let yaml = String::from_utf8_lossy(&yaml);
    let description: Description = parse(&yaml).with_context(|| format!("{name} is no ROS map"))?;
    let mut map = description.map(options.folder).with_context(|| name.clone())?;
    if options.world {
        let placed = parse(&yaml).and_then(|placement: Placement| placement.apply(&mut map));
        placed.with_context(|| format!("{name} does not serve for --world"))?;
    }
    Ok(map)
}

/// Only the keys of `T` must be in order. An empty document, as after a closing `---`, is none.
fn parse<T: DeserializeOwned>(yaml: &str) -> Result<T> {
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
    };
    let mut documents = serde_saphyr::from_multiple_with_options(yaml, options)
        .map_err(|error| anyhow!("{}", error.without_snippet()))?;
    ensure!(documents.len() <= 1, "it holds {} YAML documents", documents.len());
    documents.pop().context("it is empty")
}

impl Description {
    fn map(&self, folder: &Path) -> Result<Map> {
        let negate = match self.negate.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None | Some("0" | "0.0" | "false" | "no") => false,
            Some("1" | "1.0" | "true" | "yes") => true,
            Some(other) => bail!("negate is {}, but must be 0 or 1", quoted(other)),
        };
        if let Some(mode) = &self.mode {
            let known = ["trinary", "scale"].iter().any(|known| mode.eq_ignore_ascii_case(known));
            ensure!(known, "mode is {}, but only trinary and scale maps are read", quoted(mode));
        }
        let free = threshold("free_thresh", &self.free_thresh)?;
        let occupied =
            threshold("occupied_thresh", self.occupied_thresh.as_deref().unwrap_or("1"))?;
        ensure!(free <= occupied, "free_thresh is above occupied_thresh: are they swapped?");
        ensure!(
            !self.image.to_string_lossy().contains(char::REPLACEMENT_CHARACTER),
            "the name of the image is not UTF-8: save this file as UTF-8"
        );
        let image = raster::decode(Input::open_file(&folder.join(&self.image))?.into_text())?;
        let mut unknown = 0;
        let mut map = Map::from(Grid::Walls(WallGrid::from_fn(image.size, |cell| {
            let occupancy = if negate { image.lightness(cell) } else { image.darkness(cell) };
            let is_wall = occupancy > free || image.opacity(cell) < 1.0;
            unknown += usize::from(!is_wall && !negate && image.is_grey(cell, ROS_UNKNOWN));
            is_wall
        })));
        if unknown > 0 {
            map.notes.push(format!(
                "the grey {ROS_UNKNOWN}, which ROS saves for unknown, is free at free_thresh \
                 {free} ({}): to shut it, set free_thresh to 0.196",
                counted(unknown, "cell")
            ));
        }
        Ok(map)
    }
}

impl Placement {
    fn apply(&self, map: &mut Map) -> Result<()> {
        let resolution = number("resolution", &self.resolution, MIN_RESOLUTION..=MAX_LENGTH)?;
        let coordinate = |key, text| number(key, text, -MAX_LENGTH..=MAX_LENGTH);
        let [x, y, yaw] = &self.origin[..] else { bail!("origin must be a list of x, y and yaw") };
        let origin = Point(coordinate("the origin's x", x)?, coordinate("the origin's y", y)?);
        // ROS's map_saver writes this for a map that was given no rotation.
        let yaw = if yaw.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan") {
            map.notes.push(format!("the origin's yaw is {}, and is taken as 0", quoted(yaw)));
            0.0
        } else {
            coordinate("the origin's yaw", yaw)?
        };
        map.units = Units::Metres(Frame { origin, yaw, resolution, rows: map.grid.size().rows });
        Ok(())
    }
}

fn threshold(key: &str, text: &str) -> Result<f64> {
    number(key, text, 0.0..=1.0)
}

fn number(key: &str, text: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let (least, most) = (range.start(), range.end());
    text.parse().ok().filter(|value| range.contains(value)).with_context(|| {
        format!("{key} is {}, but must be a number from {least} to {most}", quoted(text))
    })
}
