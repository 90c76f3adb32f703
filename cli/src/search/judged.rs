//! The searches of jump and climb.

use std::sync::LazyLock;

use gridhop_core::rules::{FnRules, KNIGHT_MOVES, Offset, Rules, STEPS};
use gridhop_core::{Cell, Error, Move, Query, climb, jump};

use super::engine::{Engine, Found};
use super::fewest::least_spent;
use super::memory::{Workspace, grown};
use super::reach::Reach;
use crate::case::{Answer, Grid, HeightGrid, Route, WallGrid};
use crate::question::Question;

impl Workspace {
    pub fn load<'a>(&'a mut self, grid: &'a Grid) -> Result<Solver<'a>, Error> {
        let searcher = match grid {
            Grid::Walls(walls) => {
                let storage = grown(&mut self.storage, jump::storage_len(grid.size()));
                Either::Jump(jump::Solver::from_map(walls, storage, &mut self.queue)?)
            }
            Grid::Heights(heights) => {
                let storage = grown(&mut self.storage, climb::storage_len(grid.size()));
                Either::Climb(climb::Solver::from_map(heights, storage, &mut self.queue)?)
            }
        };
        Ok(Solver { grid, searcher, scratch: &mut self.scratch })
    }
}

/// One grid of jump or climb, ready for any number of queries.
pub struct Solver<'a> {
    grid: &'a Grid,
    searcher: Either<'a>,
    scratch: &'a mut Vec<u8>,
}

enum Either<'a> {
    Jump(jump::Solver<'a>),
    Climb(climb::Solver<'a, &'a HeightGrid>),
}

/// Calls a method of [`gridhop_core::Searcher`], which both are.
macro_rules! ask {
    ($solver:ident.$($call:tt)*) => {
        match &mut $solver.searcher {
            Either::Jump(searcher) => searcher.$($call)*,
            Either::Climb(searcher) => searcher.$($call)*,
        }
    };
}

impl Solver<'_> {
    /// In the form that a board gives too.
    pub fn answer(&mut self, query: Query, with_route: bool) -> Result<Answer, Error> {
        if with_route {
            let route = self.route(query, |moves| moves.collect::<Vec<_>>())?;
            return Ok(Answer { moves: route.as_ref().map(|moves| moves.len() as u32), route });
        }
        let moves = if self.is_shut(query.to) { None } else { ask!(self.distance(query))? };
        Ok(Answer { moves, route: None })
    }

    /// Hands the moves to `keep` as they are found.
    fn route<T>(
        &mut self,
        query: Query,
        keep: impl FnOnce(&mut dyn Iterator<Item = Move>) -> T,
    ) -> Result<Option<T>, Error> {
        if self.is_shut(query.to) {
            return Ok(None);
        }
        Ok(match &mut self.searcher {
            Either::Jump(solver) => {
                let scratch = grown(self.scratch, jump::scratch_len(self.grid.size()));
                solver.route(query, scratch)?.map(|mut moves| keep(&mut moves))
            }
            Either::Climb(solver) => solver.route(query)?.map(|mut moves| keep(&mut moves)),
        })
    }

    /// Bisects, since more strength never closes a route.
    fn least_strength(&mut self, query: Query) -> Result<Option<u32>, Error> {
        let mut moves = |budget| Ok(self.answer(Query { budget, ..query }, false)?.moves);
        // Each move costs 1, so the shortest route of all gives a lower bound.
        let Some(mut low) = moves(u32::MAX)? else { return Ok(None) };
        let mut high = low;
        while moves(high)?.is_none() {
            (low, high) = (high + 1, high.saturating_mul(2).max(1));
        }
        while low < high {
            let middle = low.midpoint(high);
            if moves(middle)?.is_some() { high = middle } else { low = middle + 1 }
        }
        Ok(Some(high))
    }

    /// A goal that cannot be entered is unreachable here, as in a judge input.
    fn is_shut(&self, goal: Cell) -> bool {
        self.grid.size().contains(goal) && self.grid.is_blocked(goal)
    }
}

impl Engine for Solver<'_> {
    fn find(
        &mut self,
        asked: Question,
        budget: u32,
        with_route: bool,
    ) -> anyhow::Result<Option<Found>> {
        let query = Query { from: asked.starts[0], to: asked.goals[0], budget };
        if !with_route {
            return Ok(self.answer(query, false)?.moves.map(|moves| Found::of_moves(moves, None)));
        }
        let route = self.route(query, |moves| Route::of_moves(query.from, moves))?;
        Ok(route.map(|route| Found::of_moves(route.moves(), Some(route))))
    }

    fn reach(&mut self, question: Question, budget: u32) -> anyhow::Result<Reach> {
        let mut reach = Reach::new(self.grid.size(), 1.0);
        let visit = |cell, moves| reach.add(cell, moves);
        ask!(self.reach(question.starts[0], budget, visit))?;
        Ok(reach)
    }

    fn least_budget(&mut self, question: Question) -> anyhow::Result<Option<u32>> {
        let query = Query { from: question.starts[0], to: question.goals[0], budget: 0 };
        match self.grid {
            Grid::Walls(walls) => least_spent(&jump_rules(walls), question),
            Grid::Heights(_) => Ok(self.least_strength(query)?),
        }
    }
}

/// For the general searches: a jump costs 1, and a step nothing.
pub fn jump_rules(walls: &WallGrid) -> impl Rules {
    static MOVES: LazyLock<Vec<Offset>> = LazyLock::new(|| [&STEPS[..], &KNIGHT_MOVES].concat());
    FnRules::new(walls.size, &MOVES, 1, |from: Cell, to: Cell| {
        (!walls[to]).then_some((from.row != to.row && from.col != to.col).into())
    })
}
