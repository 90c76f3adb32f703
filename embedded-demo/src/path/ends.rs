//! Starts and goals, which are marked on the map, given on lines above it, or left to a default.

use gridhop_core::Cell;
use heapless::Vec;

use super::input::MapInput;
use crate::capacity::MAX_ENDS;
use crate::command::path_options::{number, pair};
use crate::map_error::Cause;
use crate::stop::Stop;

/// Room for `from ROW,COL`.
const MAX_LINE_LEN: usize = 20;

#[derive(Default)]
pub struct Ends {
    pub starts: Group,
    pub goals: Group,
}

#[derive(Default)]
pub struct Group {
    pub cells: Vec<Cell, MAX_ENDS, u8>,
    /// Whether a line above the map gave these cells. Marks on the map are then ignored.
    is_given: bool,
}

impl Group {
    fn push(&mut self, cell: Cell) -> Result<(), Cause> {
        self.cells.push(cell).or(Err(Cause::TooManyEnds))
    }

    pub fn mark(&mut self, cell: Cell) -> Result<(), Cause> {
        if self.is_given { Ok(()) } else { self.push(cell) }
    }

    /// Takes `cells` if none were marked or given. They must fit.
    pub fn default_to(&mut self, cells: impl IntoIterator<Item = Cell>) {
        if self.cells.is_empty() {
            self.cells.extend(cells);
        }
    }
}

impl Ends {
    pub fn clear(&mut self) {
        for group in [&mut self.starts, &mut self.goals] {
            group.cells.clear();
            group.is_given = false;
        }
    }

    /// Whether a line above the map that begins with `byte` is for [`read_line`](Self::read_line).
    pub fn begins_line(byte: u8) -> bool {
        matches!(byte.to_ascii_lowercase(), b'f' | b't')
    }

    /// Reads `from ROW,COL` or `to ROW,COL`, from its `first` byte through its line end.
    #[inline(never)]
    pub fn read_line(&mut self, input: &mut MapInput<'_, '_>, first: u8) -> Result<(), Stop> {
        const EXPECTED: Cause =
            Cause::Message("expected a row of cells, `from ROW,COL` or `to ROW,COL`");
        let (mut line, mut byte) = (Vec::<u8, MAX_LINE_LEN, u8>::new(), first);
        while byte != b'\n' {
            if byte != b' ' {
                line.push(byte.to_ascii_lowercase()).or(Err(input.error_at(1, EXPECTED)))?;
            }
            byte = input.next()?;
        }
        let (group, place) = match line.as_slice() {
            [b'f', b'r', b'o', b'm', place @ ..] => (&mut self.starts, place),
            [b't', b'o', place @ ..] => (&mut self.goals, place),
            _ => return Err(input.error_at(1, EXPECTED)),
        };
        group.is_given = true;
        let cell = |(row, col)| Some(Cell::new(number(row)?, number(col)?));
        let cell = str::from_utf8(place).ok().and_then(|place| pair(place, ',')).and_then(cell);
        let pushed = cell.ok_or(EXPECTED).and_then(|cell| group.push(cell));
        pushed.map_err(|cause| input.error_at(1, cause))
    }
}
