//! A solution as lines of text. The route is written move by move, and never built up.

use std::io::{self, Write};

use gridhop_core::judge::Problem;

use super::number;
use crate::map::segments;
use crate::query::{Budget, RouteForm, RouteQuery};
use crate::search::Solution;

pub fn write_answer(
    out: &mut dyn Write,
    judge: Option<Problem>,
    RouteQuery { map, options, .. }: RouteQuery,
    Solution { found, least_budget, .. }: &Solution,
) -> io::Result<()> {
    match (judge, found) {
        _ if options.budget == Some(Budget::Least) => {
            writeln!(out, "{}", least_budget.map_or(-1, i64::from))
        }
        (Some(problem), _) => {
            writeln!(out, "{}", problem.verdict(found.as_ref().map(|it| it.moves)))
        }
        (None, Some(found)) => {
            number::write(out, map.printed(found.cost))?;
            out.write_all(b"\n")
        }
        (None, None) => writeln!(out, "-1"),
    }
}

/// Writes nothing if there is no route.
pub fn write_route(out: &mut dyn Write, query: RouteQuery, solution: &Solution) -> io::Result<()> {
    let (Some(route), RouteQuery { map, options, .. }) = (solution.route(), query) else {
        return Ok(());
    };
    let start = map.units.show(route.start());
    if let Some(points) = &solution.waypoints {
        writeln!(out, "  start {start}")?;
        return segments(points).try_for_each(|segment| {
            match map.units.heading(segment).filter(|_| options.form == RouteForm::Corners) {
                Some(heading) => write!(out, "  {heading}")?,
                None => write!(out, "  {}°", map.units.bearing(segment))?,
            }
            let (to, length) = (map.units.show(segment.to), map.units.length(segment.length()));
            writeln!(out, " {to} length {length}")
        });
    }
    if let Some(mut left) = solution.budget {
        writeln!(out, "  start {start} left {left}")?;
        return route.each_move().try_for_each(|one_move| {
            left -= u32::from(options.spends(one_move.kind));
            writeln!(out, "  {} {} left {left}", one_move.kind.name(), map.units.show(one_move.to))
        });
    }
    writeln!(out, "  start {start} cost 0")?;
    query.running_cost(route).try_for_each(|(one_move, cost)| {
        let (kind, cost) = (one_move.kind.name(), map.printed(cost));
        writeln!(out, "  {kind} {} cost {cost}", map.units.show(one_move.to))
    })
}
