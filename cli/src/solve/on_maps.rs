//! One query on a map, or those of a scenario.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query};

use super::batch::Batch;
use super::respond::Responder;
use super::usage::CHOOSE_A_CASE;
use super::{Job, ends};
use crate::input::Input;
use crate::maps::scenario::{self, Trip};
use crate::maps::{self, Map};
use crate::report;
use crate::solver::Workspace;

impl Job {
    pub(super) fn answer_map(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        self.check_case(1)?;
        let (name, Map { grid, starts, goals, .. }, budget) = self.load_map(path)?;
        let end = |flag, given: Option<Cell>, marked: Option<Cell>, corner| match (given, marked) {
            (Some(cell), _) => ends::given(&grid, flag, cell).with_context(|| name.clone()),
            (None, Some(cell)) => Ok(cell),
            (None, None) => ends::corner(&grid, flag, corner).with_context(|| name.clone()),
        };
        let from = end("--from", self.args.from, starts.first().copied(), Cell::new(0, 0));
        let to = end("--to", self.args.to, goals.first().copied(), grid.size().last_cell());
        if let (Err(first), Err(second)) = (&from, &to) {
            bail!("{first:#}; {}", second.root_cause());
        }
        let query = Query { from: from?, to: to?, budget };
        Responder::for_maps(&self.args).respond(&mut workspace.load(&grid)?, query, &name)
    }

    /// The map's name, the map, and the budget for it.
    fn load_map(&self, path: &Path) -> Result<(String, Map, u32)> {
        let input = Input::open(path)?;
        let name = input.name.clone();
        let options = maps::Options {
            content: self.problem.into(),
            scale: self.scale,
            decimal_mark: self.args.decimal_mark,
            key: &self.key,
            header: self.args.header,
            row_labels: self.args.row_labels,
            several_ends: false,
            folder: path.parent().unwrap_or(Path::new("")),
        };
        let map = maps::load(input, self.format_of(path), options)?;
        ensure!(
            self.problem == Problem::Jump || self.budget.is_some() || self.args.min_budget,
            "{name} is a map, which gives no strength: add --strength F, or --min-budget"
        );
        map.notes.iter().for_each(|note| report::note(format_args!("{name}: {note}")));
        Ok((name, map, self.budget.unwrap_or(0)))
    }

    pub(super) fn answer_scenario(&self, path: &Path) -> Result<()> {
        let input = Input::open(path)?;
        let scenario_name = input.name.clone();
        let scenario = scenario::read(input)?;
        self.check_case(scenario.trips.len())?;
        let trips = match self.args.case {
            Some(nth) => &scenario.trips[nth.get() - 1..nth.get()],
            None => &scenario.trips,
        };
        ensure!(self.args.svg.is_none() || trips.len() == 1, "{scenario_name}: {CHOOSE_A_CASE}");

        let named = path.with_file_name(&scenario.map);
        let map_path = self.args.files.first().unwrap_or(&named);
        ensure!(
            !self.args.files.is_empty() || named.exists(),
            "{scenario_name} is for the map {}, which is not in its folder: name the map's file \
             before --scen",
            scenario.map
        );
        self.check_input(map_path)?;
        let (name, Map { grid, .. }, budget) = self.load_map(map_path)?;
        let (size, meant) = (grid.size(), scenario.size);
        ensure!(size == meant, "{scenario_name} is for a map of {meant}, but {name} has {size}");
        if map_path != Path::new("-") && map_path.file_stem() != named.file_stem() {
            let meant = &scenario.map;
            report::note(format_args!("{scenario_name} was made for {meant}, not for {name}"));
        }
        let is_walled = |trip: &Trip| grid.is_blocked(trip.from) || grid.is_blocked(trip.to);
        if let Some(Trip { line, .. }) = trips.iter().find(|trip| is_walled(trip)) {
            let count = trips.iter().filter(|trip| is_walled(trip)).count();
            ensure!(self.args.svg.is_none(), "{scenario_name}:{line}: an end is on a wall");
            report::note(format_args!(
                "{scenario_name}: a query with an end on a wall is answered -1: {count} of {}, \
                 first in line {line}",
                trips.len()
            ));
        }

        let mut workspace = Workspace::default();
        let mut solver = workspace.load(&grid)?;
        let responder = Responder::for_maps(&self.args);
        let mut batch = Batch::new(&responder, trips.len());
        let outcome = trips.iter().try_for_each(|&Trip { from, to, .. }| {
            batch.respond(&mut solver, Query { from, to, budget }, &name)
        });
        batch.flush()?;
        outcome
    }
}
