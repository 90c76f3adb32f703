//! `path`: a typed grid or a drawn maze, and the cheapest route across it.

mod cells;
mod ends;
mod grid;
mod input;
mod limits;
mod maze;
mod rules;
mod show;

use gridhop_core::Error;
use gridhop_core::cheapest::Solver;
use gridhop_core::rules::Rules;

use self::cells::{Cells, Map, Terrain};
use self::ends::Ends;
use self::input::MapInput;
pub use self::limits::{PathLimits, storage_len};
use self::rules::{Opaque, with_rules};
use self::show::Query;
use crate::command::Style;
use crate::command::path_options::PathOptions;
use crate::features::HAS_FAST_PATH;
use crate::map_error::MapError;
use crate::stop::Stop;
use crate::storage::split;
use crate::terminal::Terminal;

/// One `path` command.
pub struct PathCommand<'a> {
    pub options: PathOptions,
    pub style: Style,
    pub limits: PathLimits,
    pub storage: &'a mut [u8],
    pub queue: &'a mut [u32],
}

impl PathCommand<'_> {
    /// Answers one map after another.
    #[inline(never)]
    pub fn run(&mut self, terminal: &mut Terminal<'_>) -> Stop {
        let mut input = MapInput::new(terminal);
        let mut ends = Ends::default();
        loop {
            let map = grid::read(&mut input, &self.options, self.limits, self.storage, &mut ends);
            let outcome = map.and_then(|map| {
                let searched = self.answer(input.terminal, map, &ends);
                searched.map_err(|error| MapError::from(error).into())
            });
            if let Err(stop) = outcome {
                return input.resolve(stop);
            }
        }
    }

    /// The stack is deepest during the search. The work before and after it is therefore in
    /// functions that are never inlined, which keeps their variables out of this frame.
    #[inline(never)]
    fn answer(&mut self, terminal: &mut Terminal<'_>, map: Map, ends: &Ends) -> Result<(), Error> {
        let (options, style) = (&self.options, self.style);
        let (bytes, storage) = split(self.storage, map.kind.storage_len(map.size))?;
        let terrain = Terrain { map, cells: Cells::new(&*bytes, map.kind) };
        with_rules(options, &terrain, |rules| {
            let mut solver = new_solver(rules, storage, self.queue);
            let solver = solver.as_mut().map_err(|error| *error)?;
            let (starts, goals) = (&*ends.starts.cells, &*ends.goals.cells);
            let outcome = match HAS_FAST_PATH {
                true => solver.search(rules, starts, goals, None)?,
                false => solver.search(&Opaque(rules), starts, goals, None)?,
            };
            let total = outcome.found().map(|found| found.cost);
            show::reply(terminal, style, Query { options, terrain: &terrain, ends }, total, solver);
            Ok(())
        })
    }
}

#[inline(never)]
fn new_solver<'a>(
    rules: &dyn Rules,
    storage: &'a mut [u8],
    queue: &'a mut [u32],
) -> Result<Solver<'a>, Error> {
    Solver::with_states(rules.size(), rules.max_cost(), rules.states(), storage, queue)
}
