//! The ways to make an input simpler. Each has fewer cases, cells, levels or budget than before.

use std::iter::successors;
use std::ops::Range;

use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query, Size};

use crate::check::{limits, terrain};
use crate::generate;
use crate::judge::Case;
use crate::map::cells;

pub enum Edit {
    KeepCase(usize),
    DropCase(usize),
    /// If `stays_tight`, the budget falls by as much as the change has lowered the need for it.
    Change {
        case: usize,
        change: Change,
        stays_tight: bool,
    },
}

#[derive(Clone)]
pub enum Change {
    Cut {
        rows: Range<u16>,
        cols: Range<u16>,
    },
    /// Flattens these obstacles, counted row by row.
    Clear(Range<usize>),
    CapLevels(u32),
    Budget(u32),
}

/// Every edit worth trying, the boldest first.
pub fn all(cases: &[Case]) -> Vec<Edit> {
    let mut edits = Vec::new();
    if cases.len() > 1 {
        edits.extend((0..cases.len()).map(Edit::KeepCase));
        edits.extend((0..cases.len()).map(Edit::DropCase));
    }
    for changes in [cuts, budgets, clearings, caps] {
        for (index, case) in cases.iter().enumerate() {
            for change in changes(case) {
                edits.push(Edit::Change {
                    case: index,
                    change: change.clone(),
                    stays_tight: false,
                });
                // Jump's answer is a number, which shows a mistake with a loose budget too.
                if case.grid.problem() == Problem::Climb {
                    edits.push(Edit::Change { case: index, change, stays_tight: true });
                }
            }
        }
    }
    edits
}

/// `whole`, its half, its quarter and so on down to 1.
fn halvings(whole: usize) -> impl Iterator<Item = usize> {
    successors(Some(whole), |&part| Some(part / 2)).take_while(|&part| part > 0)
}

fn cuts(case: &Case) -> Vec<Change> {
    let Size { rows, cols } = case.grid.size();
    // A short band may start anywhere, because patterns repeat every few rows.
    let bands = |side: u16, len: u16| {
        let starts = (len..=side).rev().step_by(if len <= 3 { 1 } else { len.into() });
        starts.map(move |end| end - len..end)
    };
    let long =
        halvings(usize::from(rows.max(cols)) / 2).map(|len| len as u16).filter(|&len| len > 3);
    long.chain([3, 2, 1])
        .flat_map(|len| {
            let across = bands(rows, len).map(|rows| Change::Cut { rows, cols: 0..0 });
            across.chain(bands(cols, len).map(|cols| Change::Cut { rows: 0..0, cols }))
        })
        .collect()
}

fn budgets(case: &Case) -> Vec<Change> {
    lower_than(case.query.budget).map(Change::Budget).collect()
}

fn clearings(case: &Case) -> Vec<Change> {
    let count = levels(case).filter(|&level| level > 0).count();
    let runs = |len| (0..count).step_by(len).map(move |start| Change::Clear(start..start + len));
    halvings(count).flat_map(runs).collect()
}

fn caps(case: &Case) -> Vec<Change> {
    lower_than(levels(case).max().unwrap_or(0)).map(Change::CapLevels).collect()
}

fn lower_than(value: u32) -> impl Iterator<Item = u32> {
    halvings(value as usize).map(move |step| value - step as u32)
}

fn levels(case: &Case) -> impl Iterator<Item = u32> {
    cells(case.grid.size()).map(|cell| terrain::level(&case.grid, cell))
}

impl Edit {
    /// `None` if the judge would never give the result, or another edit gives it too.
    pub fn apply(&self, cases: &[Case]) -> Option<Vec<Case>> {
        let mut edited = cases.to_vec();
        match *self {
            Self::KeepCase(index) => edited = vec![edited.remove(index)],
            Self::DropCase(index) => drop(edited.remove(index)),
            Self::Change { case: index, ref change, stays_tight } => {
                let mut case = change.apply(&cases[index])?;
                if limits::breach(&case).is_some() || limits::is_disputed(&case) {
                    return None;
                }
                if stays_tight {
                    let need = limits::tight_budget(&cases[index]);
                    let eased =
                        need.checked_sub(limits::tight_budget(&case)).filter(|&by| by > 0)?;
                    case.query.budget = case.query.budget.checked_sub(eased)?;
                }
                edited[index] = case;
            }
        }
        Some(edited)
    }
}

impl Change {
    fn apply(&self, case: &Case) -> Option<Case> {
        let level = |cell| terrain::level(&case.grid, cell);
        Some(match self {
            Self::Cut { rows, cols } => cut(case, rows, cols)?,
            Self::Clear(run) => {
                let mut obstacles = 0..;
                terrain::relevelled(case, |cell| {
                    let is_cleared =
                        level(cell) > 0 && obstacles.next().is_some_and(|nth| run.contains(&nth));
                    if is_cleared { 0 } else { level(cell) }
                })
            }
            Self::CapLevels(cap) => terrain::relevelled(case, |cell| level(cell).min(*cap)),
            Self::Budget(budget) => terrain::with_budget(case.clone(), *budget),
        })
    }
}

/// Takes out a band of rows and one of columns. An end within a band moves to the cell after it.
fn cut(Case { grid, query }: &Case, rows: &Range<u16>, cols: &Range<u16>) -> Option<Case> {
    let len = |band: &Range<u16>| band.end - band.start;
    let size = Size { rows: grid.size().rows - len(rows), cols: grid.size().cols - len(cols) };
    let last = (size.area() > 0).then(|| size.last_cell())?;
    let before = |at, band: &Range<u16>| if at < band.start { at } else { at + len(band) };
    let after = |at: u16, band: &Range<u16>| at - (at.clamp(band.start, band.end) - band.start);
    let moved = |Cell { row, col }| {
        Cell::new(after(row, rows).min(last.row), after(col, cols).min(last.col))
    };
    let query = Query { from: moved(query.from), to: moved(query.to), ..*query };
    Some(generate::build(grid.problem(), size, query, |Cell { row, col }| {
        terrain::level(grid, Cell::new(before(row, rows), before(col, cols)))
    }))
}
