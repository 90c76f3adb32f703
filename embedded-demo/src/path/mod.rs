//! `path`: a typed grid or a drawn maze, and the cheapest route across it.

mod cells;
mod ends;
mod error;
mod grid;
mod input;
mod limits;
mod maze;
mod options;
mod rules;
mod show;

use gridhop_core::{Error, Size};

use self::cells::{Cells, Kind, Terrain};
use self::ends::Ends;
pub use self::error::MapError;
use self::input::MapInput;
pub use self::limits::{PathLimits, walls_storage_len};
pub use self::options::{OptionError, PathOptions};
use self::rules::Form;
use self::show::Query;
use crate::solve::split;
use crate::stop::Stop;
use crate::terminal::Terminal;

/// How a route is given.
#[derive(Clone, Copy)]
pub enum Style {
    Drawn,
    Listed,
}

/// What is known of a map that has been read. Its cells lie at the start of the storage.
#[derive(Clone, Copy)]
pub struct Map {
    size: Size,
    kind: Kind,
}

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
            let outcome = grid::read(&mut input, self, &mut ends).and_then(|map| {
                let searched = self.answer(input.terminal, map, &ends);
                searched.map_err(|error| MapError::from(error).into())
            });
            if let Err(stop) = outcome {
                return input.resolve(stop);
            }
        }
    }

    /// The search is the deepest point of the stack, so what comes before and after it is never inlined.
    #[inline(never)]
    fn answer(&mut self, terminal: &mut Terminal<'_>, map: Map, ends: &Ends) -> Result<(), Error> {
        let (options, style) = (&self.options, self.style);
        let (bytes, storage) = split(self.storage, map.kind.storage_len(map.size))?;
        let (prepared_bytes, storage) = split(storage, options.prepared_len(map))?;
        let mut terrain = Terrain { map, cells: Cells::new(&*bytes, map.kind), prepared: None };
        let prepared = rules::prepare(&terrain, prepared_bytes);
        terrain.prepared = prepared.as_ref().map_err(|error| *error)?.as_ref();
        let form = Form::new(options.moves, &terrain)?;
        let turning = options.turning(&form)?;
        let rules = rules::either(&turning, &form);
        let mut solver = rules::solver(rules, storage, self.queue);
        let solver = solver.as_mut().map_err(|error| *error)?;
        let outcome = solver.search(rules, &*ends.starts.cells, &*ends.goals.cells, None)?;
        let total = outcome.found().map(|found| found.cost);
        show::reply(terminal, style, Query { options, terrain: &terrain, ends }, total, solver);
        Ok(())
    }
}
