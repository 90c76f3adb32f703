//! The cases of judge text, each answered as it arrives.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridhop_core::judge::{Problem, WalledEnd};
use gridhop_core::{Cell, Query};

use super::answer::search_and_show;
use super::settings::{CHOOSE_A_CASE, Settings};
use crate::judge::{Answer, Case};
use crate::map::{Map, Point};
use crate::query::{Budget, End, RouteOptions, RouteQuery, given_end};
use crate::read::Input;
use crate::read::judge::Reader;
use crate::route::Route;
use crate::search::port::Board;
use crate::search::{Found, Search, Solution, Workspace};
use crate::show::{Outputs, Source};
use crate::system::note;

pub fn answer(
    settings: &Settings,
    path: &Path,
    problem: Problem,
    board: Option<&Board>,
    memory: &mut Workspace,
    outputs: &mut Outputs,
) -> Result<()> {
    each_case(settings, Reader::new(Input::open(path)?, problem), |case, place| {
        let budget = settings.options.budget.or(Some(Budget::Given(case.query.budget)));
        let (mut map, options) =
            (Map::from(case.grid), RouteOptions { budget, ..settings.options });
        let query = apply_options(settings, &mut map, case.query, place)
            .with_context(|| place.to_owned())?;
        let source = Source { name: place, judge: Some(problem) };
        let route_query = RouteQuery::between(&map, options, &query.from, &query.to);
        let Some(board) = board else {
            return search_and_show(
                settings,
                source,
                route_query,
                &mut Search::new(&map, options, memory)?,
                outputs,
            );
        };
        let reply =
            board.answer(&Case { grid: map.grid.clone(), query }, settings.showing.wants_route());
        let Answer { moves, route } = reply.with_context(|| place.to_owned())?;
        let route = route.map(|moves| Route::of_moves(query.from, moves));
        let found = moves.map(|moves| Found::of_moves(moves, route));
        let solution = Solution { found, budget: Some(query.budget), ..Solution::default() };
        outputs.show(source, route_query, &solution, None)
    })
}

/// Gives `answer` each case that is wanted, with its place.
fn each_case(
    settings: &Settings,
    mut reader: Reader,
    mut answer: impl FnMut(Case, &str) -> Result<()>,
) -> Result<()> {
    let mut read = || {
        let mut count = 0;
        while let Some(case) = reader.next_case()? {
            count += 1;
            let place = reader.place();
            match settings.case {
                Some(wanted) if wanted.get() == count => return answer(case, &place),
                Some(_) => continue,
                None if settings.showing.svg.is_some() => {
                    ensure!(
                        reader.next_case()?.is_none(),
                        "{}: --svg {CHOOSE_A_CASE}",
                        reader.place()
                    );
                }
                None => {}
            }
            answer(case, &place)?;
        }
        settings.check_case(count)
    };
    let outcome = read();
    reader.note_skipped_lines();
    outcome
}

/// Puts the options in place of the case's `own` query. With an end on a wall, it does what the
/// accepted solutions do, and says so.
fn apply_options(settings: &Settings, map: &mut Map, own: Query, place: &str) -> Result<Query> {
    let end = |end, given: &[Point], own: Cell| {
        given.first().map_or(Ok(own), |&point| given_end(map, settings.options, end, point))
    };
    let query = Query {
        from: end(End::Start, &settings.placement.from, own.from)?,
        to: end(End::Goal, &settings.placement.to, own.to)?,
        budget: if let Some(Budget::Given(budget)) = settings.options.budget {
            budget
        } else {
            own.budget
        },
    };
    let walled: Vec<_> = WalledEnd::of(query, &|cell| map.grid.is_blocked(cell)).collect();
    for end in walled {
        if end == WalledEnd::Start {
            map.set(query.from, None);
        }
        note(format_args!("{place}: {end}"));
    }
    Ok(query)
}
