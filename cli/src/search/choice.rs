//! Which of the core's searches, under which of its rules, a map and the options call for.

use anyhow::Result;
use gridhop_core::Cell;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::{
    self, Breakable, Clear, Costs, CutCorners, Eight, FnRules, Four, Ground, King, Knight,
    Rules as _, STEPS,
};

use super::Search;
use super::cheapest::{Cheapest, Exact};
use super::fewest::Fewest;
use super::judged::{Solver, jump_rules};
use super::least_budget::Spender;
use super::memory::{Workspace, grown};
use super::rounded::Rounded;
use super::whole_turn::WholeTurn;
use crate::case::{Fences, Grid, Map, Obstacle, WallGrid};
use crate::question::{Budget, End, Moves, Rules, Task};

/// The options have been checked against each other and the map's format.
pub fn search<'a>(map: &'a Map, rules: Rules, memory: &'a mut Workspace) -> Result<Search<'a>> {
    let (walls, moves) = match (&map.grid, rules.task) {
        (Grid::Walls(walls), Task::Path(moves)) => (walls, moves),
        // jump's own search takes one start and one goal.
        (Grid::Walls(walls), _) if map.starts.len().max(map.goals.len()) > 1 => {
            return budgeted(jump_rules(walls), rules, memory);
        }
        (Grid::Walls(walls), _) if rules.budget == Some(Budget::Least) => {
            let engine = Box::new(Solver::new(&map.grid, &mut memory.by_moves)?);
            let spender = Some(Spender::new(jump_rules(walls), &mut memory.by_cost)?);
            return Ok(Search { engine, spender });
        }
        (grid, _) => return Ok(Search::of(Box::new(memory.load(grid)?))),
    };
    if !rules.breaks_walls() {
        let rounded = Rounded::new(allowed(map, walls, moves)?, map, rules)?;
        let turn = WholeTurn::of(map, rules);
        let is_whole = rules.quarter_turn(map) == 0.0 || turn.is_some();
        let is_plain = map.steering().is_none() && is_whole;
        let exact = if is_plain { exact(map, walls, moves, &mut memory.prepared)? } else { None };
        return Cheapest::boxed(exact, turn, rounded, &mut memory.by_cost).map(Search::of);
    }
    if let Some(maze) = map.fences.as_ref().map(Fences::rules) {
        let walls = move |from, to| Some(maze.cost(from, to).is_none().into());
        budgeted(FnRules::new(maze.size(), &STEPS, 1, walls), rules, memory)
    } else if map.has(Obstacle::is_other_side) {
        let breaks = move |cell: Cell| {
            (!rules.shuts(map, End::Goal, cell)).then(|| i32::from(map.grid.is_blocked(cell)))
        };
        breaking(Costs::new(FnMap::new(walls.size, breaks), 0..=1), moves, rules, memory)
    } else {
        breaking(Breakable(walls.as_map()), moves, rules, memory)
    }
}

/// The core's rules for `$moves` over `$ground`, in a box of the type that is wanted.
macro_rules! boxed_form {
    ($moves:expr, $ground:expr) => {
        boxed_form!($moves, $ground, |form| form)
    };
    ($moves:expr, $ground:expr, |$form:ident| $wrapped:expr) => {
        boxed_form!($moves, $ground, |$form| $wrapped; Four Eight CutCorners King Knight)
    };
    ($moves:expr, $ground:expr, |$form:ident| $wrapped:expr; $($name:ident)*) => {
        match $moves {$(
            Moves::$name => {
                let $form = $name($ground);
                Box::new($wrapped)
            }
        )*}
    };
}

/// `None` if the costs are not all whole and small.
fn exact<'a>(
    map: &'a Map,
    walls: &WallGrid,
    moves: Moves,
    storage: &'a mut Vec<u8>,
) -> Result<Option<Box<dyn Exact + 'a>>> {
    Ok(Some(match (&map.fences, map.costs.as_ref().map(|costs| costs.ground())) {
        (Some(fences), _) => Box::new(fences.rules()),
        (None, Some(None)) => return Ok(None),
        (None, Some(Some(costs))) => boxed_form!(moves, costs),
        // Preparing is quicker than reading was. So every query does, and has one route however it is asked.
        (None, None) => {
            let storage = grown(storage, Prepared::storage_len(walls.size))?;
            let prepared = Prepared::new(&walls.as_map(), storage)?;
            boxed_form!(moves, prepared)
        }
    }))
}

/// Rules that know the walls and the clearance, and no costs.
fn allowed<'a>(
    map: &'a Map,
    walls: &'a WallGrid,
    moves: Moves,
) -> Result<Box<dyn rules::Rules + 'a>> {
    Ok(match (&map.fences, map.steering()) {
        (Some(fences), _) => Box::new(fences.rules()),
        (None, None) => boxed_form!(moves, walls.as_map()),
        (None, Some(clearing)) => {
            let is_wall = |cell| map.obstacle(cell).is_some_and(|it| it != Obstacle::NearWall);
            let (clearance, footprint) = (clearing.clearance(), clearing.footprint);
            boxed_form!(moves, FnMap::new(walls.size, is_wall), |it| Clear::new(
                it, clearance, footprint
            )?)
        }
    })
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
        Moves::Eight | Moves::CutCorners => unreachable!("--moves eight breaks no walls"),
    }
}

/// A move of `spending` costs 1 if the budget pays for it, and else nothing.
fn budgeted<'a>(
    spending: impl rules::Rules + Copy + 'a,
    rules: Rules,
    Workspace { by_cost, by_moves, .. }: &'a mut Workspace,
) -> Result<Search<'a>> {
    let spender = (rules.budget == Some(Budget::Least)).then(|| Spender::new(spending, by_cost));
    Ok(Search { engine: Fewest::boxed(spending, by_moves)?, spender: spender.transpose()? })
}
