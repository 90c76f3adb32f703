//! A solution as one line of JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::map::{Point, Segment, segments};
use crate::query::{Budget, RouteForm, RouteQuery, Task};
use crate::route::RouteMove;
use crate::search::Solution;

/// A field whose outer `Option` is `None` is left out, where the others are `null`.
#[derive(Serialize)]
struct Record<Cells, Kinds, Points> {
    from: [Number; 2],
    to: [Number; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_budget: Option<Option<u32>>,
    reachable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<Number>>,
    moves: Option<u32>,
    route: Option<Cells>,
    kinds: Option<Kinds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<Option<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Option<Points>>,
}

pub fn write(out: &mut dyn Write, query: RouteQuery, solution: &Solution) -> io::Result<()> {
    let RouteQuery { map, options, starts, goals, .. } = query;
    let (found, route) = (solution.found.as_ref(), solution.route());
    let place = |cell| {
        let Point(first, second) = map.units.show(cell);
        [Number(first), Number(second)]
    };
    let cost = found.map(|found| Number(map.printed(found.cost)));
    let is_path = matches!(options.task, Task::Path(_));
    let turns = || match solution.waypoints.as_deref() {
        Some(points) => Some(count_turns(query, segments(points))),
        None => route.map(|route| count_turns(query, route.each_move().map(RouteMove::segment))),
    };
    let closest = || solution.closest_approach(query).map(|it| Number(map.units.length(it)));
    let points = solution.waypoints.as_ref().map(|it| List(it.iter().copied().map(place)));
    let record = Record {
        from: place(route.map_or(starts[0], |route| route.start())),
        to: place(route.map_or(goals[0], |route| route.end())),
        budget: solution.budget,
        min_budget: (options.budget == Some(Budget::Least)).then_some(solution.least_budget),
        reachable: found.is_some(),
        cost: is_path.then_some(cost),
        moves: found.map(|found| found.moves),
        route: route.map(|route| List(route.cells().map(place))),
        kinds: route.map(|route| List(route.each_move().map(|one_move| one_move.kind.name()))),
        turns: is_path.then(turns),
        clearance: map.clearance_map.is_some().then(closest),
        waypoints: (options.form != RouteForm::Cells).then_some(points),
    };
    serde_json::to_writer(&mut *out, &record)?;
    writeln!(out)
}

/// How often the way changes, from any heading at the start.
fn count_turns(query: RouteQuery, segments: impl Iterator<Item = Segment> + Clone) -> usize {
    let first = segments.clone().next().and_then(Segment::heading);
    let at_start = query.heading().zip(first).is_some_and(|(from, to)| from != to);
    let changes = segments
        .clone()
        .zip(segments.skip(1))
        .filter(|&(segment, next)| !segment.is_parallel(next));
    usize::from(at_start) + changes.count()
}

/// A number that is written without a decimal point if it is whole.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { to.serialize_i64(whole) } else { to.serialize_f64(self.0) }
    }
}

/// A list that is written item by item, because a route may have millions of moves.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}
