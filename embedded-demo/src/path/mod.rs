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

use gridhop_core::cheapest::Solver;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::Ground;
use gridhop_core::{Error, Size};

use self::cells::{Cells, Kind, Terrain};
use self::ends::Ends;
pub use self::fault::Fault;
pub use self::room::{Room, walls_storage_len};
use self::rules::Form;
use self::show::Answer;
use self::source::Source;
pub use self::words::{BadWords, Words};
use crate::light::Status;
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
struct Map {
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
        let (mut source, mut ends) = (Source::new(terminal), Ends::default());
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

    #[inline(never)]
    fn answer(&mut self, terminal: &mut Terminal<'_>, map: Map, ends: &Ends) -> Result<(), Error> {
        let (Map { size, kind }, words) = (map, &self.words);
        let (bytes, storage) = split(self.storage, kind.storage_len(size))?;
        let plain = Terrain { map, cells: Cells::new(&*bytes, kind), prepared: None };
        let (prepared_bytes, storage) = split(storage, words.prepared_len(map))?;
        let walls = FnMap::new(size, |cell| plain.entry_cost(cell).is_none());
        let prepared = match prepared_bytes {
            [] => None,
            bytes => Some(Prepared::new(&walls, bytes)?),
        };
        let form = Form::new(words.moves, Terrain { prepared: prepared.as_ref(), ..plain })?;
        let turning = words.turning(&form)?;
        let rules = rules::either(&turning, &form);
        let mut solver =
            Solver::with_states(size, rules.max_cost(), rules.states(), storage, self.queue)?;
        let found = rules::search(&mut solver, rules, ends)?;
        match found.zip(solver.route()) {
            Some((cost, route)) => {
                Answer { words, terrain: plain, ends, cost, route }.write(terminal, self.style);
                terminal.show(Status::Reached);
            }
            None => {
                terminal.reply().seal(format_args!("answer: -1 moves=none"));
                terminal.show(Status::Unreachable);
            }
        }
        Ok(())
    }
}
