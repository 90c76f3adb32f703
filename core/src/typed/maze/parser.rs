//! Editors add and trim spaces at the end of a line, so a space is only counted when it comes. It is
//! interpreted once a visible character follows it, or once its line turns out to be short.

use core::mem;

use crate::judge::Position;
use crate::rules::Maze;
use crate::typed::utf8::Decoder;
use crate::typed::{Cause, ParseError, Symbol, is_space};
use crate::{Cell, MAX_SIDE, Size};

/// What a [`Parser`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Event {
    /// A place for a wall. One between two cells comes once, as the east or south side of the first.
    Side {
        /// The cell that it belongs to.
        cell: Cell,
        /// [`Maze::NORTH`], [`Maze::EAST`], [`Maze::SOUTH`] or [`Maze::WEST`].
        side: u8,
        /// Whether a wall is drawn there.
        is_wall: bool,
    },
    /// A `.` in a place for a wall, which says that the side has not been seen. It comes for each such
    /// character, and overrules any [`Side`](Self::Side) for the same place.
    UnseenSide {
        /// The cell that it belongs to.
        cell: Cell,
        /// As in [`Side`](Self::Side).
        side: u8,
    },
    /// A cell that is marked `S`.
    Start(Cell),
    /// A cell that is marked `G` or `E`.
    Goal(Cell),
    /// A line with nothing visible. It is no part of the maze, which may go on after it.
    BlankLine,
}

/// Whether a post may be drawn so.
pub fn is_post(character: char) -> bool {
    matches!(character, 'o' | 'O' | '+' | '.')
}

/// Reads one maze. Lines end in LF, CRLF or CR, and **the last needs its line end too**.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    decoder: Decoder,
    after_carriage_return: bool,
    /// The offset of the first post, once it has come.
    indent: Option<u32>,
    /// The characters from one post to the next, or 0 until the second post has come.
    pitch: u32,
    /// Whether the first post is a `.`. If not, a `.` after it is an unseen side and not the second post.
    has_dots_for_posts: bool,
    /// 0 until the first line has ended.
    cols: u16,
    /// The lines of the maze that have ended. The even ones hold the posts.
    maze_lines: u16,
    /// The same with the blank lines.
    lines_ended: u32,
    line: Line,
    failure: Option<ParseError>,
}

/// The progress through the current line. An offset counts the characters that have a width.
#[derive(Clone, Debug, Default)]
struct Line {
    /// The offset of the next character to come.
    received: u32,
    /// The offset of the next character to interpret, or 0 while the line is blank.
    interpreted: u32,
    zero_width_characters: u32,
    /// The offset of the first tab after the indent. Its width is unknown, so nothing may follow it.
    tab: Option<u32>,
    /// The column of the last post, and the characters that have been interpreted from it on.
    col: u16,
    past_post: u32,
    /// Whether a wall began after that post.
    is_wall: bool,
}

impl Parser {
    /// A parser that expects the first line of posts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the cell of an event lies if the maze is stored row by row.
    pub fn index(&self, cell: Cell) -> usize {
        Size::new(0, self.cols).index(cell)
    }

    /// Where the character of the last event stands.
    pub fn position(&self) -> Position {
        self.at(self.line.interpreted.saturating_sub(1))
    }

    /// Takes bytes off the front of `input` until it has an event. Call it until it gives `None`,
    /// which means that `input` is used up.
    ///
    /// # Errors
    ///
    /// The first fault of the text, and the same again on every later call.
    pub fn push(&mut self, input: &mut &[u8]) -> Result<Option<Event>, ParseError> {
        while self.failure.is_none()
            && let Some(character) = self.decoder.next(input)
        {
            match self.take(character) {
                Ok(None) => {}
                Ok(event) => return Ok(event),
                Err(cause) => {
                    self.failure = Some(ParseError { at: self.at(self.line.interpreted), cause });
                }
            }
        }
        self.failure.map_or(Ok(None), Err)
    }

    /// The size of the maze, if the text ends here.
    ///
    /// # Errors
    ///
    /// The cause of an earlier error, or [`Cause::UnfinishedMaze`].
    pub fn finish(&self) -> Result<Size, Cause> {
        let rows = self.maze_lines / 2;
        match self.failure {
            Some(error) => Err(error.cause),
            None if rows == 0 || self.is_line_of_posts() || self.line.interpreted > 0 => {
                Err(Cause::UnfinishedMaze)
            }
            None => Ok(Size::new(rows, self.cols)),
        }
    }

    fn take(&mut self, character: char) -> Result<Option<Event>, Cause> {
        let after_carriage_return =
            mem::replace(&mut self.after_carriage_return, character == '\r');
        let line = &mut self.line;
        match character {
            '\n' if after_carriage_return => {}
            '\n' | '\r' => return self.take_line_end(character),
            '\u{200b}' | '\u{feff}' => {
                line.zero_width_characters = line.zero_width_characters.saturating_add(1);
            }
            _ if is_space(character) => {
                if character == '\t' && self.indent.is_some_and(|indent| line.received >= indent) {
                    line.tab.get_or_insert(line.received);
                }
                line.received = line.received.saturating_add(1);
            }
            _ => return self.take_visible(character),
        }
        Ok(None)
    }

