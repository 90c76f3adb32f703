//! The options of path that have no meaning together.

use anyhow::{Result, bail, ensure};
use gridhop_core::rules::Movement;

use super::settings::Settings;
use crate::map::Map;
use crate::query::{Budget, RouteForm, Task};
use crate::read::maps::Content;

const BUDGETS: &[&str] = &["--break", "--min-budget"];
/// It stands among the options, once a map turns out to be one.
const MAZE: &str = "a maze";

/// None on the left goes with any on the right, and why.
const CONFLICTS: &[(&[&str], &[&str], &str)] = &[
    (
        &["--world"],
        &["--moves king", "--moves knight"],
        ", which counts moves and not metres: try --moves eight",
    ),
    (&["--turn-cost", "--margin", "--smooth"], BUDGETS, ", which counts only moves and walls"),
    (BUDGETS, &["--moves eight"], ", whose moves differ in cost: try --moves king"),
    (&["--turn-cost", "--smooth", "--waypoints"], &["--moves knight"], ": a knight has no heading"),
    (&["--smooth"], &["--costs", "--turn-cost"], ": a short cut knows only its length"),
    (&["--field"], &["--smooth", "--margin"], ", which shapes one route and no cell's cost"),
    (
        &["--break", "--min-budget", "--margin", "--nearest", "--field"],
        &["--port"],
        ": a board finds only the cheapest route to a goal",
    ),
    (&["--field", "--nearest"], &["--min-budget"], ": give the budget with --break"),
    (
        &["--smooth", "--radius", "--margin", "--moves eight", "--moves king", "--moves knight"],
        &[MAZE],
        ", whose walls lie between its cells",
    ),
];

/// Before a map is read, and then with each.
pub fn check(settings: &Settings, map: Option<&Map>) -> Result<()> {
    let (options, Task::Path(movement)) = (settings.options, settings.options.task) else {
        return Ok(());
    };
    let robot = settings.placement.robot;
    let present = [
        ("--break", matches!(options.budget, Some(Budget::Given(_)))),
        ("--min-budget", options.budget == Some(Budget::Least)),
        ("--moves eight", options.has_long_diagonals()),
        ("--moves king", movement == Movement::King),
        ("--moves knight", movement == Movement::Knight),
        ("--world", settings.reading.world),
        ("--costs", settings.reading.content == Content::Costs),
        ("--turn-cost", options.turn_cost.is_some()),
        ("--radius", robot.is_some_and(|robot| robot.radius > 0.0 || robot.margin == 0.0)),
        ("--margin", robot.is_some_and(|robot| robot.margin > 0.0)),
        ("--waypoints", options.form == RouteForm::Corners),
        ("--smooth", options.form == RouteForm::Smooth),
        ("--nearest", options.takes_nearest),
        ("--field", settings.showing.field.is_some()),
        ("--port", settings.board.is_some()),
        (MAZE, map.is_some_and(|map| map.maze_walls.is_some())),
    ];
    let given = |names: &[&'static str]| {
        names.iter().copied().find(|&name| present.contains(&(name, true)))
    };
    for (left, right, why) in CONFLICTS {
        if let (Some(left), Some(right)) = (given(left), given(right)) {
            bail!("{left} cannot be used with {right}{why}");
        }
    }
    let Some(heading) = options.heading else { return Ok(()) };
    ensure!(
        options.turn_cost.is_some(),
        "--heading needs --turn-cost, without which turning is free"
    );
    ensure!(
        movement != Movement::Four || !heading.is_diagonal(),
        "--heading {heading} cannot be used with --moves four, which has no diagonals"
    );
    Ok(())
}
