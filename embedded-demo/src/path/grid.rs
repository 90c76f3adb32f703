//! A typed grid, from the parser into the storage.

use gridhop_core::Cell;
use gridhop_core::typed::{Event, Parser, Symbol};

use super::cells::{Cells, Kind, Value};
use super::ends::Ends;
use super::fault::{Cause, Fault};
use super::source::Source;
use super::words::Said;
use super::{Job, Map, maze};
use crate::stop::Stop;

/// Reads the next map through its empty line. A maze shows itself by its first post.
#[inline(never)]
pub fn read(source: &mut Source<'_, '_>, job: &mut Job<'_>, ends: &mut Ends) -> Result<Map, Stop> {
    let said = job.words.said;
    let capacity = job.room.capacity(&job.words, said.kind());
    let (mut parser, kind) = match said {
        Said::Costs(_, 10..) => (Parser::with_long_numbers(), said.kind()),
        _ => (Parser::new(), Said::Digits.kind()),
    };
    let (mut cells, mut seen) = (Cells::new(&mut *job.storage, kind), Seen::default());
    let mut byte = b'\n';
    ends.clear();
    'map: loop {
        let last = core::mem::replace(&mut byte, source.next()?);
        if seen.cells == 0 && source.at.column == 1 && Ends::begins_line(byte) {
            ends.read_line(source, byte)?;
            continue;
        }
        let mut input = &[byte][..];
        while let Some(event) = parser
            .push(&mut input)
            .map_err(|error| source.fault_at(error.at.column, Cause::Grid(error.cause)))?
        {
            let (cell, symbol) = match (event, seen.cells) {
                (Event::BlankLine, 0) if source.has_ended => return Err(Stop::TextEnded),
                (Event::BlankLine, 0) => continue,
                (Event::BlankLine, _) => break 'map,
                (Event::Cell(_, Symbol::Other('o' | 'O' | '+')), 0) => {
                    return maze::read(source, job, ends, &[byte]);
                }
                (Event::Cell(Cell { row: 0, .. }, Symbol::Other('-')), 1) if last == b'.' => {
                    return maze::read(source, job, ends, b".-");
                }
                (Event::Cell(cell, symbol), _) => (cell, symbol),
            };
            let column = parser.position().column;
            let fault = |cause| source.fault_at(column, cause);
            let value = seen.value(cell, symbol, said, ends).map_err(fault)?;
            if seen.cells >= capacity.cells || cell.row.max(cell.col) >= capacity.side {
                return Err(fault(Cause::TooLarge(capacity)));
            }
            cells.set(seen.cells, value);
            if seen.cells == 0 {
                source.begin_map();
            }
            seen.cells += 1;
            seen.has_spaces |= column != u32::from(cell.col) + 1;
        }
    }
    source.end_map();
    let map = Map { size: parser.size(), kind: seen.kind(said).map_err(Fault::from)? };
    let capacity = job.room.capacity(&job.words, map.kind);
    if !capacity.holds(map.size) {
        return Err(Fault::from(Cause::TooLarge(capacity)).into());
    } else if map.kind == Kind::Walls {
        cells.pack_as_walls(seen.cells);
    }
    ends.starts.or([Cell::new(0, 0)]);
    ends.goals.or([map.size.last_cell()]);
    Ok(map)
}

/// What a grid has held so far.
#[derive(Default)]
struct Seen {
    cells: usize,
    /// A bit for each digit, and the same with the 1 that `.`, `S` and `G` cost.
    digits: u16,
    costs: u16,
    /// A `.` or a number.
    has_floor: bool,
    has_spaces: bool,
}

impl Seen {
    fn value(
        &mut self,
        cell: Cell,
        symbol: Symbol,
        said: Said,
        ends: &mut Ends,
    ) -> Result<Value, Cause> {
        let (value, cost) = match symbol {
            Symbol::Wall => return Ok(Value::Wall),
            Symbol::Other(other) => return Err(Cause::NoCell(other)),
            Symbol::Number(number) => (Value::Number(number), number),
            Symbol::Free => (Value::Floor, 1),
            Symbol::Start => ends.starts.mark(cell).map(|()| (Value::Floor, 1))?,
            Symbol::Goal => ends.goals.mark(cell).map(|()| (Value::Floor, 1))?,
        };
        self.has_floor |= matches!(symbol, Symbol::Free | Symbol::Number(_));
        match said {
            Said::Costs(least, most) if (least..=most).contains(&cost) => {}
            Said::Costs(..) => return Err(Cause::Said("this cell's cost is outside the range")),
            _ => {
                self.costs |= 1 << cost;
                self.digits |= u16::from(value != Value::Floor) << cost;
            }
        }
        Ok(value)
    }

    /// Only 0 and 1 are free and a wall, as in a file. Other digits are costs.
    fn kind(&self, said: Said) -> Result<Kind, Cause> {
        Err(Cause::Said(match (said, self.digits) {
            (Said::Costs(..), _) => return Ok(said.kind()),
            _ if self.has_spaces && !self.has_floor => "a space is no cell here: write . for it",
            (Said::Maze, _) => "a maze begins with a line of posts, such as o---o---o",
            (Said::Nothing, 0b10) => "1 could be a wall or a cost: write #, or say `path costs`",
            (Said::Nothing, ..=0b11) => return Ok(Kind::Walls),
            _ if self.digits & 1 == 1 => {
                "a cost of 0 could be a wall or free of charge: write #, or say `path costs 0..9`"
            }
            _ => {
                let costs = self.costs.max(0b10);
                return Ok(Kind::Costs(costs.trailing_zeros() as u16, costs.ilog2() as u16));
            }
        }))
    }
}
