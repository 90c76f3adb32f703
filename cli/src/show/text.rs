//! A solution as lines of text. The route is written move by move, and never built up.

use std::io::{self, Write};

use gridhop_core::judge::Problem;

use super::number;
use crate::map::lines;
use crate::query::{Budget, Outline, Question};
use crate::search::Solution;

pub fn write_answer(
    out: &mut dyn Write,
    judge: Option<Problem>,
    Question { map, rules, .. }: Question,
    Solution { found, least_budget, .. }: &Solution,
) -> io::Result<()> {
    match (judge, found) {
        _ if rules.budget == Some(Budget::Least) => {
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
pub fn write_route(out: &mut dyn Write, question: Question, solution: &Solution) -> io::Result<()> {
    let (Some(route), Question { map, rules, .. }) = (solution.route(), question) else {
        return Ok(());
    };
    let start = map.units.show(route.start());
    if let Some(points) = &solution.waypoints {
        writeln!(out, "  start {start}")?;
        return lines(points).try_for_each(|line| {
            match map.units.heading(line).filter(|_| rules.outline == Outline::Corners) {
                Some(heading) => write!(out, "  {heading}")?,
                None => write!(out, "  {}°", map.units.bearing(line))?,
            }
            let (to, length) = (map.units.show(line.to), map.units.length(line.length()));
            writeln!(out, " {to} length {length}")
        });
    }
    if let Some(mut left) = solution.budget {
        writeln!(out, "  start {start} left {left}")?;
        return route.legs().try_for_each(|leg| {
            left -= u32::from(rules.spends(leg.kind));
            writeln!(out, "  {} {} left {left}", leg.kind.name(), map.units.show(leg.to))
        });
    }
    writeln!(out, "  start {start} cost 0")?;
    question.running_cost(route).try_for_each(|(leg, cost)| {
        let (kind, cost) = (leg.kind.name(), map.printed(cost));
        writeln!(out, "  {kind} {} cost {cost}", map.units.show(leg.to))
    })
}
