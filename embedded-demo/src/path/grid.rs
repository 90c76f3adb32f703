//! A typed grid, from the parser into the storage.

use gridhop_core::Cell;
use gridhop_core::typed::{Event, Parser, Symbol};

use super::cells::{Cells, Kind, Map, Value};
use super::ends::Ends;
use super::input::MapInput;
use super::limits::PathLimits;
use super::maze;
use crate::command::path_options::{Declared, PathOptions};
use crate::map_error::{Cause, MapError};
use crate::stop::Stop;

/// Reads the next map through its empty line. If it begins with a post, it is read as a maze.
#[inline(never)]
pub fn read(
    input: &mut MapInput<'_, '_>,
    options: &PathOptions,
    limits: PathLimits,
    storage: &mut [u8],
    ends: &mut Ends,
) -> Result<Map, Stop> {
    let declared = options.declared;
    let capacity = limits.capacity(options, Kind::of(declared));
    let (mut parser, kind) = match declared {
        Declared::Costs(_, 10..) => (Parser::with_long_numbers(), Kind::of(declared)),
        _ => (Parser::new(), Kind::of(Declared::Digits)),
    };
    let (mut cells, mut summary) = (Cells::new(&mut *storage, kind), GridSummary::default());
    let mut byte = b'\n';
    ends.clear();
    'map: loop {
        let last = core::mem::replace(&mut byte, input.next()?);
        if summary.cells == 0 && input.at.column == 1 && Ends::begins_line(byte) {
            ends.read_line(input, byte)?;
            continue;
        }
        let mut unread = &[byte][..];
        while let Some(event) = parser
            .push(&mut unread)
            .map_err(|error| input.error_at(error.at.column, Cause::Syntax(error.cause)))?
        {
            let (cell, symbol) = match (event, summary.cells) {
                (Event::BlankLine, 0) if input.has_ended => return Err(Stop::TextEnded),
                (Event::BlankLine, 0) => {
                    summary.has_spaces |= input.at.column > 1;
                    continue;
                }
                // In a file it would be a row of floor, and the map might go on.
                (Event::BlankLine, _)
                    if input.at.column > parser.size().cols.into() && summary.digits == 0 =>
                {
                    let cause = "this line of spaces could be a row: write . for a free cell";
                    return Err(input.error_at(1, Cause::Message(cause)));
                }
                (Event::BlankLine, _) => break 'map,
                (Event::Cell(_, Symbol::Other('o' | 'O' | '+')), 0) => {
                    return maze::read(input, options, limits, storage, ends, &[byte]);
                }
                (Event::Cell(Cell { row: 0, .. }, Symbol::Other('-')), 1) if last == b'.' => {
                    return maze::read(input, options, limits, storage, ends, b".-");
                }
                (Event::Cell(cell, symbol), _) => (cell, symbol),
            };
            let column = parser.position().column;
            let error = |cause| input.error_at(column, cause);
            let value = summary.value(cell, symbol, declared, ends).map_err(error)?;
            if summary.cells >= capacity.cells || cell.row.max(cell.col) >= capacity.side {
                return Err(error(Cause::TooLarge(capacity)));
            }
            cells.set(summary.cells, value);
            if summary.cells == 0 {
                input.begin_map();
            }
            summary.cells += 1;
            summary.has_spaces |= column != u32::from(cell.col) + 1;
        }
    }
    input.end_map();
    let map = Map { size: parser.size(), kind: summary.kind(declared).map_err(MapError::from)? };
    let capacity = limits.capacity(options, map.kind);
    if !capacity.holds(map.size) {
        return Err(MapError::from(Cause::TooLarge(capacity)).into());
    } else if map.kind == Kind::Walls {
        cells.pack_as_walls(summary.cells);
    }
    ends.starts.default_to([Cell::new(0, 0)]);
    ends.goals.default_to([map.size.last_cell()]);
    Ok(map)
}

/// What a grid has held so far.
#[derive(Default)]
struct GridSummary {
    cells: usize,
    /// Bit n of `digits` says that the digit n has come. `costs` is the same, but counts `.`, `S`
    /// and `G` as 1.
    digits: u16,
    costs: u16,
    /// Whether a `.` or a number has come.
    has_floor: bool,
    has_spaces: bool,
}

impl GridSummary {
    fn value(
        &mut self,
        cell: Cell,
        symbol: Symbol,
        declared: Declared,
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
        match declared {
            Declared::Costs(least, most) if (least..=most).contains(&cost) => {}
            Declared::Costs(..) => {
                return Err(Cause::Message("this cell's cost is outside the range"));
            }
            _ => {
                self.costs |= 1 << cost;
                self.digits |= u16::from(value != Value::Floor) << cost;
            }
        }
        Ok(value)
    }

    /// As in a file, a grid with only the digits 0 and 1 has free cells and walls. With any other
    /// digit, all of them are costs.
    fn kind(&self, declared: Declared) -> Result<Kind, Cause> {
        Err(Cause::Message(match (declared, self.digits) {
            (Declared::Costs(..), _) => return Ok(Kind::of(declared)),
            _ if self.has_spaces && !self.has_floor => "a space is not a cell here: write . for it",
            (Declared::Maze, _) => "a maze begins with a line of posts, such as o---o---o",
            (Declared::Nothing, 0b10) => {
                "1 could be a wall or a cost: write #, or say `path costs`"
            }
            (Declared::Nothing, ..=0b11) => return Ok(Kind::Walls),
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
