//! Maps from files: a module for each format, and what they share.

mod cells;
mod esri;
mod fields;
mod format;
mod image;
mod key;
mod maze;
mod moving_ai;
mod number;
mod options;
mod ros;
pub mod scenario;
mod sheet;
mod size_line;
mod typed;
mod value;

use anyhow::{Result, bail, ensure};
use gridhop_core::rules::Unseen;
use gridhop_core::{MAX_SIDE, Size};

pub use self::format::Format;
pub use self::key::Key;
pub use self::number::DecimalMark;
pub use self::options::{Content, HELP_HEADING, MAX_COST, Options};
use super::input::{Input, Text};
use crate::map::MapFile;

/// Reads a whole map. Without a `named` format, its first lines tell.
pub fn load(input: Input, named: Option<Format>, options: &Options) -> Result<MapFile> {
    input.read_with(|mut input| {
        let head = input.head()?;
        ensure!(!head.is_empty(), "the input is empty");
        let format = Format::settle(named, &head, options)?;
        check_options(format, options)?;
        let mut file = read(input, &head, named, format, options)?;
        let has_walls =
            || crate::map::cells(file.map.grid.size()).any(|at| file.map.grid.is_blocked(at));
        if options.key.names_walls() && !has_walls() {
            if named.is_none() {
                doubt_format(format, file.map.grid.size(), options)?;
            }
            file.notes.push("no cell has a value that --walls lists".into());
        }
        Ok(file)
    })
}

/// Refuses a `format` that was guessed from the rows, and has led to none of the walls that the user
/// expects. A table of costs is not in doubt: `--walls 0` is given in case it has a 0.
fn doubt_format(format: Format, size: Size, options: &Options) -> Result<()> {
    let kind = match format {
        Format::Csv if options.content == Content::Walls || size.cols == 1 => "spreadsheet",
        Format::Grid => "typed grid",
        _ => return Ok(()),
    };
    bail!(
        "read as a {kind} of {size}, this has none of the values that --walls lists, so the format \
         may be wrong: add --format csv or --format grid"
    )
}

fn read(
    input: Input,
    head: &[u8],
    named: Option<Format>,
    format: Format,
    options: &Options,
) -> Result<MapFile> {
    match (format, options.content) {
        (Format::Map, Content::Walls) => moving_ai::read(input),
        (Format::Yaml, Content::Walls) => ros::read(input, options),
        (Format::Maze, Content::Walls) => maze::read(
            input,
            head,
            named == Some(Format::Map),
            options.unseen.unwrap_or(Unseen::Shut),
        ),
        (Format::Image, Content::Walls) => image::read_walls(input, options.key.threshold),
        (Format::Image, _) => image::read_amounts(input, options),
        (Format::Asc, Content::Heights | Content::Costs) => esri::read(input, options),
        (Format::Grid | Format::Csv, _) => {
            let mut text = Text::new(input);
            text.keeps = Some(if format == Format::Csv { '\t' } else { ' ' });
            let read = if format == Format::Csv { sheet::read } else { typed::read };
            size_line::read(&text.lines(MAX_SIDE)?, options, read)
        }
        (Format::Map | Format::Yaml | Format::Maze, Content::Heights) => {
            bail!("this format holds walls, not heights: use `gridhop jump` or `gridhop path`")
        }
        (Format::Map | Format::Yaml | Format::Maze, Content::Costs) => {
            bail!("this format holds walls, not costs: leave out --costs")
        }
        (Format::Asc, Content::Walls) => bail!(
            "this format holds heights or costs, not walls: use `gridhop climb`, or \
             `gridhop path --costs`"
        ),
        (Format::Judge, _) => bail!("judge text is for `gridhop jump` and `gridhop climb`"),
    }
}

/// An option that a format has no use for is a mistake, and is not passed over.
fn check_options(format: Format, options: &Options) -> Result<()> {
    let kind = format.description();
    // A typed grid has no labels, but may have its size for a header.
    let fits = format == Format::Csv || format == Format::Grid && !options.row_labels;
    if let Some(flag) = options.layout_flag().filter(|_| !fits) {
        bail!("{flag} applies only to spreadsheets, and this is {kind}");
    }
    ensure!(
        format == Format::Yaml || !options.world,
        "--world needs the origin and resolution of a ROS map's YAML file, and this is {kind}"
    );
    ensure!(
        options.key.threshold.is_none()
            || (format, options.content) == (Format::Image, Content::Walls),
        "--threshold applies only to an image of walls, and this is {kind}{}",
        match format {
            Format::Yaml => ": set free_thresh and occupied_thresh in it",
            Format::Image => " of costs",
            _ => "",
        }
    );
    ensure!(
        options.key.is_empty()
            || options.content == Content::Costs
            || matches!(format, Format::Csv | Format::Grid),
        "--free and --walls apply only to spreadsheets and typed grids, and this is {kind}"
    );
    Ok(())
}
