//! Which format an input has: by its name, or else by its first lines.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use image::ImageFormat;

use super::number::is_number;
use super::options::{Content, Options};
use super::{esri, maze, sheet, typed};
use crate::read::input::{HEAD_LEN, is_space};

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
    #[value(aliases = ["maz", "num"])]
    Maze,
}

impl Format {
    /// The one that the extension names, if any.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        // An image of a type that is not read is still an image, and is refused as one.
        let image = ImageFormat::from_extension(extension).map(|_| Self::Image);
        Self::from_str(extension, true).ok().or(image)
    }

    /// Continues "this is ..." in a message.
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Judge => "judge text",
            Self::Map => "a MovingAI map",
            Self::Yaml => "a ROS map",
            Self::Image => "an image",
            Self::Grid => "a typed grid",
            Self::Asc => "an ESRI grid",
            Self::Csv => "a spreadsheet",
            Self::Maze => "a maze",
        }
    }

    /// The format of an input that begins with `head`, and is said to be `named`.
    pub(super) fn settle(named: Option<Self>, head: &[u8], options: &Options) -> Result<Self> {
        if let Some(named) = named.filter(|&named| named != Self::Map) {
            return Ok(named);
        }
        let text = String::from_utf8_lossy(head).to_ascii_lowercase();
        let untrimmed = text.split(['\n', '\r']).filter(|line| !line.chars().all(is_space));
        let mut lines: Vec<_> = untrimmed.clone().map(|line| line.trim_matches(is_space)).collect();
        if head.len() == HEAD_LEN && lines.len() > 2 {
            // It may be cut short.
            lines.pop();
        }
        Ok(match lines.first().and_then(|line| line.split(is_space).next()).unwrap_or_default() {
            "type" | "height" | "width" if lines.contains(&"map") => Self::Map,
            // The mms simulator calls its mazes `.map` too.
            _ if lines.iter().any(|line| maze::is_posts(line)) => Self::Maze,
            _ if named.is_some() && maze::has_mms_shape(untrimmed) => Self::Maze,
            _ if named.is_some() => Self::Map,
            _ if image::guess_format(head).is_ok() => Self::Image,
            _ if maze::is_binary(head) => Self::Maze,
            "version" => bail!("this is a scenario: give it with --scen"),
            key if esri::is_key(key) => Self::Asc,
            _ if lines.iter().any(|line| line.starts_with("image:")) => Self::Yaml,
            _ => Self::of_rows(&lines, options)?,
        })
    }

    /// Guesses the format of text that has no header to name it.
    fn of_rows(lines: &[&str], options: &Options) -> Result<Self> {
        if options.content == Content::Walls && options.key.is_empty() && maze::is_numbered(lines) {
            ensure!(
                lines.iter().any(|line| line.contains(|c| matches!(c, '2'..='9'))),
                "this could be a maze of the mms simulator or a grid of walls: add --format maze, \
                 or --format grid"
            );
            return Ok(Self::Maze);
        }
        if lines.iter().any(|line| typed::opens_list(line) || line.starts_with("//")) {
            return Ok(Self::Grid);
        }
        let rows = lines.iter().map(|line| line.split("//").next().unwrap_or(line).trim_end());
        let has_separator = |row: &&str| row.contains([',', ';', '|', '\t']);
        let is_drawn = |row: &&str| is_symbols(row, options);
        if let separated @ 1.. = rows.clone().filter(has_separator).count() {
            // Among rows of symbols, a comma is a slip of the finger.
            let is_grid =
                rows.filter(|row| !has_separator(row)).filter(is_drawn).count() >= separated;
            return Ok(if is_grid { Self::Grid } else { Self::Csv });
        }
        // The first line may give the size, and words may be titles.
        let below = rows.clone().skip(usize::from(lines.len() > 1));
        let mut rows = rows.filter(|row| !sheet::has_prose(row) || is_drawn(row));
        let is_numbers = rows.clone().flat_map(str::split_whitespace).all(is_number);
        let mut spaced = below.filter(|row| row.contains(' ')).flat_map(str::split_whitespace);
        let is_sheet = if spaced.clone().next().is_some() {
            is_numbers || spaced.any(|word| word.len() > 1 && is_number(word))
        } else {
            ensure!(
                !(is_numbers && rows.clone().any(|row| row.contains('.'))),
                "this could be a column of fractions or a typed grid: add --format csv, or \
                 --format grid"
            );
            // Rows of digits may be one column of a sheet, unless a size stands above them.
            is_numbers && rows.next().is_some_and(|first| !first.contains(' '))
        };
        Ok(if is_sheet { Self::Csv } else { Self::Grid })
    }
}

/// Whether a row in lower case has cells that touch, as `#..s` and `wwww` do, and so is neither a
/// title nor the fields of a sheet.
fn is_symbols(row: &str, options: &Options) -> bool {
    let is_field = |word: &str| word.chars().nth(1).is_none() || is_number(word);
    let is_cell = |symbol: char| {
        " .#sge0123456789".contains(symbol) || options.key.word(&symbol.to_string()).is_some()
    };
    !row.split_whitespace().all(is_field)
        && (row.chars().all(|symbol| row.starts_with(symbol)) || row.chars().all(is_cell))
}
