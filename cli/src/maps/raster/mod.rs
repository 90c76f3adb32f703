//! Images as walls, heights or costs.

mod decode;
mod netpbm;
mod pixels;

use anyhow::{Context, Result, ensure};

pub use self::decode::decode;
use super::map::Map;
use super::options::Options;
use crate::case::{Grid, HeightGrid, WallGrid, cells};
use crate::input::Input;
use crate::wording::counted;

/// The greys in which ROS saves occupied, unknown and free cells.
const ROS_GREYS: [u8; 3] = [0, ROS_UNKNOWN, 254];
pub const ROS_UNKNOWN: u8 = 205;

/// Darker than mid-grey is a wall. The image lies on white, so transparent is free.
pub fn read_walls(input: Input) -> Result<Map> {
    let image = decode(input)?;
    let is_dark = |cell| image.opacity(cell) * image.darkness(cell) > 0.5;
    let mut map = Map::from(Grid::Walls(WallGrid::from_fn(image.size, is_dark)));
    if cells(image.size).all(|cell| ROS_GREYS.iter().any(|&grey| image.is_grey(cell, grey))) {
        let unknown = cells(image.size).filter(|&cell| image.is_grey(cell, ROS_UNKNOWN)).count();
        map.notes.extend((unknown > 0).then(|| {
            format!(
                "the grey {ROS_UNKNOWN}, which ROS saves for unknown, is free here ({}): to shut \
                 it, give the map's YAML file",
                counted(unknown, "cell")
            )
        }));
    }
    Ok(map)
}

/// A pixel's value is its height or cost, and a transparent pixel has none.
pub fn read_amounts(input: Input, options: Options) -> Result<Map> {
    let name = input.name.clone();
    let image = decode(input)?;
    let what = "heights and costs need";
    ensure!(!image.widened, "{name}: {what} an image of 8 or 16 bits, and this has fewer");
    let mut amounts = HeightGrid::flat(image.size);
    for cell in cells(image.size) {
        if image.opacity(cell) == 0.0 {
            amounts.set(cell, None);
            continue;
        }
        let grey = image.sample(cell, 0);
        ensure!(
            image.colours(cell).all(|sample| sample == grey),
            "{name}: {what} a grey image, but the pixel at {cell} has colour"
        );
        let value = options.value(grey.into()).with_context(|| format!("{name}: at {cell}"))?;
        amounts.set(cell, options.amount(value)?);
    }
    Ok(Grid::Heights(amounts).into())
}
