//! Which of the core's searches, under which of its rules, a map and the options call for.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{self, Breakable, Costs, FnRules, Four, Rules as _, STEPS};

use super::Search;
use super::cheapest::Cheapest;
use super::fewest::Fewest;
use super::judged::{Solver, jump_rules};
use super::least_budget::Spender;
use super::memory::{Lent, Workspace};
use crate::map::{Fences, Grid, Map, Obstacle};
use crate::query::{Budget, End, Moves, Rules, Task};

/// The options have been checked against each other and the map's format.
pub fn search<'a>(map: &'a Map, rules: Rules, memory: &'a mut Workspace) -> Result<Search<'a>> {
    let (walls, moves) = match (&map.grid, rules.task) {
        (Grid::Walls(walls), Task::Path(moves)) => (walls, moves),
        // jump's own search takes one start and one goal.
        (Grid::Walls(walls), _) if map.starts.len().max(map.goals.len()) > 1 => {
            return budgeted(|| Box::new(jump_rules(walls)), rules, memory);
        }
        (Grid::Walls(walls), _) if rules.budget == Some(Budget::Least) => {
            let engine = Box::new(Solver::new(&map.grid, &mut memory.by_moves)?);
            let spender = Some(Spender::new(Box::new(jump_rules(walls)), &mut memory.by_cost)?);
            return Ok(Search { engine, spender });
        }
        (grid, _) => return Ok(Search::of(Box::new(memory.load(grid)?))),
    };
    if !rules.breaks_walls() {
        return Ok(Search::of(Box::new(Cheapest::new(map, walls, moves, rules, memory)?)));
    }
    if let Some(maze) = map.fences.as_ref().map(Fences::rules) {
        let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
        budgeted(|| Box::new(FnRules::new(maze.size(), &STEPS, 1, walls)), rules, memory)
    } else if map.has(Obstacle::is_other_side) {
        let breaks = move |cell: Cell| {
            (!rules.shuts(map, End::Goal, cell)).then(|| i32::from(map.grid.is_blocked(cell)))
        };
        budgeted(|| moves.over(Costs::new(FnMap::new(walls.size, breaks), 0..=1)), rules, memory)
    } else if moves == Moves::Four {
        // This is the usual way to break walls, so it has its own copy of the search.
        let spending = || Box::new(Four(Breakable(walls.as_map())));
        let spender = spender(spending(), rules, &mut memory.by_cost)?;
        Ok(Search { engine: Fewest::boxed(spending(), &mut memory.by_moves)?, spender })
    } else {
        budgeted(|| moves.over(Breakable(walls.as_map())), rules, memory)
    }
}

/// Under the rules that `spending` makes, a move costs 1 if the budget pays for it, and else nothing.
fn budgeted<'a>(
    spending: impl Fn() -> Box<dyn rules::Rules + 'a>,
    rules: Rules,
    Workspace { by_cost, by_moves, .. }: &'a mut Workspace,
) -> Result<Search<'a>> {
    let spender = spender(spending(), rules, by_cost)?;
    Ok(Search { engine: Fewest::boxed(spending(), by_moves)?, spender })
}

fn spender<'a>(
    spending: Box<dyn rules::Rules + 'a>,
    rules: Rules,
    memory: &'a mut Lent,
) -> Result<Option<Spender<'a>>> {
    (rules.budget == Some(Budget::Least)).then(|| Spender::new(spending, memory)).transpose()
}
