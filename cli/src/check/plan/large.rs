//! Cases at the judge's limits, for short arrays, narrow integers and slow searches.

use gridhop_core::Size;
use gridhop_core::judge::Problem;

use crate::check::{limits, terrain};
use crate::generate::{Recipe, Shape};
use crate::judge::Case;

/// The shape, the rows and columns, the density, and the budget.
type Row = (Shape, (u16, u16), u32, u32);

const JUMP: &[Row] = &[
    // The longest route for its size comes first, because it shrinks furthest.
    (Shape::Serpentine, (31, 31), 0, 0),
    (Shape::Open, (1, 200), 0, 30),
    (Shape::Open, (200, 1), 0, 30),
    (Shape::Open, (200, 200), 0, 0),
    (Shape::Maze, (200, 200), 0, 0),
    (Shape::Serpentine, (200, 200), 0, 30),
    (Shape::Random, (200, 200), 50, 30),
    (Shape::Random, (200, 200), 35, 30),
    (Shape::Random, (200, 200), 20, 30),
    (Shape::Open, (200, 200), 0, 30),
    (Shape::Sealed, (200, 200), 0, 30),
];

const CLIMB: &[Row] = &[
    (Shape::Open, (2, 100), 0, 10_000),
    (Shape::Open, (100, 2), 0, 10_000),
    (Shape::Sealed, (100, 100), 0, 10_000),
    (Shape::Maze, (100, 100), 0, 10_000),
    (Shape::Hills, (100, 100), 0, 10_000),
    (Shape::Random, (100, 100), 100, 10_000),
];

pub fn inputs(problem: Problem, seed: u64) -> impl ExactSizeIterator<Item = Vec<Case>> {
    let table = if problem == Problem::Jump { JUMP } else { CLIMB };
    table.iter().map(move |&(shape, (rows, cols), density, budget)| {
        let recipe = Recipe { density, ..Recipe::new(problem, shape, Size { rows, cols }, budget) };
        let case = |nth| Recipe { seed: seed.wrapping_add(nth), ..recipe }.case();
        if problem == Problem::Jump {
            return vec![case(0)];
        }
        let with_telling_budget = |nth| {
            let case = case(nth);
            let tight = limits::tight_budget(&case);
            terrain::with_budget(case, [budget, tight, tight - 1][nth as usize % 3])
        };
        (0..limits::MOST_CASES as u64).map(with_telling_budget).collect()
    })
}
