//! Grids from map files: every format but judge text.

mod esri;
mod fences;
mod key;
mod map;
mod maze;
mod moving_ai;
mod number;
mod options;
mod radius;
mod raster;
mod ros;
pub mod scenario;
mod sheet;
mod text;
mod typed;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use gridhop_core::map::Heights;
use image::ImageFormat;

pub use self::fences::Fences;
pub use self::key::Key;
pub use self::map::{MAX_ENDS, Map};
pub use self::number::DecimalMark;
pub use self::options::{Content, MAX_COST, Options};
use crate::case::{Grid, cells};
use crate::input::Input;
use crate::wording::counted;

/// What an input is written in. Each name is also a file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Judge,
    Map,
    #[value(alias = "yml")]
    Yaml,
    #[value(aliases = ["png", "pgm", "pbm", "ppm", "pnm", "bmp", "jpg", "jpeg"])]
    Image,
    Grid,
    Asc,
    #[value(alias = "tsv")]
    Csv,
    Maze,
}

impl Format {
    /// Judge text, unless the extension names another format.
    pub fn of(path: &Path) -> Self {
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        // An image of a type that is not read is still an image, and is refused as one.
        let image = ImageFormat::from_extension(extension).map(|_| Self::Image);
        Self::from_str(extension, true).ok().or(image).unwrap_or(Self::Judge)
    }
}

/// Reads a whole map. Judge text is no map: it has [`crate::judge_text::Reader`].
pub fn load(input: Input, format: Format, options: Options) -> Result<Map> {
    let input = input.into_text();
    let name = input.name.clone();
    check_options(&name, format, options)?;
    let mut map = match (format, options.content) {
        (Format::Map, Content::Walls) => moving_ai::read(input),
        (Format::Yaml, Content::Walls) => ros::read(input, options),
        (Format::Grid, Content::Walls | Content::Costs) => typed::read(input, options),
        (Format::Image, Content::Walls) => raster::read_walls(input),
        (Format::Image, _) => raster::read_amounts(input, options),
        (Format::Asc, Content::Heights | Content::Costs) => esri::read(input, options),
        (Format::Maze, Content::Walls) => maze::read(input),
        (Format::Csv, _) => sheet::read(input, options),
        (Format::Map | Format::Yaml | Format::Grid | Format::Maze, Content::Heights) => {
            bail!("{name} is in a format for walls, not heights: use `gridhop jump`")
        }
        (Format::Map | Format::Yaml | Format::Maze, Content::Costs) => {
            bail!("{name} is in a format for walls, not costs: leave out --costs")
        }
        (Format::Asc, Content::Walls) => bail!(
            "{name} is in a format for heights or costs, not walls: use `gridhop climb`, or \
             `gridhop path --costs`"
        ),
        (Format::Judge, _) => bail!("{name} is judge text, which holds cases and is not a map"),
    }?;
    if !options.key.walls.is_empty() && !cells(map.grid.size()).any(|at| map.grid.is_blocked(at)) {
        map.notes.push("no cell has a value of --walls".into());
    }
    if let (Grid::Heights(costs), Content::Costs) = (&map.grid, options.content) {
        let free = cells(costs.size()).filter(|&cell| costs.height(cell) == Some(0)).count();
        if free > 0 {
            let way_out = match options.scale {
                Some(_) => {
                    "raise --cost-scale if they were rounded down, or add --walls 0 for walls"
                }
                None => "if 0 means a wall, add --walls 0",
            };
            let free = counted(free, "cell");
            map.notes.push(format!("a cost of 0 is free of charge ({free}): {way_out}"));
        }
    }
    Ok(map)
}

/// An option that a format has no use for is a mistake, and is not passed over.
fn check_options(name: &str, format: Format, options: Options) -> Result<()> {
    ensure!(
        format == Format::Csv || !(options.header || options.row_labels),
        "--header and --row-labels are for spreadsheets, and {name} is none"
    );
    ensure!(
        format == Format::Yaml || !options.world,
        "--world needs the origin and resolution of a ROS map's YAML file, and {name} is none"
    );
    ensure!(
        options.content != Content::Costs || options.key.free.is_empty(),
        "--free cannot be used with --costs: name the values that are no costs with --walls"
    );
    ensure!(
        options.key.is_empty()
            || options.content == Content::Costs
            || matches!(format, Format::Csv | Format::Grid),
        "--free and --walls are for spreadsheets and typed grids, and {name} is neither"
    );
    Ok(())
}
