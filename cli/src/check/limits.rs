//! What the judge promises about its inputs. A solution need not survive anything else.

use std::ops::RangeInclusive;

use gridhop_core::judge::Problem;

use super::terrain;
use crate::generate::JUDGE_HEIGHT;
use crate::judge::Case;
use crate::map::cells;
use crate::system::wording::budget_letter;

/// The greatest T of a climb input.
pub const MOST_CASES: usize = 10;

pub fn sides(problem: Problem) -> RangeInclusive<u16> {
    match problem {
        Problem::Jump => 1..=200,
        Problem::Climb => 2..=100,
    }
}

pub fn budget(problem: Problem) -> u32 {
    match problem {
        Problem::Jump => 30,
        Problem::Climb => 10_000,
    }
}

/// The first promise that `case` breaks.
pub fn breach(Case { grid, query }: &Case) -> Option<String> {
    let (size, sides, most) = (grid.size(), sides(grid.problem()), budget(grid.problem()));
    let level = |cell| terrain::level(grid, cell);
    if !sides.contains(&size.rows) || !sides.contains(&size.cols) {
        Some(format!("the judge's sides are from {} to {}", sides.start(), sides.end()))
    } else if query.budget > most {
        Some(format!("the judge's {} is at most {most}", budget_letter(grid.problem())))
    } else if level(query.from) != 0 || level(query.to) != 0 {
        Some("the judge never has an obstacle on the start or the goal".into())
    } else if cells(size).any(|cell| level(cell) > JUDGE_HEIGHT) {
        Some(format!("the judge's heights are at most {JUDGE_HEIGHT}"))
    } else {
        None
    }
}

/// Whether accepted solutions differ on `case`: climb, with the start on the goal.
pub fn is_disputed(Case { grid, query }: &Case) -> bool {
    grid.problem() == Problem::Climb && query.from == query.to
}

/// The least budget that gives the best answer: most mistakes show only with this, or one less.
///
/// It is 0 for a goal that no budget reaches.
pub fn tight_budget(case: &Case) -> u32 {
    let problem = case.grid.problem();
    let answer = |budget| problem.verdict(terrain::moves(case, budget)).to_string();
    let (mut low, mut high) = (0, budget(problem));
    let best = answer(high);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if answer(middle) == best { (low, middle) } else { (middle + 1, high) };
    }
    low
}
