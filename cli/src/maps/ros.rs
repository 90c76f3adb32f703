//! A ROS occupancy map: a YAML file that names an image.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::Map;
use super::raster::Raster;
use crate::case::{Grid, WallGrid};
use crate::input::Input;
use crate::wording::quoted;

const MAX_FILE_LEN: usize = 1 << 16;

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

pub fn read(Input { name, bytes }: Input, folder: &Path) -> Result<Map> {
    let mut yaml = Vec::new();
    let read = bytes.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut yaml);
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(yaml.len() <= MAX_FILE_LEN, "{name} is over {MAX_FILE_LEN} bytes: it is no ROS map");
    let description: Description = serde_saphyr::from_str(&String::from_utf8_lossy(&yaml))
        .map_err(|error| anyhow!("{name} is no ROS map: {}", error.without_snippet()))?;
    Ok(Grid::Walls(description.walls(folder).context(name)?).into())
}

impl Description {
    fn walls(&self, folder: &Path) -> Result<WallGrid> {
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
        let image = Raster::read(Input::open_file(&folder.join(&self.image))?.into_text())?;
        Ok(WallGrid::from_fn(image.size, |cell| {
            let occupancy = if negate { image.lightness(cell) } else { image.darkness(cell) };
            occupancy > free || image.opacity(cell) < 1.0
        }))
    }
}

fn threshold(key: &str, text: &str) -> Result<f64> {
    let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.with_context(|| format!("{key} is {}, but must be a number from 0 to 1", quoted(text)))
}
