//! Which of the core's searches, under which of its rules, a map and the options call for.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::{
    self, Breakable, Costs, Eight, FnRules, Four, Ground, King, Knight, Rules as _, STEPS,
};

use super::Search;
use super::cheapest::Cheapest;
use super::fewest::Fewest;
use super::judged::{Solver, jump_rules};
use super::least_budget::spender;
use super::memory::{Lent, Workspace, grown};
use crate::case::{Grid, Map, Obstacle};
use crate::question::{Budget, Moves, Rules, Task};

/// The options have been checked against each other and the map's format.
pub fn search<'a>(map: &'a Map, rules: Rules, memory: &'a mut Workspace) -> Result<Search<'a>> {
    let (walls, moves) = match (&map.grid, rules.task) {
        (Grid::Walls(walls), Task::Path(moves)) => (walls.as_map(), moves),
        // jump's own search takes one start and one goal.
        (Grid::Walls(walls), _) if map.starts.len().max(map.goals.len()) > 1 => {
            return budgeted(jump_rules(walls), rules, memory);
        }
        (Grid::Walls(walls), _) if rules.budget == Some(Budget::Least) => {
            let engine = Box::new(Solver::new(&map.grid, &mut memory.by_moves)?);
            let spender = Some(spender(jump_rules(walls), &mut memory.by_cost)?);
            return Ok(Search { engine, spender });
        }
        (grid, _) => return Ok(Search::of(Box::new(memory.load(grid)?))),
    };
    let whole_costs = map.costs.as_ref().and_then(|costs| costs.ground());
    match (map.fences.as_ref().map(|fences| fences.rules()), whole_costs, rules.breaks_walls()) {
        (Some(maze), _, false) => Cheapest::boxed(maze, map, &mut memory.by_cost).map(Search::of),
        (Some(maze), _, true) => {
            let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
            budgeted(FnRules::new(maze.size(), &STEPS, 1, walls), rules, memory)
        }
        (None, Some(costs), _) => cheapest(costs, moves, map, &mut memory.by_cost),
        // Preparing takes less time than reading did, and so a query has one route however it is asked.
        (None, None, false) => {
            let storage = grown(&mut memory.prepared, Prepared::storage_len(walls.size()));
            cheapest(Prepared::new(&walls, storage)?, moves, map, &mut memory.by_cost)
        }
        (None, None, true) if map.has(Obstacle::is_other_side) => {
            let breaks = move |cell: Cell| {
                (!rules.shuts(map, cell)).then(|| i32::from(map.grid.is_blocked(cell)))
            };
            breaking(Costs::new(FnMap::new(walls.size(), breaks), 0..=1), moves, rules, memory)
        }
        (None, None, true) => breaking(Breakable(walls), moves, rules, memory),
    }
}

fn cheapest<'a>(
    ground: impl Ground + 'a,
    moves: Moves,
    map: &Map,
    memory: &'a mut Lent,
) -> Result<Search<'a>> {
    let engine = match moves {
        Moves::Four => Cheapest::boxed(Four(ground), map, memory),
        Moves::Eight => Cheapest::boxed(Eight(ground), map, memory),
        Moves::King => Cheapest::boxed(King(ground), map, memory),
        Moves::Knight => Cheapest::boxed(Knight(ground), map, memory),
    };
    engine.map(Search::of)
}

fn breaking<'a>(
    ground: impl Ground + Copy + 'a,
    moves: Moves,
    rules: Rules,
    memory: &'a mut Workspace,
) -> Result<Search<'a>> {
    match moves {
        Moves::Four => budgeted(Four(ground), rules, memory),
        Moves::King => budgeted(King(ground), rules, memory),
        Moves::Knight => budgeted(Knight(ground), rules, memory),
        Moves::Eight => unreachable!("--moves eight breaks no walls"),
    }
}

/// A move of `spending` costs 1 if the budget pays for it, and else nothing.
fn budgeted<'a>(
    spending: impl rules::Rules + Copy + 'a,
    rules: Rules,
    Workspace { by_cost, by_moves, .. }: &'a mut Workspace,
) -> Result<Search<'a>> {
    let spender = (rules.budget == Some(Budget::Least)).then(|| spender(spending, by_cost));
    Ok(Search { engine: Fewest::boxed(spending, by_moves)?, spender: spender.transpose()? })
}
