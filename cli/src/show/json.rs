//! A solution as one line of JSON.

use std::io::{self, Write};
use std::iter;

use serde::{Serialize, Serializer};

use crate::case::Point;
use crate::question::{Budget, Question, Task};
use crate::search::Solution;

/// A field whose outer `Option` is `None` is left out, where the others are `null`.
#[derive(Serialize)]
struct Line<Cells, Kinds> {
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
}

pub fn write(out: &mut dyn Write, question: Question, solution: &Solution) -> io::Result<()> {
    let Question { map, rules, starts, goals } = question;
    let (found, route) = (solution.found.as_ref(), solution.route());
    let place = |cell| {
        let Point(first, second) = map.units.show(cell);
        [Number(first), Number(second)]
    };
    let cost = found.map(|found| Number(map.printed(found.cost)));
    let cells = route.map(|route| iter::once(route.start()).chain(route.legs().map(|leg| leg.to)));
    let line = Line {
        from: place(route.map_or(starts[0], |route| route.start())),
        to: place(route.map_or(goals[0], |route| route.end())),
        budget: solution.budget,
        min_budget: (rules.budget == Some(Budget::Least)).then_some(solution.least_budget),
        reachable: found.is_some(),
        cost: matches!(rules.task, Task::Path(_)).then_some(cost),
        moves: found.map(|found| found.moves),
        route: cells.map(|cells| List(cells.map(place))),
        kinds: route.map(|route| List(route.legs().map(|leg| leg.kind.name()))),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}

/// A whole one has no point.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { to.serialize_i64(whole) } else { to.serialize_f64(self.0) }
    }
}

/// It is written as it is walked, as a route may have millions of moves.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}
