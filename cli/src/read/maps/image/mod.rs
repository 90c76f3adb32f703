//! Images as walls, heights or costs.

mod decode;
mod ends;
mod outline;
mod pixels;

use anyhow::{Context, Result, ensure};
use gridhop_core::Cell;

pub use self::decode::decode;
use super::cells::{Cells, Value};
use super::options::Options;
use crate::case::{Grid, Map, WallGrid, cells};
use crate::read::input::Input;
use crate::system::wording::counted;

/// The greys in which ROS saves unknown and free cells. Occupied ones are black.
pub const ROS_UNKNOWN: u8 = 205;
const ROS_FREE: u8 = 254;

/// Darker than mid-grey is a wall. The image lies on white, so transparent is free.
pub fn read_walls(input: Input) -> Result<Map> {
    let image = decode(input, true)?;
    let walls = WallGrid::from_fn(image.size, |cell| image.ink(cell).iter().sum::<f64>() > 1.5);
    let is_ros_grey = |cell| [0, ROS_UNKNOWN, ROS_FREE].iter().any(|&it| image.is_grey(cell, it));
    if !cells(image.size).all(is_ros_grey) {
        return Ok(ends::with_ends(walls, &image));
    }
    let mut map = Map::from(Grid::Walls(walls));
    if let unknown @ 1.. = cells(image.size).filter(|&at| image.is_grey(at, ROS_UNKNOWN)).count() {
        map.notes.push(format!(
            "the grey {ROS_UNKNOWN}, which ROS saves for unknown, is free here ({}): to shut it, \
             give the map's YAML file",
            counted(unknown, "cell")
        ));
    }
    Ok(map)
}

/// A pixel's value is its height or cost, and a transparent pixel has none.
pub fn read_amounts(input: Input, options: &Options) -> Result<Map> {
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
