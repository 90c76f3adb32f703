//! A ROS occupancy map, as nav2 reads it from Jazzy on: a YAML file that names an image.

mod yaml;

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::yaml::Keys;
use super::image::{ROS_UNKNOWN, decode};
use super::options::Options;
use crate::map::{Frame, Grid, MAX_LENGTH, MapFile, Obstacle, Point, Site, Units, WallGrid, cells};
use crate::read::input::Input;
use crate::system::wording::{counted, quoted};

const MAX_FILE_LEN: usize = 1 << 16;
/// A micrometre.
const MIN_RESOLUTION: f64 = 1e-6;
/// The `occupied_thresh` that ROS saves.
const USUAL_OCCUPIED: f64 = 0.65;

pub fn read(input: Input, options: &Options) -> Result<MapFile> {
    let mut yaml = Vec::new();
    input.bytes.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut yaml)?;
    ensure!(yaml.len() <= MAX_FILE_LEN, "this is not a ROS map: it has over {MAX_FILE_LEN} bytes");
    // OpenCV begins with this line, which is no YAML.
    let yaml = String::from_utf8_lossy(&yaml).replacen("%YAML:", "#", 1);
    // Text from a web page may have a no-break space after a key, where YAML needs a plain one.
    let yaml = yaml.replace(":\u{a0}", ": ");
    let keys = Keys::parse(&yaml).context("this is not a ROS map")?;
    let mut file = read_image(&keys, &input.folder)?;
    // Only `--world` and `--field` need the keys that place the map.
    let frame = frame(&keys, &mut file, options);
    file.map.site = match &frame {
        &Ok(Frame { origin: Point(x, y), yaw: 0.0, resolution, .. }) => {
            Ok(Site { x, y, is_centre: false, dx: resolution, dy: resolution })
        }
        Ok(_) => Err("the origin's yaw turns the map".into()),
        Err(cause) => Err(cause.to_string()),
    };
    if options.world {
        file.map.units = Units::Metres(frame.context("--world cannot place this map")?);
    }
    Ok(file)
}

fn read_image(keys: &Keys, folder: &Path) -> Result<MapFile> {
    let negate = match keys.text("negate")?.map(str::to_ascii_lowercase).as_deref() {
        None | Some("0" | "0.0" | "false" | "no") => false,
        Some("1" | "1.0" | "true" | "yes") => true,
        Some(other) => bail!("negate is {}, but must be 0 or 1", quoted(other)),
    };
    let (thresholds, name) = (thresholds(keys)?, given("image", keys.text("image")?)?);
    ensure!(
        !name.contains(char::REPLACEMENT_CHARACTER),
        "the name of the image is not UTF-8: save this file as UTF-8"
    );
    let path = folder.join(name);
    let image = Input::open_file(&path)?.read_with(|input| decode(input, false))?;
    let (mut file, mut unknown) = (MapFile::from(Grid::Walls(WallGrid::open(image.size))), 0);
    for cell in cells(image.size) {
        // Not `1 - lightness`, whose rounding could cross a threshold.
        let level = if negate { image.luma(cell) } else { image.white - image.luma(cell) };
        let obstacle = match image.opacity(cell) < 1.0 {
            true => Some(Obstacle::Unknown),
            false => thresholds.obstacle(f64::from(level) / f64::from(image.white)),
        };
        unknown += usize::from(obstacle.is_none() && image.is_grey(cell, ROS_UNKNOWN));
        file.map.set(cell, obstacle);
    }
    if unknown > 0 && !negate && !thresholds.is_scale {
        file.notes.push(format!(
            "ROS saves unknown space as the grey {ROS_UNKNOWN}, and this map has {} of it. At \
             free_thresh {}, that grey is free, here and in ROS: to avoid it, set free_thresh to \
             0.196",
            counted(unknown, "cell"),
            thresholds.free
        ));
    }
    file.image = Some(path);
    Ok(file)
}

fn thresholds(keys: &Keys) -> Result<Thresholds> {
    let is_scale = match keys.text("mode")?.map(str::to_ascii_lowercase).as_deref() {
        None | Some("trinary") => false,
        Some("scale") => true,
        Some(mode) => bail!("mode is {}, but only trinary and scale are read", quoted(mode)),
    };
    let free = number("free_thresh", keys.text("free_thresh")?, 0.0..=1.0)?;
    let occupied = match keys.text("occupied_thresh")? {
        None if !is_scale => USUAL_OCCUPIED.max(free),
        text => number("occupied_thresh", text, 0.0..=1.0)?,
    };
    ensure!(free <= occupied, "free_thresh is above occupied_thresh: are they swapped?");
    Ok(Thresholds { free, occupied, is_scale })
}

struct Thresholds {
    free: f64,
    occupied: f64,
    /// Whether what lies between them is graded, or else unknown.
    is_scale: bool,
}

impl Thresholds {
    fn obstacle(&self, occupancy: f64) -> Option<Obstacle> {
        let percent = || ((occupancy - self.free) / (self.occupied - self.free) * 100.0).round();
        match occupancy {
            _ if occupancy <= self.free => None,
            _ if occupancy >= self.occupied => Some(Obstacle::Wall),
            _ if !self.is_scale => Some(Obstacle::Unknown),
            _ if percent() == 100.0 => Some(Obstacle::Wall),
            _ => (percent() == 99.0).then_some(Obstacle::NearlyOccupied),
        }
    }
}

fn frame(keys: &Keys, file: &mut MapFile, options: &Options) -> Result<Frame> {
    let resolution = number("resolution", keys.text("resolution")?, MIN_RESOLUTION..=MAX_LENGTH)?;
    let coordinate = |key, text| number(key, Some(text), -MAX_LENGTH..=MAX_LENGTH);
    let Some(&[x, y, yaw]) = keys.list("origin")?.as_deref() else {
        bail!("origin must be a list of x, y and yaw");
    };
    let origin = Point(coordinate("the origin's x", x)?, coordinate("the origin's y", y)?);
    let yaw = match yaw {
        // ROS's map_saver writes this for a map that was given no rotation.
        _ if yaw.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan") => {
            let note = format!("the origin's yaw is {}, and is taken as 0", quoted(yaw));
            file.notes.extend(options.world.then_some(note));
            0.0
        }
        _ => coordinate("the origin's yaw", yaw)?,
    };
    Ok(Frame { origin, yaw, resolution, rows: file.map.grid.size().rows })
}

fn given<'a>(key: &str, value: Option<&'a str>) -> Result<&'a str> {
    let value = value.filter(|value| !value.is_empty());
    value.with_context(|| format!("{key} is missing or empty, and a ROS map needs it"))
}

fn number(key: &str, value: Option<&str>, range: RangeInclusive<f64>) -> Result<f64> {
    let (text, least, most) = (given(key, value)?, range.start(), range.end());
    text.parse().ok().filter(|value| range.contains(value)).with_context(|| {
        format!("{key} is {}, but must be a number from {least} to {most}", quoted(text))
    })
}
