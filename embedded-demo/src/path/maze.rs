//! A drawn maze, from the core's parser into the storage.

use gridhop_core::Size;
use gridhop_core::rules::Movement;
use gridhop_core::typed;
use gridhop_core::typed::maze::{self, Event, MAX_GAPS, Parser};

use super::cells::{Kind, Map};
use super::ends::Ends;
use super::input::MapInput;
use super::limits::PathLimits;
use crate::command::path_options::{Declared, PathOptions};
use crate::map_error::{Cause, MapError};
use crate::stop::Stop;

/// Reads the rest of a maze, through its empty line. `begun` is what `input` has already given of
/// it, from the first post on.
#[inline(never)]
pub fn read(
    input: &mut MapInput<'_, '_>,
    options: &PathOptions,
    limits: PathLimits,
    storage: &mut [u8],
    ends: &mut Ends,
    begun: &[u8],
) -> Result<Map, Stop> {
    input.begin_map();
    if options.moves != Movement::Four
        || !matches!(options.declared, Declared::Nothing | Declared::Maze)
    {
        let cause = Cause::Message("a maze takes only four-way moves, and no costs");
        return Err(input.error_at(input.at.column, cause));
    }
    let capacity = limits.capacity(options, Kind::Maze);
    let cells = &mut storage[..capacity.cells];
    cells.fill(0);
    let indent = (input.at.column as usize).saturating_sub(begun.len());
    let mut replayed = core::iter::repeat_n(b' ', indent).chain(begun.iter().copied());
    let mut parser = Parser::new();
    'maze: loop {
        let mut unread = &[replayed.next().map_or_else(|| input.next(), Ok)?][..];
        while let Some(event) = parser
            .push(&mut unread)
            .map_err(|error| input.error_at(error.at.column, Cause::Syntax(error.cause)))?
        {
            let stored = match event {
                Event::BlankLine => break 'maze,
                Event::UnseenSide { .. } => Err(Cause::Syntax(typed::Cause::UnknownWall)),
                Event::Start(cell) => ends.starts.mark(cell),
                Event::Goal(cell) => ends.goals.mark(cell),
                Event::Side { cell, side, is_wall } => match cells.get_mut(parser.index(cell)) {
                    Some(sides) if cell.row.max(cell.col) < capacity.side => {
                        *sides |= if is_wall { side } else { 0 };
                        Ok(())
                    }
                    _ => Err(Cause::TooLarge(capacity)),
                },
            };
            stored.map_err(|cause| input.error_at(parser.position().column, cause))?;
        }
    }
    input.end_map();
    let size = parser.finish().map_err(|cause| MapError::from(Cause::Syntax(cause)))?;
    complete_ends(size, cells, ends).map_err(MapError::from)?;
    Ok(Map { size, kind: Kind::Maze })
}

/// Ends that are not marked are those of a contest, unless the outer wall is open.
fn complete_ends(size: Size, cells: &[u8], Ends { starts, goals }: &mut Ends) -> Result<(), Cause> {
    let gaps = maze::outer_gaps(size, cells);
    if gaps > MAX_GAPS {
        return Err(Cause::Message(
            "the outer wall has more than two gaps: is the maze cut short?",
        ));
    } else if gaps > 0 && (starts.cells.is_empty() || goals.cells.is_empty()) {
        return Err(Cause::Message("the outer wall has a gap: mark the ends with S and G"));
    }
    starts.default_to([maze::contest_start(size)]);
    goals.default_to(maze::contest_goals(size));
    Ok(())
}
