//! Which of the core's searches, under which of its rules, a map and the options call for.

use gridhop_core::Cell;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{
    Breakable, Costs, Eight, FnRules, Four, Ground, King, Knight, Rules as _, STEPS,
};

use super::cheapest::Cheapest;
use super::engine::Boxed;
use super::fewest::Fewest;
use super::judged::jump_rules;
use super::memory::Workspace;
use crate::case::{Grid, Map, Obstacle};
use crate::question::{Moves, Rules, Task};

/// The options have been checked against each other and the map's format.
pub fn engine<'a>(map: &'a Map, rules: Rules, memory: &'a mut Workspace) -> Boxed<'a> {
    let (walls, moves) = match (&map.grid, rules.task) {
        (Grid::Walls(walls), Task::Path(moves)) => (walls.as_map(), moves),
        // jump's own search takes one start and one goal.
        (Grid::Walls(walls), _) if map.starts.len().max(map.goals.len()) > 1 => {
            return Fewest::boxed(jump_rules(walls), memory);
        }
        (grid, _) => return Ok(Box::new(memory.load(grid)?)),
    };
    let whole_costs = map.costs.as_ref().and_then(|costs| costs.ground());
    match (map.fences.as_ref().map(|fences| fences.rules()), whole_costs, rules.breaks_walls()) {
        (Some(maze), _, false) => Cheapest::boxed(maze, map, memory),
        (Some(maze), _, true) => {
            let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
            Fewest::boxed(FnRules::new(maze.size(), &STEPS, 1, walls), memory)
        }
        (None, Some(costs), _) => cheapest(costs, moves, map, memory),
        (None, None, false) => cheapest(walls, moves, map, memory),
        (None, None, true) if map.has(Obstacle::is_other_side) => {
            let breaks = move |cell: Cell| {
                (!rules.shuts(map, cell)).then(|| i32::from(map.grid.is_blocked(cell)))
            };
            breaking(Costs::new(FnMap::new(walls.size(), breaks), 0..=1), moves, memory)
        }
        (None, None, true) => breaking(Breakable(walls), moves, memory),
    }
}

fn cheapest<'a>(
    ground: impl Ground + 'a,
    moves: Moves,
    map: &Map,
    memory: &'a mut Workspace,
) -> Boxed<'a> {
    match moves {
        Moves::Four => Cheapest::boxed(Four(ground), map, memory),
        Moves::Eight => Cheapest::boxed(Eight(ground), map, memory),
        Moves::King => Cheapest::boxed(King(ground), map, memory),
        Moves::Knight => Cheapest::boxed(Knight(ground), map, memory),
    }
}

fn breaking<'a>(ground: impl Ground + 'a, moves: Moves, memory: &'a mut Workspace) -> Boxed<'a> {
    match moves {
        Moves::Four => Fewest::boxed(Four(ground), memory),
        Moves::King => Fewest::boxed(King(ground), memory),
        Moves::Knight => Fewest::boxed(Knight(ground), memory),
        Moves::Eight => unreachable!("--moves eight breaks no walls"),
    }
}