    fn take_visible(&mut self, character: char) -> Result<Option<Event>, Cause> {
        let line = &mut self.line;
        let indent = *self.indent.get_or_insert(line.received);
        if line.received < indent {
            line.interpreted = line.received;
            return Err(Cause::OutsidePosts);
        }
        line.interpreted = line.interpreted.max(indent);
        if line.interpreted < line.received {
            let space = if line.tab == Some(line.interpreted) { '\t' } else { ' ' };
            self.decoder.put_back(character);
            return self.interpret(space);
        }
        line.received = line.received.saturating_add(1);
        self.interpret(character)
    }

    fn take_line_end(&mut self, character: char) -> Result<Option<Event>, Cause> {
        let Line { interpreted, col, past_post, .. } = self.line;
        let is_blank = interpreted == 0;
        if !is_blank {
            if self.maze_lines == 0 {
                if col == 0 || past_post != 1 {
                    return Err(Cause::BadFirstLine);
                }
                self.cols = col;
            } else if col < self.cols {
                // The line is short, so its last spaces have been trimmed.
                self.decoder.put_back(character);
                return self.interpret(' ');
            }
            self.maze_lines += 1;
        }
        (self.line, self.lines_ended) = (Line::default(), self.lines_ended.saturating_add(1));
        Ok(is_blank.then_some(Event::BlankLine))
    }

    /// Gives `character` the meaning that its place between the posts calls for.
    fn interpret(&mut self, character: char) -> Result<Option<Event>, Cause> {
        if self.pitch == 0 && self.line.past_post == 0 {
            self.has_dots_for_posts = character == '.';
        }
        let is_unseen_side = character == '.' && !self.has_dots_for_posts && !self.line.is_wall;
        if self.pitch == 0 && self.line.past_post > 1 && is_post(character) && !is_unseen_side {
            self.pitch = self.line.past_post;
        }
        if self.pitch > 0 && self.line.past_post == self.pitch {
            (self.line.col, self.line.past_post) = (self.line.col + 1, 0);
        }
        if self.line.past_post > 0 && self.maze_lines > 0 && self.line.col == self.cols {
            return Err(Cause::OutsidePosts);
        } else if self.line.past_post > 0 && self.line.col == MAX_SIDE {
            return Err(Cause::TooManyColumns);
        } else if self.maze_lines > 2 * MAX_SIDE {
            return Err(Cause::TooManyRows);
        }
        let cell = Cell::new(self.maze_lines / 2, self.line.col);
        let event = match self.is_line_of_posts() {
            true => self.interpret_among_posts(character, cell)?,
            false => self.interpret_among_cells(character, cell)?,
        };
        self.line.interpreted = self.line.interpreted.saturating_add(1);
        self.line.past_post = self.line.past_post.saturating_add(1);
        Ok(event)
    }

    /// `cell` is the one below the character.
    fn interpret_among_posts(
        &mut self,
        character: char,
        cell: Cell,
    ) -> Result<Option<Event>, Cause> {
        let owner = || match cell.row.checked_sub(1) {
            Some(row) => (Cell { row, ..cell }, Maze::SOUTH),
            None => (cell, Maze::NORTH),
        };
        match (self.line.past_post, character) {
            (0, _) if is_post(character) => Ok(None),
            // Within the maze, a post may be left out or drawn over.
            (0, ' ' | '-' | '|') if cell.col > 0 && cell.col != self.cols => Ok(None),
            (0, _) => Err(Cause::ExpectedPost),
            (1, '-' | ' ') => {
                self.line.is_wall = character == '-';
                let (cell, side) = owner();
                Ok(Some(Event::Side { cell, side, is_wall: self.line.is_wall }))
            }
            (_, '-' | ' ') if self.line.is_wall == (character == '-') => Ok(None),
            (past_post, '.') if past_post == 1 || !self.line.is_wall => {
                self.line.is_wall = false;
                let (cell, side) = owner();
                Ok(Some(Event::UnseenSide { cell, side }))
            }
            _ => Err(Cause::ExpectedHorizontalWall),
        }
    }

    /// `cell` is the one that the character is in, or on whose west side it stands.
    fn interpret_among_cells(&self, character: char, cell: Cell) -> Result<Option<Event>, Cause> {
        match (self.line.past_post, character, Symbol::from(character)) {
            (0, '|' | ' ' | '.', _) => {
                let (cell, side) = match cell.col.checked_sub(1) {
                    Some(col) => (Cell { col, ..cell }, Maze::EAST),
                    None => (cell, Maze::WEST),
                };
                Ok(Some(match character {
                    '.' => Event::UnseenSide { cell, side },
                    _ => Event::Side { cell, side, is_wall: character == '|' },
                }))
            }
            (0, ..) => Err(Cause::ExpectedVerticalWall),
            (_, ' ', _) => Ok(None),
            (.., Symbol::Start) => Ok(Some(Event::Start(cell))),
            (.., Symbol::Goal) => Ok(Some(Event::Goal(cell))),
            _ => Err(Cause::ExpectedMark),
        }
    }

    fn is_line_of_posts(&self) -> bool {
        self.maze_lines.is_multiple_of(2)
    }

    fn at(&self, offset: u32) -> Position {
        let column = offset.saturating_add(self.line.zero_width_characters).saturating_add(1);
        Position { line: self.lines_ended.saturating_add(1), column }
    }
}
