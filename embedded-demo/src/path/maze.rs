//! A micromouse maze drawn in text: lines of posts take turns with lines of cells.

use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

use super::cells::{Kind, Map};
use super::ends::Ends;
use super::input::{MapInput, NO_BREAK_SPACE};
use super::limits::PathLimits;
use crate::capacity::Capacity;
use crate::command::path_options::{Declared, Moves, PathOptions};
use crate::map_error::{Cause, MapError};
use crate::stop::Stop;

const POSTS: &[u8] = b"oO+.";
/// A way in and a way out. More gaps in the outer wall mean a damaged maze.
const MAX_GAPS: usize = 2;

/// Reads on through the empty line. `begun` is the last bytes of the input, from the first post.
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
    if options.moves != Moves::Four
        || !matches!(options.declared, Declared::Nothing | Declared::Maze)
    {
        let cause = Cause::Message("a maze takes only four-way moves, and no costs");
        return Err(input.error_at(input.at.column, cause));
    }
    let capacity = limits.capacity(options, Kind::Maze);
    let sides = &mut storage[..capacity.cells];
    sides.fill(0);
    let indent = input.at.column.saturating_sub(begun.len() as u32);
    let mut drawing =
        Drawing { sides, ends, capacity, pitch: 0, cols: 0, line: 0, pen: Pen::START };
    let fault = |input: &MapInput<'_, '_>, drawing: &Drawing<'_>, cause| {
        input.error_at(indent.saturating_add(drawing.pen.taken + 1), cause)
    };
    for &byte in begun {
        drawing.take(byte).map_err(|cause| fault(input, &drawing, cause))?;
    }
    loop {
        let taken = match input.next()? {
            b'\n' if drawing.pen.taken == 0 => break,
            b'\n' => drawing.end_line(),
            byte if byte == b' ' || NO_BREAK_SPACE.contains(&byte) => continue,
            byte => match (input.at.column - u32::from(byte.is_ascii())).checked_sub(indent) {
                Some(place) => drawing.skip_to(place).and_then(|()| drawing.take(byte)),
                None => return Err(input.error_at(input.at.column, OUTSIDE)),
            },
        };
        taken.map_err(|cause| fault(input, &drawing, cause))?;
    }
    input.end_map();
    Ok(drawing.finish().map_err(MapError::from)?)
}

const OUTSIDE: Cause = Cause::Message("this is outside the posts of the maze's first line");

struct Drawing<'a> {
    sides: &'a mut [u8],
    ends: &'a mut Ends,
    capacity: Capacity,
    /// The characters from one post to the next, and the cells of a row. Each is 0 until known.
    pitch: u32,
    cols: u16,
    /// From 0. Even lines have the posts.
    line: u16,
    pen: Pen,
}

/// The place in a line.
#[derive(Clone, Copy)]
struct Pen {
    taken: u32,
    /// The last post, and the characters from it on.
    post: u16,
    past: u32,
    /// What the wall after that post is drawn with.
    stroke: u8,
}

impl Pen {
    const START: Self = Self { taken: 0, post: 0, past: 0, stroke: b' ' };
}

