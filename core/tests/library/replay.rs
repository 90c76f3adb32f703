//! The route checker: it replays moves against the rules, and knows nothing of searching.

use gridhop_core::map::Heights;
use gridhop_core::{Cell, Move, MoveKind};

use crate::case::{Case, Grid};

/// The moves through `cells`, both ends included, with the kind and budget that the rules give each.
///
/// # Errors
///
/// The first rule that is broken.
pub fn replay(Case { grid, query }: &Case, cells: &[Cell]) -> Result<Vec<Move>, String> {
    if (cells.first(), cells.last()) != (Some(&query.from), Some(&query.to)) {
        return Err(format!("the route does not lead from {} to {}", query.from, query.to));
    }
    let mut left = query.budget;
    let check = |&[from, to]: &[Cell; 2]| {
        let broken = |rule| format!("from {from} to {to}: {rule}");
        if !grid.size().contains(to) || grid.is_blocked(to) {
            return Err(broken("the cell cannot be entered"));
        }
        let (kind, cost) = match (grid, from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            (Grid::Walls(_), 0, 1) | (Grid::Walls(_), 1, 0) => (MoveKind::Step, 0),
            (Grid::Walls(_), 1, 2) | (Grid::Walls(_), 2, 1) => (MoveKind::Jump, 1),
            (Grid::Heights(map), 0, 1) | (Grid::Heights(map), 1, 0) => {
                let height =
                    |cell| map.height(cell).map(i64::from).ok_or_else(|| broken("no height"));
                match height(to)? - height(from)? {
                    ..=0 => (MoveKind::Step, 1),
                    rise if rise <= left.into() => (MoveKind::Climb, 1),
                    _ => return Err(broken("too high")),
                }
            }
            _ => return Err(broken("there is no such move")),
        };
        left = left.checked_sub(cost).ok_or_else(|| broken("the budget is spent"))?;
        Ok(Move { to, kind, budget_left: left })
    };
    cells.array_windows().map(check).collect()
}

/// Asserts that `route` keeps the rules, and states each move's kind and budget rightly.
#[track_caller]
pub fn assert_legal(case: &Case, route: &[Move]) {
    let cells: Vec<_> =
        [case.query.from].into_iter().chain(route.iter().map(|step| step.to)).collect();
    assert_eq!(replay(case, &cells).as_deref(), Ok(route));
}
