//! The searches of jump and climb.

use std::sync::LazyLock;

use gridhop_core::rules::{FnRules, KNIGHT_MOVES, Offset, Rules, STEPS};
use gridhop_core::{Cell, Error, Move, Query, climb, jump};

use super::backend::{Backend, FieldUse, Found};
use super::distance_field::DistanceField;
use super::memory::{Buffers, RING_LEN, Workspace};
use crate::judge::Answer;
use crate::map::{Grid, HeightGrid, WallGrid};
use crate::query::RouteQuery;
use crate::route::Route;

impl Workspace {
    pub fn load<'a>(&'a mut self, grid: &'a Grid) -> Result<Solver<'a>, Error> {
        Solver::new(grid, &mut self.by_moves)
    }
}

/// One grid of jump or climb, ready for any number of queries.
pub struct Solver<'a> {
    grid: &'a Grid,
    searcher: Either<'a>,
    scratch: &'a mut [u8],
}

enum Either<'a> {
    Jump(jump::Solver<'a>),
    Climb(climb::Solver<'a, &'a HeightGrid>),
}

/// Calls a method of [`gridhop_core::Searcher`] on whichever of the two solvers is loaded.
macro_rules! ask {
    ($solver:ident.$($call:tt)*) => {
        match &mut $solver.searcher {
            Either::Jump(searcher) => searcher.$($call)*,
            Either::Climb(searcher) => searcher.$($call)*,
        }
    };
}

impl<'a> Solver<'a> {
    pub(super) fn new(grid: &'a Grid, memory: &'a mut Buffers) -> Result<Self, Error> {
        let size = grid.size();
        let (storage, queue, scratch) = match grid {
            Grid::Walls(_) => {
                memory.breadth_first(jump::storage_len(size), RING_LEN, jump::scratch_len(size))
            }
            Grid::Heights(_) => memory.breadth_first(climb::storage_len(size), RING_LEN, 0),
        };
        let searcher = match grid {
            Grid::Walls(walls) => Either::Jump(jump::Solver::with_words(walls, storage, queue)?),
            Grid::Heights(map) => Either::Climb(climb::Solver::with_words(map, storage, queue)?),
        };
        Ok(Self { grid, searcher, scratch })
    }

    /// Answers in the same form as a board does.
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
                solver.route(query, self.scratch)?.map(|mut moves| keep(&mut moves))
            }
            Either::Climb(solver) => solver.route(query)?.map(|mut moves| keep(&mut moves)),
        })
    }

    /// A goal that cannot be entered is unreachable here, as in a judge input.
    fn is_shut(&self, goal: Cell) -> bool {
        self.grid.size().contains(goal) && self.grid.is_blocked(goal)
    }
}

impl Backend for Solver<'_> {
    fn find(
        &mut self,
        RouteQuery { starts, goals, .. }: RouteQuery,
        budget: u32,
        with_route: bool,
    ) -> anyhow::Result<Option<Found>> {
        let query = Query { from: starts[0], to: goals[0], budget };
        if !with_route {
            return Ok(self.answer(query, false)?.moves.map(|moves| Found::of_moves(moves, None)));
        }
        let route = self.route(query, |moves| Route::of_moves(query.from, moves))?;
        Ok(route.map(|route| Found::of_moves(route.moves(), Some(route))))
    }

    fn distance_field(
        &mut self,
        query: RouteQuery,
        budget: u32,
        _: FieldUse,
    ) -> anyhow::Result<DistanceField> {
        DistanceField::whole(self.grid.size(), 1.0, |totals| {
            let visit = |cell, moves| totals[cell] = moves;
            ask!(self.reach(query.starts[0], budget, visit))
        })
    }
}

/// The moves of jump as rules for `fewest` and `cheapest`. A jump costs 1, and a step costs
/// nothing.
pub fn jump_rules(walls: &WallGrid) -> impl Rules + Copy {
    static MOVES: LazyLock<Vec<Offset>> = LazyLock::new(|| [&STEPS[..], &KNIGHT_MOVES].concat());
    FnRules::new(walls.size, &MOVES, 1, |from: Cell, to: Cell| {
        (!walls[to]).then_some((from.row != to.row && from.col != to.col).into())
    })
}
