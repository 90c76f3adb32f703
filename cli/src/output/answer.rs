//! A solution as text or JSON. The route is written move by move, and never built up.

use std::io::{self, Write};

use gridhop_core::Cell;

use crate::route::Route;
use crate::solution::{Budget, Solution};
use crate::units::Units;

/// Writes nothing if there is no route.
pub fn write_route(out: &mut dyn Write, solution: &Solution, units: Units) -> io::Result<()> {
    let Some(route) = &solution.route else { return Ok(()) };
    let start = units.show(route.start());
    if let Some(Budget { amount: mut left, spent_by }) = solution.budget {
        writeln!(out, "  start {start} left {left}")?;
        for leg in route.legs() {
            left -= u32::from(spent_by.contains(&leg.kind));
            writeln!(out, "  {} {} left {left}", leg.kind.name(), units.show(leg.to))?;
        }
    } else if let Some(prices) = solution.prices {
        writeln!(out, "  start {start} cost 0")?;
        for (leg, cost) in prices.running(route) {
            let (kind, cost) = (leg.kind.name(), units.length(cost));
            writeln!(out, "  {kind} {} cost {cost}", units.show(leg.to))?;
        }
    }
    Ok(())
}

/// One line. It holds only numbers and our own words, so nothing needs escaping.
pub fn write_json(
    out: &mut dyn Write,
    solution: &Solution,
    units: Units,
    with_least_budget: bool,
) -> io::Result<()> {
    let Solution { from, to, moves, route, budget, least_budget, prices } = solution;
    write!(out, r#"{{"from":[{}],"to":[{}]"#, units.show(*from), units.show(*to))?;
    if let Some(budget) = budget {
        write!(out, r#","budget":{}"#, budget.amount)?;
    }
    if with_least_budget {
        write!(out, r#","min_budget":{}"#, or_null(*least_budget))?;
    }
    write!(out, r#","reachable":{}"#, moves.is_some())?;
    if prices.is_some() {
        write!(out, r#","cost":{}"#, or_null(solution.cost().map(|cost| units.length(cost))))?;
    }
    write!(out, r#","moves":{}"#, or_null(*moves))?;
    match route {
        Some(route) => write_json_route(out, route, units)?,
        None => write!(out, r#","route":null,"kinds":null"#)?,
    }
    writeln!(out, "}}")
}

fn write_json_route(out: &mut dyn Write, route: &Route, units: Units) -> io::Result<()> {
    let show = |cell: Cell| units.show(cell);
    write!(out, r#","route":[[{}]"#, show(route.start()))?;
    route.legs().try_for_each(|leg| write!(out, ",[{}]", show(leg.to)))?;
    write!(out, r#"],"kinds":["#)?;
    for (nth, leg) in route.legs().enumerate() {
        write!(out, r#"{}"{}""#, if nth == 0 { "" } else { "," }, leg.kind.name())?;
    }
    write!(out, "]")
}

fn or_null(number: Option<impl ToString>) -> String {
    number.map_or("null".into(), |number| number.to_string())
}
