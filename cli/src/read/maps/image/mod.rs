//! Images as walls, heights or costs.

mod decode;
mod ends;
mod outline;
mod pale;
mod pixels;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::Cell;

pub use self::decode::decode;
use super::cells::Cells;
use super::options::Options;
use super::value::Value;
use crate::map::{Grid, MapFile, WallGrid, cells};
use crate::read::input::Input;
use crate::system::wording::counted;

/// The greys in which ROS saves unknown and free cells. Occupied ones are black.
pub const ROS_UNKNOWN: u8 = 205;
const ROS_FREE: u8 = 254;

/// Darker than the `threshold` is a wall. Without one, a picture that it matters for is refused.
pub fn read_walls(input: Input, threshold: Option<u8>) -> Result<MapFile> {
    let image = decode(input, true)?;
    let greys = image.greys_on_white();
    let first_free = threshold.unwrap_or(pale::MID_GREY);
    let walls = WallGrid {
        size: image.size,
        cells: greys.cells.iter().map(|&it| it < first_free).collect(),
    };
    let is_ros_grey = |cell| [0, ROS_UNKNOWN, ROS_FREE].iter().any(|&it| image.is_grey(cell, it));
    if !cells(image.size).all(is_ros_grey) {
        let file = ends::with_ends(walls, &image);
        let marks = file.marks.starts.iter().chain(&file.marks.goals).copied();
        if threshold.is_none()
            && let Some((count, above)) = pale::doubt(greys, marks)
        {
            bail!(
                "pale parts of this picture ({}) could be walls or floor: add --threshold {above} \
                 for walls, or --threshold {first_free} for floor",
                counted(count, "pixel")
            );
        }
        return Ok(file);
    }
    let mut file = MapFile::from(Grid::Walls(walls));
    let unknown = greys.cells.iter().filter(|&&grey| grey == ROS_UNKNOWN).count();
    if unknown > 0 && ROS_UNKNOWN >= first_free {
        file.notes.push(format!(
            "ROS saves unknown space as the grey {ROS_UNKNOWN}, and this image has {} of it. That \
             grey is free here: to avoid it, give the map's YAML file instead",
            counted(unknown, "cell")
        ));
    }
    Ok(file)
}

/// A pixel's value is its height or cost, and a transparent pixel has none.
pub fn read_amounts(input: Input, options: &Options) -> Result<MapFile> {
    let image = decode(input, true)?;
    let what = "heights and costs need";
    ensure!(!image.is_widened, "{what} an image of 8 or 16 bits, and this has fewer");
    let mut amounts = Cells::new(options);
    for row in 0..image.size.rows {
        for cell in (0..image.size.cols).map(|col| Cell::new(row, col)) {
            let ([grey, green, blue], is_clear) = (image.colours(cell), image.opacity(cell) == 0.0);
            ensure!(
                is_clear || grey == green && grey == blue,
                "{what} a grey image, but the pixel at {cell} has colour"
            );
            let value = if is_clear { Ok(Value::Wall) } else { options.value(grey.into()) };
            value.and_then(|value| amounts.push(value)).with_context(|| format!("at {cell}"))?;
        }
        amounts.end_row()?;
    }
    amounts.finish()
}
