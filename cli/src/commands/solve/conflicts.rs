//! The options of `path`, `jump` and `climb` that do not go together. All are checked here.
//!
//! The tables name an option as the user types it. [`is_in_force`] says what the few other names mean.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridhop_core::judge::Problem;
use gridhop_core::rules::Movement;

use super::settings::Settings;
use crate::map::{MAX_ENDS, Map};
use crate::query::{RouteForm, Task};
use crate::read::Input;

/// No option of the first list goes with any of the second. The text ends the message.
type Conflict = (&'static [&'static str], &'static [&'static str], &'static str);

const BUDGETS: &[&str] = &["--break", "--min-budget"];

const IN_ALL_COMMANDS: &[Conflict] = &[
    (&["--header"], &["--no-header"], ""),
    (&["--row-labels"], &["--no-row-labels"], ""),
    (&["--draw"], &["--json"], ", whose output holds nothing but JSON"),
    (&["--from", "--to"], &["--scen"], ", which gives the ends of each query"),
    (&["--jumps", "--strength", "--break"], &["--min-budget"], ", which finds the budget"),
];

const IN_PATH: &[Conflict] = &[
    (&["--world"], &["--scen"], ", whose ends are cells and not metres"),
    (
        &["--world"],
        &["--moves king", "--moves knight"],
        ", which counts moves and not metres: try --moves eight",
    ),
    (&["--free"], &["--costs"], ": use --walls to list the values that are walls"),
    (
        &["--costs", "--turn-cost", "--margin", "--smooth"],
        BUDGETS,
        ", which counts only moves and walls",
    ),
    (BUDGETS, &["--moves eight"], ", whose moves differ in cost: try --moves king"),
    (&["--turn-cost", "--smooth", "--waypoints"], &["--moves knight"], ": a knight has no heading"),
    (&["--smooth"], &["--costs", "--turn-cost"], ": smoothing considers only length"),
    (&["--field"], &["--smooth", "--margin"], ", which applies only to a single route"),
    (
        &["--break", "--min-budget", "--margin", "--nearest", "--field"],
        &["--port"],
        ": a board finds only the cheapest route to a goal",
    ),
    (&["--field", "--nearest"], &["--min-budget"], ": give the budget with --break"),
];

const IN_JUMP: &[Conflict] =
    &[(&["--from", "--to"], &["--port"], ": a board takes jump cases from corner to corner")];

const IN_JUMP_AND_CLIMB: &[Conflict] = &[
    (&["--scen", "--height-scale", "--decimal-mark"], &["--port"], ", which takes only judge text"),
    (&["--min-budget", "--draw", "--svg"], &["--port"], ": a board finds only the route"),
];

/// The first option has no meaning without the second. The text ends the message.
const REQUIREMENTS: &[(&str, &str, &str)] = &[
    ("--baud", "--port", ""),
    ("--timeout", "--port", ""),
    ("--cost-scale", "--costs", ""),
    ("--cut-corners", "--moves eight", ""),
    ("--heading", "--turn-cost", ", without which turning is free"),
];

const FOR_ONE_INPUT: &[&str] = &["--scen", "--svg", "--field", "--case"];

const NOT_FOR_JUDGE_TEXT: &[&str] = &[
    "--scen",
    "--height-scale",
    "--decimal-mark",
    "--row-labels",
    "--no-row-labels",
    "--header",
    "--no-header",
    "--free",
    "--walls",
    "--threshold",
];

const NOT_FOR_MAZES: &[&str] =
    &["--smooth", "--radius", "--margin", "--moves eight", "--moves king", "--moves knight"];

/// Checks all that can be checked before an input is read.
pub fn check(settings: &Settings) -> Result<()> {
    let own: &[&[Conflict]] = match settings.options.task {
        Task::Path(_) => &[IN_PATH],
        Task::Judged(Problem::Jump) => &[IN_JUMP_AND_CLIMB, IN_JUMP],
        Task::Judged(Problem::Climb) => &[IN_JUMP_AND_CLIMB],
    };
    for (left, right, why) in IN_ALL_COMMANDS.iter().chain(own.iter().copied().flatten()) {
        if let (Some(left), Some(right)) = (first_of(settings, left), first_of(settings, right)) {
            bail!("{left} cannot be used with {right}{why}");
        }
    }
    for (option, required, why) in REQUIREMENTS {
        let is_met = !is_in_force(settings, option) || is_in_force(settings, required);
        ensure!(is_met, "{option} needs {required}{why}");
    }
    if let Some(option) = first_of(settings, FOR_ONE_INPUT) {
        ensure!(settings.files.len() <= 1, "{option} takes one input, not several");
    }
    check_values(settings)?;
    settings.inputs().into_iter().try_for_each(|path| check_input(settings, path))
}

fn check_values(Settings { options, placement, reading, .. }: &Settings) -> Result<()> {
    if let Some(heading) = options.heading {
        ensure!(
            options.task != Task::Path(Movement::Four) || !heading.is_diagonal(),
            "--heading {heading} cannot be used with --moves four, which has no diagonals"
        );
    }
    let most_ends = placement.from.len().max(placement.to.len());
    ensure!(most_ends <= MAX_ENDS, "the limit is {MAX_ENDS} starts, and as many goals");
    ensure!(!reading.key.is_contradictory(), "--free and --walls name the same value");
    Ok(())
}

/// Checks the options against the kind of input that a file's name shows.
pub fn check_input(settings: &Settings, path: &Path) -> Result<()> {
    let name = Input::name_of(path);
    let is_scenario = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("scen"));
    ensure!(settings.format.is_some() || !is_scenario, "{name} is a scenario: give it with --scen");
    if settings.judged(path).is_none() {
        ensure!(
            settings.board.is_none() || matches!(settings.options.task, Task::Path(_)),
            "--port takes only judge text for jump and climb, and {name} is a map"
        );
    } else if let Some(option) = first_of(settings, NOT_FOR_JUDGE_TEXT) {
        bail!(
            "{option} is for maps, but {name} is read as judge text: if it is a map, add --format"
        );
    }
    Ok(())
}

/// Checks the options against a map that has been read.
pub fn check_map(settings: &Settings, map: &Map) -> Result<()> {
    ensure!(
        settings.reading.unseen.is_none() || map.maze_walls.is_some(),
        "--unseen applies only to a maze, whose walls lie between its cells"
    );
    match first_of(settings, NOT_FOR_MAZES).filter(|_| map.maze_walls.is_some()) {
        Some(option) => {
            bail!("{option} cannot be used with a maze, whose walls lie between its cells")
        }
        None => Ok(()),
    }
}

fn first_of(settings: &Settings, options: &[&'static str]) -> Option<&'static str> {
    options.iter().copied().find(|option| is_in_force(settings, option))
}

/// Most options are in force if they were typed. These few depend on a value or on another option.
fn is_in_force(Settings { typed, options, placement, .. }: &Settings, option: &str) -> bool {
    match option {
        "--moves eight" => options.has_long_diagonals(),
        "--moves king" => options.task == Task::Path(Movement::King),
        "--moves knight" => options.task == Task::Path(Movement::Knight),
        "--radius" => placement.robot.is_some_and(|it| it.radius > 0.0 || it.margin == 0.0),
        "--margin" => placement.robot.is_some_and(|it| it.margin > 0.0),
        "--waypoints" => options.form == RouteForm::Corners,
        _ => typed.iter().any(|it| it == option),
    }
}
