//! All that the command line asks for, in one form for the three commands, and what does not fit.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::judge::Problem;

use super::conflicts;
use crate::map::MAX_ENDS;
use crate::query::{Placement, RouteOptions, RouteQuery, Task};
use crate::read::Input;
use crate::read::maps::{self, Content, Format};
use crate::search::{FieldUse, Search};
use crate::show::{self, Outputs, Source};
use crate::system::note;
use crate::system::wording::counted;

pub const CHOOSE_A_CASE: &str = "shows one case, but there are several: choose with --case N";

pub struct Settings {
    pub files: Vec<PathBuf>,
    pub format: Option<Format>,
    pub scen: Option<PathBuf>,
    pub case: Option<NonZeroUsize>,
    pub reading: maps::Options,
    /// Where jump or climb has no budget, the input gives it.
    pub options: RouteOptions,
    pub placement: Placement,
    pub board: Option<Connection>,
    pub showing: show::Options,
}

pub struct Connection {
    pub port: String,
    pub baud: u32,
    pub timeout: Duration,
}

impl Settings {
    pub fn inputs(&self) -> Vec<&Path> {
        let stdin = (self.files.is_empty() && self.scen.is_none()).then(|| Path::new("-"));
        self.files.iter().map(AsRef::as_ref).chain(stdin).collect()
    }

    pub fn format_of(&self, path: &Path) -> Option<Format> {
        self.format.or_else(|| Format::of(path))
    }

    /// The problem whose judge text the input is taken for, if it is no map.
    pub fn judged(&self, path: &Path) -> Option<Problem> {
        match (self.options.task, self.format_of(path)) {
            (Task::Judged(problem), None | Some(Format::Judge)) => Some(problem),
            _ => None,
        }
    }

    /// Searches, and shows the result.
    pub fn answer(
        &self,
        source: Source,
        query: RouteQuery,
        search: &mut Search,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let name = || source.name.to_owned();
        let solution = search.solve(query, self.showing.wants_route()).with_context(name)?;
        if let Some(nearest) = solution.nearest.map(|cell| query.map.units.show(cell)) {
            let goal = match query.goals {
                &[goal] => format!("the goal {} is", query.map.units.show(goal)),
                _ => "all goals are".into(),
            };
            note(format_args!(
                "{}: {goal} out of reach, so the route ends at {nearest}",
                source.name
            ));
        }
        let field_use = match self.showing.field {
            Some(_) => Some(FieldUse::Saved),
            None => self.showing.wants_picture().then_some(FieldUse::Shading),
        };
        let distances = field_use
            .map_or(Ok(None), |field_use| search.distance_field(query, &solution, field_use));
        outputs.show(source, query, &solution, distances.with_context(name)?)
    }

    /// The rules that clap cannot state.
    pub fn check_usage(&self) -> Result<()> {
        let (Placement { from, to, .. }, reading) = (&self.placement, &self.reading);
        match self.options.task {
            Task::Judged(Problem::Jump) if self.board.is_some() => ensure!(
                from.is_empty() && to.is_empty(),
                "--from and --to cannot be used with --port: a board takes jump cases from corner to corner"
            ),
            _ => conflicts::check(self, None)?,
        }
        let most_ends = from.len().max(to.len());
        ensure!(most_ends <= MAX_ENDS, "the limit is {MAX_ENDS} starts, and as many goals");
        ensure!(!reading.key.is_contradictory(), "--free and --walls name the same value");
        ensure!(
            reading.content != Content::Costs || reading.key.free.is_empty(),
            "--free cannot be used with --costs: name the values that are no costs with --walls"
        );
        let single = [
            ("--scen", self.scen.is_some()),
            ("--svg", self.showing.svg.is_some()),
            ("--field", self.showing.field.is_some()),
            ("--case", self.case.is_some()),
        ];
        for (flag, given) in single {
            ensure!(!given || self.files.len() <= 1, "{flag} takes one input, not several");
        }
        self.inputs().into_iter().try_for_each(|path| self.check_input(path))
    }

    pub fn check_input(&self, path: &Path) -> Result<()> {
        let (name, reading) = (Input::name_of(path), &self.reading);
        let is_scenario = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("scen"));
        ensure!(self.format.is_some() || !is_scenario, "{name} is a scenario: give it with --scen");
        if self.judged(path).is_none() {
            ensure!(
                self.board.is_none() || matches!(self.options.task, Task::Path(_)),
                "--port takes only judge text for jump and climb, and {name} is a map"
            );
            return Ok(());
        }
        let for_maps = [
            self.scen.as_ref().map(|_| "--scen"),
            reading.scale.map(|_| "--height-scale"),
            reading.decimal_mark.map(|_| "--decimal-mark"),
            reading.layout_flag(),
            reading.key.free.first().map(|_| "--free"),
            reading.key.walls.first().map(|_| "--walls"),
            reading.key.threshold.map(|_| "--threshold"),
        ];
        match for_maps.into_iter().flatten().next() {
            Some(flag) => {
                bail!("{flag} is for maps, but {name} is taken as judge text: see --format")
            }
            None => Ok(()),
        }
    }

    pub fn check_case(&self, count: usize) -> Result<()> {
        match self.case {
            Some(nth) if nth.get() > count => {
                bail!("--case {nth} is past the end: the input has {}", counted(count, "case"))
            }
            _ => Ok(()),
        }
    }
}
