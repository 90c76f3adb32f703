//! Which of the core's searches, under which of its rules, a map and the options call for.

use anyhow::Result;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{
    self, AnyMoves, Breakable, Costs, FnRules, Four, Movement, Rules as _, STEPS,
};
use gridhop_core::{Cell, Pathfinder};

use super::backend::Backend;
use super::cheapest::Cheapest;
use super::fewest::Fewest;
use super::judged::{Solver, jump_rules};
use super::least_budget::LeastBudget;
use super::memory::Workspace;
use crate::map::{Grid, Map, MazeWalls, Obstacle};
use crate::query::{Budget, End, RouteOptions, Task};

/// The backend that finds routes, and the search that `--min-budget` runs beside it, if it needs one.
pub type Choice<'a> = (Box<dyn Backend + 'a>, Option<LeastBudget<'a>>);

/// The options have been checked against each other and the map's format.
pub fn choose<'a>(
    map: &'a Map,
    options: RouteOptions,
    has_several_ends: bool,
    memory: &'a mut Workspace,
) -> Result<Choice<'a>> {
    let (walls, movement) = match (&map.grid, options.task) {
        (Grid::Walls(walls), Task::Path(movement)) => (walls, movement),
        // jump's own search takes one start and one goal.
        (Grid::Walls(walls), _) if has_several_ends => {
            return budgeted(|| Box::new(jump_rules(walls)), options, memory);
        }
        (Grid::Walls(walls), _) if options.budget == Some(Budget::Least) => {
            let backend: Box<dyn Backend> = Box::new(Solver::new(&map.grid, &mut memory.by_moves)?);
            let least_budget =
                Some(LeastBudget::new(Box::new(jump_rules(walls)), &mut memory.by_cost));
            return Ok((backend, least_budget));
        }
        (grid, _) => return Ok((Box::new(memory.load(grid)?), None)),
    };
    if !options.breaks_walls() {
        return Ok((Box::new(Cheapest::new(map, walls, movement, options, memory)?), None));
    }
    if let Some(maze) = map.maze_walls.as_ref().map(MazeWalls::rules) {
        let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
        budgeted(|| Box::new(FnRules::new(maze.size(), &STEPS, 1, walls)), options, memory)
    } else if map.has(Obstacle::is_other_side) {
        let breaks = move |cell: Cell| {
            (!options.shuts(map, End::Goal, cell)).then(|| i32::from(map.grid.is_blocked(cell)))
        };
        budgeted(
            || Box::new(AnyMoves(movement, Costs::new(FnMap::new(walls.size, breaks), 0..=1))),
            options,
            memory,
        )
    } else if movement == Movement::Four {
        // This is the usual way to break walls, so it has its own copy of the search.
        let spending = || Box::new(Four(Breakable(walls.as_map())));
        let least_budget = least_budget(spending(), options, &mut memory.by_cost);
        Ok((Fewest::boxed(spending(), options, &mut memory.by_moves)?, least_budget))
    } else {
        budgeted(|| Box::new(AnyMoves(movement, Breakable(walls.as_map()))), options, memory)
    }
}

/// Under the rules that `spending` makes, a move costs 1 if the budget pays for it, and else nothing.
fn budgeted<'a>(
    spending: impl Fn() -> Box<dyn rules::Rules + 'a>,
    options: RouteOptions,
    Workspace { by_cost, by_moves, .. }: &'a mut Workspace,
) -> Result<Choice<'a>> {
    let least_budget = least_budget(spending(), options, by_cost);
    Ok((Fewest::boxed(spending(), options, by_moves)?, least_budget))
}

fn least_budget<'a>(
    spending: Box<dyn rules::Rules + 'a>,
    options: RouteOptions,
    finder: &'a mut Pathfinder,
) -> Option<LeastBudget<'a>> {
    (options.budget == Some(Budget::Least)).then(|| LeastBudget::new(spending, finder))
}
