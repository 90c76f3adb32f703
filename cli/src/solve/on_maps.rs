//! One question about a map, or those of a scenario.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::Cell;
use gridhop_core::judge::Problem;

use super::batch::Batch;
use super::ends::Site;
use super::job::{Job, Task};
use super::respond::Responder;
use super::usage::CHOOSE_A_CASE;
use crate::input::Input;
use crate::maps::scenario::{self, Scenario, Trip};
use crate::maps::{self, Map};
use crate::report;
use crate::search::{Budgeted, Search};
use crate::solution::Ends;
use crate::solver::Workspace;

impl Job {
    pub(super) fn answer_map(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        self.check_case(1)?;
        let (name, map) = self.load_map(path)?;
        let site = Site::of_map(&map, self.content(), self.breaks_walls());
        let starts = site.choose("--from", &self.from, &map.starts, Cell::new(0, 0));
        let goals = site.choose("--to", &self.to, &map.goals, map.grid.size().last_cell());
        let (starts, goals) = match (starts, goals) {
            (Ok(starts), Ok(goals)) => (starts, goals),
            (Err(first), Err(second)) if first.to_string() != second.to_string() => {
                bail!("{name}: {first}; {second}")
            }
            (Err(error), _) | (_, Err(error)) => bail!("{name}: {error}"),
        };
        let mut search = self.search(&map, workspace).with_context(|| name.clone())?;
        let ends = Ends { starts: &starts, goals: &goals };
        Responder::for_maps(&self.args, map.units).respond(&mut *search, ends, &name)
    }

    /// The map's name, and the map with its margin.
    fn load_map(&self, path: &Path) -> Result<(String, Map)> {
        let input = Input::open(path)?;
        let name = input.name.clone();
        let mut map = maps::load(input, self.format_of(path), self.map_options(path))?;
        match self.task {
            Task::Judged { problem: Problem::Climb, budget: None, .. } => ensure!(
                self.args.min_budget,
                "{name} is a map, which gives no strength: add --strength F, or --min-budget"
            ),
            Task::Path { radius: Some(radius), .. } => map.keep_clear(radius),
            _ => {}
        }
        map.notes.iter().for_each(|note| report::note(format_args!("{name}: {note}")));
        Ok((name, map))
    }

    fn search<'a>(
        &self,
        map: &'a Map,
        workspace: &'a mut Workspace,
    ) -> Result<Box<dyn Search<'a> + 'a>> {
        Ok(match self.task {
            Task::Path { rules, .. } => rules.search(map, workspace)?,
            _ => Box::new(Budgeted::new(workspace.load(&map.grid)?, self.budget_or(0))),
        })
    }

    pub(super) fn answer_scenario(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        let input = Input::open(path)?;
        let scenario_name = input.name.clone();
        let scenario = scenario::read(input)?;
        self.check_case(scenario.trips.len())?;
        let trips = match self.args.case {
            Some(nth) => &scenario.trips[nth.get() - 1..nth.get()],
            None => &scenario.trips,
        };
        ensure!(self.args.svg.is_none() || trips.len() == 1, "{scenario_name}: {CHOOSE_A_CASE}");

        let (name, map) = self.load_map_of(&scenario, path)?;
        let site = Site::of_map(&map, self.content(), self.breaks_walls());
        let is_walled = |trip: &&Trip| site.is_shut(trip.from) || site.is_shut(trip.to);
        if let Some(Trip { line, .. }) = trips.iter().find(is_walled) {
            let wall =
                if map.margin.is_some() { "a wall or within --radius of one" } else { "a wall" };
            ensure!(self.args.svg.is_none(), "{scenario_name}:{line}: an end is on {wall}");
            report::note(format_args!(
                "{scenario_name}: a query with an end on {wall} is answered -1: {} of {}, first in \
                 line {line}",
                trips.iter().filter(is_walled).count(),
                trips.len()
            ));
        }

        let mut search = self.search(&map, workspace).with_context(|| name.clone())?;
        let responder = Responder::for_maps(&self.args, map.units);
        let mut batch = Batch::new(&responder, trips.len());
        let outcome = trips.iter().try_for_each(|trip| {
            let ends = Ends::between(&trip.from, &trip.to);
            batch.add(responder.solve(&mut *search, ends, &name, !is_walled(&trip))?)
        });
        batch.flush()?;
        outcome
    }

    /// The map on the command line, or else the one that the scenario at `path` names.
    fn load_map_of(&self, scenario: &Scenario, path: &Path) -> Result<(String, Map)> {
        let (scenario_name, meant) = (Input::name_of(path), &scenario.map);
        let named = path.with_file_name(meant);
        ensure!(
            !self.args.files.is_empty() || named.exists(),
            "{scenario_name} is for the map {meant}, which is not in its folder: name the map's \
             file before --scen"
        );
        let map_path = self.args.files.first().unwrap_or(&named);
        self.check_input(map_path)?;
        let (name, map) = self.load_map(map_path)?;
        let (size, needed) = (map.grid.size(), scenario.size);
        ensure!(size == needed, "{scenario_name} is for a map of {needed}, but {name} has {size}");
        if map_path != Path::new("-") && map_path.file_stem() != named.file_stem() {
            report::note(format_args!("{scenario_name} was made for {meant}, not for {name}"));
        }
        Ok((name, map))
    }
}
