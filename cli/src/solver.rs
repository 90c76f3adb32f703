//! The core's solvers, on memory from the heap.

use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Error, Move, Query, Queue, Size, cheapest, climb, fewest, jump};

use crate::case::{Answer, Grid, HeightGrid};

/// Four times the widest climb frontier on open ground. Only the part in use is ever touched.
const QUEUE_LEN: usize = 1 << 16;
/// `cheapest` takes two entries a cell, and over costs its frontier is ragged. It fills its queue
/// when it is made, so only a grid whose rows plus columns are above `LARGE_SIDES` gets this one.
const LONG_QUEUE_LEN: usize = 1 << 18;
const LARGE_SIDES: u16 = 4096;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    storage: Vec<u8>,
    scratch: Vec<u8>,
    queue: Box<Queue<QUEUE_LEN>>,
    long_queue: Option<Box<Queue<LONG_QUEUE_LEN>>>,
}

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

    pub fn cheapest(&mut self, rules: &impl Rules) -> Result<cheapest::Solver<'_>, Error> {
        let (size, max_cost) = (rules.size(), rules.max_cost());
        let storage = grown(&mut self.storage, cheapest::storage_len(size, max_cost));
        if size.rows + size.cols > LARGE_SIDES {
            let queue = self.long_queue.get_or_insert_default();
            return cheapest::Solver::new(size, max_cost, storage, queue);
        }
        cheapest::Solver::new(size, max_cost, storage, &mut self.queue)
    }

    pub fn fewest(&mut self, size: Size) -> Result<fewest::Solver<'_>, Error> {
        let storage = grown(&mut self.storage, fewest::storage_len(size));
        fewest::Solver::new(size, storage, &mut self.queue)
    }
}

fn grown(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if bytes.len() < len {
        *bytes = vec![0; len];
    }
    bytes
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

impl<'a> Solver<'a> {
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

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
    pub fn route<T>(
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

    /// Calls `visit` for each cell that the query's start and budget reach, with its moves.
    pub fn reach(&mut self, query: Query, visit: impl FnMut(Cell, u32)) -> Result<(), Error> {
        ask!(self.reach(query.from, query.budget, visit))
    }

    /// A goal that cannot be entered is unreachable here, as in a judge input.
    fn is_shut(&self, goal: Cell) -> bool {
        self.grid.size().contains(goal) && self.grid.is_blocked(goal)
    }
}
