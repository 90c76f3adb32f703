//! One query on a map, or the queries of a scenario.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::judge::Problem;

use super::answer::search_and_show;
use super::conflicts;
use super::settings::{CHOOSE_A_CASE, Settings};
use crate::map::{MapFile, Obstacle};
use crate::query::{self, Budget, End, RouteForm, RouteOptions, RouteQuery, Task};
use crate::read::Input;
use crate::read::maps;
use crate::read::maps::scenario::{self, Scenario, Trip};
use crate::search::port::Board;
use crate::search::{Search, Workspace};
use crate::show::{Outputs, Source};
use crate::system::note;

pub fn answer(
    settings: &Settings,
    path: &Path,
    board: Option<&Board>,
    memory: &mut Workspace,
    outputs: &mut Outputs,
) -> Result<()> {
    settings.check_case(1)?;
    let (name, mut file, options) = load(settings, path, outputs)?;
    let ends = query::prepare(&mut file, options, &settings.placement);
    print_notes(&name, &file.notes);
    let ends = ends.with_context(|| name.clone())?;
    let query = ends.query(&file.map, options);
    let source = Source { name: &name, judge: None };
    let mut search = Search::for_query(query, memory).with_context(|| name.clone())?.on(board);
    search_and_show(settings, source, query, &mut search, outputs)
}

/// Returns the file's name, its contents, and the options with this map's defaults filled in.
fn load(
    settings: &Settings,
    path: &Path,
    outputs: &Outputs,
) -> Result<(String, MapFile, RouteOptions)> {
    let (name, mut options) = (Input::name_of(path), settings.options);
    let file = maps::load(Input::open(path)?, settings.format_of(path), &settings.reading)?;
    outputs.admit(&file)?;
    if let Task::Judged(problem) = options.task {
        ensure!(
            file.map.maze_walls.is_none(),
            "{name} is a maze, with walls between cells: use `gridhop path`"
        );
        ensure!(
            problem == Problem::Jump || options.budget.is_some(),
            "{name} is a map, which gives no strength: add --strength F, or --min-budget"
        );
        options.budget.get_or_insert(Budget::Given(0));
    }
    conflicts::check_map(settings, &file.map).with_context(|| name.clone())?;
    Ok((name, file, options))
}

/// The two sides of a map may give the same note, which is printed once.
fn print_notes(name: &str, notes: &[String]) {
    let unique = notes.iter().enumerate().filter(|&(nth, text)| !notes[..nth].contains(text));
    unique.for_each(|(_, text)| note(format_args!("{name}: {text}")));
}

pub fn answer_scenario(
    settings: &Settings,
    path: &Path,
    board: Option<&Board>,
    outputs: &mut Outputs,
) -> Result<()> {
    let (own_name, scenario) = (Input::name_of(path), scenario::read(Input::open(path)?)?);
    settings.check_case(scenario.trips.len())?;
    let trips = match settings.case {
        Some(nth) => &scenario.trips[nth.get() - 1..nth.get()],
        None => &scenario.trips,
    };
    if let Some(flag) = settings.showing.file_flag().filter(|_| trips.len() > 1) {
        bail!("{own_name}: {flag} with --scen {CHOOSE_A_CASE}");
    }

    let (name, MapFile { map, mut notes, .. }, options) =
        load_for(settings, &scenario, path, outputs)?;
    let side_of = |trip: &Trip| query::is_on_other_side(&map, &[trip.from], &[trip.to]).into();
    let trips: Vec<(&Trip, usize)> = trips.iter().map(|trip| (trip, side_of(trip))).collect();
    let mut sides = vec![map];
    if trips.iter().any(|&(_, side)| side == 1) {
        sides.push(sides[0].clone());
        query::cross_over(&mut sides[1]);
    }
    if let Some(robot) = settings.placement.robot {
        for map in &mut sides {
            robot.inflate_walls(map, &mut notes).with_context(|| name.clone())?;
            notes.extend(robot.finish(map, options, trips.iter().map(|(trip, _)| trip.from)));
        }
    }
    print_notes(&name, &notes);

    let mut walled = trips.iter().filter(|&&(trip, side)| {
        options.refuses(&sides[side], End::Start, trip.from)
            || options.refuses(&sides[side], End::Goal, trip.to)
    });
    if let Some((Trip { line, .. }, _)) = walled.next() {
        let has = |obstacle, words| if sides[0].has(|it| it == obstacle) { words } else { "" };
        let unknown = has(Obstacle::Unknown, " or in unknown space");
        let wall =
            format!("a wall{}{unknown}", has(Obstacle::NearWall, " or within --radius of one"));
        ensure!(settings.showing.file_flag().is_none(), "{own_name}:{line}: an end is on {wall}");
        let (count, all) = (1 + walled.count(), trips.len());
        note(format_args!(
            "{own_name}: {count} of {all} queries are answered -1 because an end is on {wall}; the \
             first is in line {line}"
        ));
    }

    let mut memories: Vec<_> = sides.iter().map(|_| Workspace::default()).collect();
    let searches = sides
        .iter()
        .zip(&mut memories)
        .map(|(map, it)| Ok(Search::new(map, options, it)?.on(board)));
    let mut searches = searches.collect::<Result<Vec<_>>>().with_context(|| name.clone())?;
    // Landmarks may change the choice among equally cheap routes, so they serve only plain costs.
    if !settings.showing.wants_route() && options.form == RouteForm::Cells {
        for (nth, search) in searches.iter_mut().enumerate() {
            let own = trips.iter().filter(|&&(_, side)| side == nth);
            search.expect(&Vec::from_iter(own.map(|(trip, _)| (trip.from, trip.to))))?;
        }
    }
    outputs.screen.expect(trips.len());
    trips.iter().try_for_each(|&(trip, side)| {
        let query = RouteQuery::between(&sides[side], options, &trip.from, &trip.to);
        search_and_show(
            settings,
            Source { name: &name, judge: None },
            query,
            &mut searches[side],
            outputs,
        )
    })
}

/// The map on the command line, or else the one that the scenario at `path` names.
fn load_for(
    settings: &Settings,
    scenario: &Scenario,
    path: &Path,
    outputs: &Outputs,
) -> Result<(String, MapFile, RouteOptions)> {
    let (own_name, meant) = (Input::name_of(path), scenario.map_name());
    let map_path = settings.files.first().cloned().or_else(|| scenario.find_map(path));
    let map_path = map_path.with_context(|| {
        format!("{own_name} is for the map {meant}, which was not found: give the map's file too")
    })?;
    conflicts::check_input(settings, &map_path)?;
    outputs.spare(&map_path)?;
    let (name, file, options) = load(settings, &map_path, outputs)?;
    let (size, needed) = (file.map.grid.size(), scenario.size);
    ensure!(size == needed, "{own_name} is for a map of {needed}, but {name} has {size}");
    if map_path != Path::new("-") && map_path.file_stem() != Path::new(meant).file_stem() {
        note(format_args!("{own_name} was made for {meant}, not for {name}"));
    }
    Ok((name, file, options))
}
