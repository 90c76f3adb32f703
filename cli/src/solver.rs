//! Either of the core's solvers, on memory from the heap.

use gridhop_core::{Cell, Error, Move, Query, Queue, climb, jump};

use crate::case::{Answer, Grid, HeightGrid};

/// Four times the widest climb frontier on open ground. Only the part in use is ever touched.
const QUEUE_LEN: usize = 1 << 16;

/// Memory that grows to the largest grid so far, and is reused.
#[derive(Default)]
pub struct Workspace {
    storage: Vec<u8>,
    scratch: Vec<u8>,
    queue: Box<Queue<QUEUE_LEN>>,
}

impl Workspace {
    pub fn load<'a>(&'a mut self, grid: &'a Grid) -> Result<Solver<'a>, Error> {
        let search = match grid {
            Grid::Walls(walls) => {
                let storage = grown(&mut self.storage, jump::storage_len(grid.size()));
                Search::Jump(jump::Solver::from_map(walls, storage, &mut self.queue)?)
            }
            Grid::Heights(heights) => {
                let storage = grown(&mut self.storage, climb::storage_len(grid.size()));
                Search::Climb(climb::Solver::from_map(heights, storage, &mut self.queue)?)
            }
        };
        Ok(Solver { grid, search, scratch: &mut self.scratch })
    }
}

fn grown(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if bytes.len() < len {
        *bytes = vec![0; len];
    }
    bytes
}

/// One grid, ready for any number of queries.
pub struct Solver<'a> {
    grid: &'a Grid,
    search: Search<'a>,
    scratch: &'a mut Vec<u8>,
}

enum Search<'a> {
    Jump(jump::Solver<'a>),
    Climb(climb::Solver<'a, &'a HeightGrid>),
}

impl<'a> Solver<'a> {
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// A goal that cannot be entered is unreachable here, as in a judge input.
    pub fn answer(&mut self, query: Query, with_route: bool) -> Result<Answer, Error> {
        if self.grid.size().contains(query.to) && self.grid.is_blocked(query.to) {
            return Ok(Answer::default());
        }
        if with_route {
            let route = self.route(query)?;
            return Ok(Answer { moves: route.as_ref().map(|moves| moves.len() as u32), route });
        }
        let moves = match &mut self.search {
            Search::Jump(solver) => solver.distance(query)?,
            Search::Climb(solver) => solver.distance(query)?,
        };
        Ok(Answer { moves, route: None })
    }

    fn route(&mut self, query: Query) -> Result<Option<Vec<Move>>, Error> {
        Ok(match &mut self.search {
            Search::Jump(solver) => {
                let scratch = grown(self.scratch, jump::scratch_len(self.grid.size()));
                solver.route(query, scratch)?.map(Iterator::collect)
            }
            Search::Climb(solver) => solver.route(query)?.map(Iterator::collect),
        })
    }

    /// Calls `visit` for each cell that the query's start and budget reach, with its moves.
    pub fn reach(&mut self, query: Query, visit: impl FnMut(Cell, u32)) -> Result<(), Error> {
        match &mut self.search {
            Search::Jump(solver) => solver.reach(query.from, query.budget, visit),
            Search::Climb(solver) => solver.reach(query.from, query.budget, visit),
        }
    }

    pub fn nearest(&mut self, query: Query) -> Result<Cell, Error> {
        match &mut self.search {
            Search::Jump(solver) => solver.nearest(query),
            Search::Climb(solver) => solver.nearest(query),
        }
    }
}
