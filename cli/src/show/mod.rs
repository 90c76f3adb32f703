//! The last step: a solution as text, as JSON or as a picture.

mod field;
mod json;
mod number;
mod picture;
mod screen;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridhop_core::judge::Problem;

use self::field::Field;
pub use self::picture::{Scene, draw};
use self::screen::Screen;
use crate::map::MapFile;
use crate::query::RouteQuery;
use crate::read::maps::Format;
use crate::search::{DistanceField, Solution};
use crate::system::save::{Replaceable, Target};
use crate::system::stdout::OutputError;

/// The part of `--help` that lists the outputs.
pub const HELP_HEADING: &str = "Output";

#[derive(clap::Args)]
#[group(id = "showing")]
pub struct Options {
    /// Print the moves under each answer
    #[arg(long, help_heading = HELP_HEADING)]
    pub route: bool,
    /// Print each case as one line of JSON, with its route
    #[arg(long, help_heading = HELP_HEADING)]
    pub json: bool,
    /// Draw the grid and the route under each answer
    #[arg(long, help_heading = HELP_HEADING)]
    pub draw: bool,
    /// Save a picture of the search and the route
    #[arg(long, value_name = "FILE", help_heading = HELP_HEADING)]
    pub svg: Option<PathBuf>,
    /// Let an output overwrite an existing file, unless that is an input. An SVG that gridhop wrote is overwritten even without this
    #[arg(long, help_heading = HELP_HEADING)]
    pub force: bool,
    /// Only path has this.
    #[arg(skip)]
    pub field: Option<PathBuf>,
}

impl Options {
    pub fn wants_route(&self) -> bool {
        self.route || self.json || self.wants_picture()
    }

    pub fn wants_picture(&self) -> bool {
        self.draw || self.svg.is_some()
    }

    /// The first option that writes a file, and so can show only one case.
    pub fn file_flag(&self) -> Option<&'static str> {
        self.svg.as_ref().map(|_| "--svg").or(self.field.as_ref().map(|_| "--field"))
    }
}

/// Where a query comes from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    /// The problem whose judge words the answer. Maps are answered with a number.
    pub judge: Option<Problem>,
}

/// All the outputs of one run.
pub struct Outputs<'a> {
    options: &'a Options,
    svg: Option<Target<'a>>,
    field: Option<Field<'a>>,
    pub screen: Screen,
}

impl<'a> Outputs<'a> {
    /// Refuses a file that must not be written.
    pub fn new(options: &'a Options, inputs: &[&Path]) -> Result<Self> {
        let svg = options.svg.as_deref().map(|path| {
            // `--svg a.map b.map` is a forgotten name.
            let is_map = Format::of(path).is_some();
            ensure!(!is_map, "--svg writes SVG, but {} has the extension of a map", path.display());
            let replaceable = Replaceable::Marked(picture::SVG_MARK).or_any_if(options.force);
            Target::new("--svg", path, inputs, replaceable)
        });
        let field = options
            .field
            .as_deref()
            .map(|path| Field::new(path, inputs, options.force))
            .transpose()?;
        Ok(Self { options, svg: svg.transpose()?, field, screen: Screen::new(options.draw) })
    }

    /// Refuses to write over an input that another input names.
    pub fn spare(&self, input: &Path) -> Result<()> {
        let mut targets = self.svg.into_iter().chain(self.field.map(|field| field.target));
        targets.try_for_each(|target| target.spare(input))
    }

    /// Refuses, before any search, a map that these outputs cannot show.
    pub fn admit(&self, MapFile { map, image, .. }: &MapFile) -> Result<()> {
        image.iter().try_for_each(|image| self.spare(image))?;
        self.field.map_or(Ok(()), |field| field.site(map).map(drop))
    }

    /// Without `distances` there is no picture and no field. Files are written first, so that they
    /// exist even if the reader closes standard output early.
    pub fn show(
        &mut self,
        source: Source,
        query: RouteQuery,
        solution: &Solution,
        distances: Option<DistanceField>,
    ) -> Result<()> {
        if let (Some(field), Some(distances)) = (self.field, &distances) {
            field.save(query.map, distances)?;
        }
        if query.goals.is_empty() {
            return Ok(());
        }
        let distances = distances.filter(|_| self.options.wants_picture());
        let scene = distances.map(|distances| Scene::new(query, solution, distances));
        if let (Some(svg), Some(scene)) = (self.svg, &scene) {
            let title = source.name.rsplit(std::path::is_separator).next().unwrap_or(source.name);
            svg.write(|out| picture::write_svg(out, scene, title))?;
        }
        let Options { route, json, draw: has_drawing, .. } = *self.options;
        let write = |out: &mut dyn Write| -> io::Result<()> {
            if json {
                return json::write(out, query, solution);
            }
            text::write_answer(out, source.judge, query, solution)?;
            if route || solution.waypoints.is_some() {
                text::write_route(out, query, solution)?;
            }
            scene.filter(|_| has_drawing).map_or(Ok(()), |scene| draw(out, &scene))
        };
        Ok(self.screen.answer(write).map_err(OutputError)?)
    }
}
