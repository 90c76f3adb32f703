//! `path`: a typed grid or a drawn maze, and the cheapest route across it.

mod cells;
mod ends;
mod fault;
mod grid;
mod maze;
mod room;
mod rules;
mod show;
mod source;
mod words;

use gridhop_core::{Error, Size};

use self::cells::{Cells, Kind, Terrain};
use self::ends::Ends;
pub use self::fault::Fault;
pub use self::room::{Room, walls_storage_len};
use self::rules::Form;
use self::show::Asked;
use self::source::Source;
pub use self::words::{BadWords, Words};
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
pub struct Job<'a> {
    pub words: Words,
    pub style: Style,
    pub room: Room,
    pub storage: &'a mut [u8],
    pub queue: &'a mut [u32],
}

impl Job<'_> {
    /// Answers one map after another.
    #[inline(never)]
    pub fn run(&mut self, terminal: &mut Terminal<'_>) -> Stop {
        let mut source = Source::new(terminal);
        let mut ends = Ends::default();
        loop {
            let outcome = grid::read(&mut source, self, &mut ends).and_then(|map| {
                let searched = self.answer(source.terminal, map, &ends);
                searched.map_err(|error| Fault::from(error).into())
            });
            if let Err(stop) = outcome {
                return source.explained(stop);
            }
        }
    }

    /// The search is the deepest point of the stack, so what comes before and after it is never inlined.
    #[inline(never)]
    fn answer(&mut self, terminal: &mut Terminal<'_>, map: Map, ends: &Ends) -> Result<(), Error> {
        let (words, style) = (&self.words, self.style);
        let (bytes, storage) = split(self.storage, map.kind.storage_len(map.size))?;
        let (prepared_bytes, storage) = split(storage, words.prepared_len(map))?;
        let mut terrain = Terrain { map, cells: Cells::new(&*bytes, map.kind), prepared: None };
        let prepared = rules::prepare(&terrain, prepared_bytes);
        terrain.prepared = prepared.as_ref().map_err(|error| *error)?.as_ref();
        let form = Form::new(words.moves, &terrain)?;
        let turning = words.turning(&form)?;
        let rules = rules::either(&turning, &form);
        let mut solver = rules::solver(rules, storage, self.queue);
        let solver = solver.as_mut().map_err(|error| *error)?;
        let outcome = solver.search(rules, &*ends.starts.cells, &*ends.goals.cells, None)?;
        let total = outcome.found().map(|found| found.cost);
        show::reply(terminal, style, Asked { words, terrain: &terrain, ends }, total, solver);
        Ok(())
    }
}
