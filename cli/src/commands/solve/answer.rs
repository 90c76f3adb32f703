//! The last two steps for one query, which all kinds of input share.

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::query::RouteQuery;
use crate::search::{FieldUse, Search};
use crate::show::{Outputs, Source};
use crate::system::{note, spinner};

pub fn search_and_show(
    settings: &Settings,
    source: Source,
    query: RouteQuery,
    search: &mut Search,
    outputs: &mut Outputs,
) -> Result<()> {
    let name = || source.name.to_owned();
    let solution = with_spinner(settings, || search.solve(query, settings.showing.wants_route()));
    let solution = solution.with_context(name)?;
    if let Some(nearest) = solution.nearest.map(|cell| query.map.units.show(cell)) {
        let goal = match query.goals {
            &[goal] => format!("the goal {} is", query.map.units.show(goal)),
            _ => "all goals are".into(),
        };
        note(format_args!("{}: {goal} out of reach, so the route ends at {nearest}", source.name));
    }
    let field_use = match settings.showing.field {
        Some(_) => Some(FieldUse::Saved),
        None => settings.showing.wants_picture().then_some(FieldUse::Shading),
    };
    let distances = field_use.map_or(Ok(None), |field_use| {
        with_spinner(settings, || search.distance_field(query, &solution, field_use))
    });
    outputs.show(source, query, &solution, distances.with_context(name)?)
}

/// A whole scenario has its own progress bar, and so has a board.
fn with_spinner<T>(settings: &Settings, search: impl FnOnce() -> T) -> T {
    let has_bar = settings.board.is_some() || settings.scen.is_some() && settings.case.is_none();
    if has_bar { search() } else { spinner::while_searching(search) }
}