impl Drawing<'_> {
    /// Spaces count only once more follows, since editors add and trim them at a line's end.
    fn skip_to(&mut self, place: u32) -> Result<(), Cause> {
        (self.pen.taken..place).try_for_each(|_| self.take(b' '))
    }

    fn take(&mut self, symbol: u8) -> Result<(), Cause> {
        if self.pitch == 0 && self.pen.past > 1 && POSTS.contains(&symbol) {
            self.pitch = self.pen.past;
        }
        if self.pitch > 0 && self.pen.past == self.pitch {
            (self.pen.post, self.pen.past) = (self.pen.post + 1, 0);
        }
        let (cell, past) = (Cell::new(self.line / 2, self.pen.post), self.pen.past);
        if self.line > 0 && cell.col == self.cols && past > 0 {
            return Err(OUTSIDE);
        }
        match (self.line % 2, past, symbol) {
            (0, 0, _) if POSTS.contains(&symbol) => {}
            // Within the maze, a post may be left out or drawn over.
            (0, 0, b' ' | b'-' | b'|') if cell.col > 0 && cell.col != self.cols => {}
            (0, 0, _) => return Err(Cause::Message("in this line of posts, expected `o` or `+`")),
            (0, 1, b'-' | b' ') => self.draw_across(cell, symbol)?,
            (0, 2.., _) if symbol == self.pen.stroke => {}
            (0, ..) => {
                return Err(Cause::Message("between two posts, expected only `-` or spaces"));
            }
            (_, 0, b'|' | b' ') => self.draw_upright(cell, symbol)?,
            (_, 0, _) => return Err(Cause::Message("under a post, expected `|` or a space")),
            (_, _, b' ') => {}
            (_, _, b'S' | b's') => self.ends.starts.mark(cell)?,
            (_, _, b'G' | b'g' | b'E' | b'e') => self.ends.goals.mark(cell)?,
            _ => return Err(Cause::Message("expected S, G or spaces between the posts")),
        }
        (self.pen.taken, self.pen.past) = (self.pen.taken + 1, past + 1);
        Ok(())
    }

    /// The line above `cell`. Each wall is recorded once, and but for the first by the cell before it.
    fn draw_across(&mut self, cell: Cell, stroke: u8) -> Result<(), Cause> {
        self.pen.stroke = stroke;
        match cell.row.checked_sub(1) {
            Some(row) => self.build(Cell { row, ..cell }, Maze::SOUTH, stroke),
            None => self.build(cell, Maze::NORTH, stroke),
        }
    }

    /// The line left of `cell`.
    fn draw_upright(&mut self, cell: Cell, stroke: u8) -> Result<(), Cause> {
        match cell.col.checked_sub(1) {
            Some(col) => self.build(Cell { col, ..cell }, Maze::EAST, stroke),
            None => self.build(cell, Maze::WEST, stroke),
        }
    }

    fn build(&mut self, cell: Cell, side: u8, stroke: u8) -> Result<(), Cause> {
        let sides = self.sides.get_mut(Size::new(0, self.cols).index(cell));
        let sides = sides.filter(|_| cell.row.max(cell.col) < self.capacity.side);
        *sides.ok_or(Cause::TooLarge(self.capacity))? |= if stroke == b' ' { 0 } else { side };
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Cause> {
        if self.line > 0 {
            self.skip_to(u32::from(self.cols).saturating_mul(self.pitch).saturating_add(1))?;
        } else if self.pen.post == 0 || self.pen.past != 1 {
            return Err(Cause::Message("a maze begins with a line of posts, such as o---o---o"));
        } else {
            self.cols = self.pen.post;
        }
        (self.line, self.pen) = (self.line + 1, Pen::START);
        Ok(())
    }

    /// With no marks, the ends are those of a contest: the bottom-left cell, and the centre.
    fn finish(self) -> Result<Map, Cause> {
        let size @ Size { rows, cols } = Size::new(self.line / 2, self.cols);
        if rows == 0 || self.line.is_multiple_of(2) {
            return Err(Cause::Message("the maze ends before its last line of posts"));
        }
        let is_open = |row, col, side| self.sides[size.index(Cell::new(row, col))] & side == 0;
        let count = |one: bool, other: bool| usize::from(one) + usize::from(other);
        let across = (0..cols)
            .map(|col| count(is_open(0, col, Maze::NORTH), is_open(rows - 1, col, Maze::SOUTH)));
        let upright = (0..rows)
            .map(|row| count(is_open(row, 0, Maze::WEST), is_open(row, cols - 1, Maze::EAST)));
        let (gaps, Ends { starts, goals }) = (across.chain(upright).sum::<usize>(), self.ends);
        if gaps > MAX_GAPS {
            return Err(Cause::Message(
                "the outer wall has more than two gaps: is the maze cut short?",
            ));
        } else if gaps > 0 && (starts.cells.is_empty() || goals.cells.is_empty()) {
            return Err(Cause::Message("the outer wall has a gap: mark the ends with S and G"));
        }
        let middle = |len: u16| (len - 1) / 2..=len / 2;
        starts.or([Cell::new(rows - 1, 0)]);
        goals.or(middle(rows).flat_map(|row| middle(cols).map(move |col| Cell::new(row, col))));
        Ok(Map { size, kind: Kind::Maze })
    }
}
