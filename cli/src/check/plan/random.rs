//! Random cases, with the budget where a mistake changes the answer.

use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query, Size};

use crate::check::{limits, terrain};
use crate::generate::{self, Dice, JUDGE_HEIGHT, Recipe, Shape};
use crate::judge::Case;

/// Large enough for distances past 255, and small enough for a slow solution to be quick.
const LONGEST_SIDE: u32 = 40;
const SHAPES: [Shape; 10] = {
    use Shape::*;
    [Random, Random, Random, Random, Random, Maze, Hills, Serpentine, Sealed, Open]
};
/// Most crowded maps have no route, and the few that do have the odd ones.
const TRIES_FOR_A_ROUTE: u32 = 100;

pub fn input(problem: Problem, percent_done: u32, dice: &mut Dice) -> Vec<Case> {
    let longest = 5 + (LONGEST_SIDE - 5) * percent_done.pow(2) / 100_u32.pow(2);
    let recipe = |dice: &mut Dice| {
        let mut side = || dice.roll(2..=longest) as u16;
        let size = Size { rows: side(), cols: side() };
        let usual = Recipe::new(problem, dice.pick(&SHAPES), size, limits::budget(problem));
        Recipe { density: dice.roll(10..=75), seed: dice.roll(0..=u32::MAX).into(), ..usual }
    };
    match problem {
        Problem::Jump => vec![jump(recipe(dice), dice)],
        Problem::Climb => {
            let count = dice.roll(2..=limits::MOST_CASES as u32);
            (0..count).map(|_| climb(recipe(dice), dice)).collect()
        }
    }
}

fn jump(recipe: Recipe, dice: &mut Dice) -> Case {
    let may_vary = recipe.shape == Shape::Random && dice.percent(85);
    let seeds = recipe.seed..recipe.seed + u64::from(if may_vary { TRIES_FOR_A_ROUTE } else { 0 });
    let with_route = seeds
        .map(|seed| Recipe { seed, ..recipe }.case())
        .find(|case| terrain::moves(case, recipe.budget).is_some());
    let case = with_route.unwrap_or_else(|| recipe.case());
    let tight = limits::tight_budget(&case);
    let (fewer, any) = (dice.roll(0..=tight), dice.roll(0..=recipe.budget));
    terrain::with_budget(case, dice.pick(&[tight, tight.saturating_sub(1), fewer, fewer, any]))
}

fn climb(recipe: Recipe, dice: &mut Dice) -> Case {
    let Recipe { size, problem, budget, .. } = recipe;
    // Heights near the length of the route are the ones that decide it.
    let near = u32::from(size.rows + size.cols).min(JUDGE_HEIGHT);
    let Case { grid, query } =
        Recipe { height: dice.pick(&[near / 2, near, near, JUDGE_HEIGHT]), ..recipe }.case();
    let mut any_cell = || {
        let mut below = |side: u16| dice.roll(0..=u32::from(side) - 1) as u16;
        Cell::new(below(size.rows), below(size.cols))
    };
    let anywhere = Query { from: any_cell(), to: any_cell(), budget };
    let query = if anywhere.from != anywhere.to && dice.percent(70) { anywhere } else { query };
    let case = generate::build(problem, size, query, |cell| terrain::level(&grid, cell));
    let tight = limits::tight_budget(&case);
    let (near, any) = (dice.roll(0..=2 * tight), dice.roll(0..=budget));
    terrain::with_budget(case, dice.pick(&[tight, tight, tight, tight - 1, tight - 1, near, any]))
}
