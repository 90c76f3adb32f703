//! Lines to cases: where a case starts and ends, and what may stand between two.

use super::lexer::{Lexer, Token};
use super::line::{Line, Number};
use super::row::Rows;
use super::{Cause, Event, Expected, Field, Header, MAX_CASES, ParseError, Position, Problem};
use crate::limits::MAX_JUMPS;
use crate::{Cell, MAX_SIDE, Query, Size};

#[derive(Clone, Copy, Debug)]
enum Section {
    Between,
    Rows(Rows),
    Obstacles {
        size: Size,
        done: u32,
        total: u32,
    },
    /// The end of the case has yet to be reported.
    Whole,
}

#[derive(Clone, Debug)]
pub struct Grammar {
    problem: Problem,
    section: Section,
    line: Line,
    /// A lone number, which the next line shows to be K, T, or something to skip.
    lone: Option<Number>,
    /// The width of the grid that has just ended, if its last row was unspaced.
    unspaced_width: Option<u32>,
    /// The climb cases begun since the last T, and that T.
    cases: (u32, u32),
    any_case: bool,
    any_comment: bool,
    pub skipped_lines: u32,
}

impl Grammar {
    pub const fn new(problem: Problem) -> Self {
        Self {
            problem,
            section: Section::Between,
            line: Line::new(),
            lone: None,
            unspaced_width: None,
            cases: (0, 0),
            any_case: false,
            any_comment: false,
            skipped_lines: 0,
        }
    }

    pub fn expected(&self) -> Option<Expected> {
        match (self.section, self.cases) {
            (Section::Rows(rows), _) => {
                Some(Expected::Row { nth: u32::from(rows.done) + 1, of: rows.size.rows.into() })
            }
            (Section::Obstacles { done, total, .. }, _) => {
                Some(Expected::Obstacle { nth: done + 1, of: total })
            }
            (_, (begun, of)) if begun < of => Some(Expected::Case { nth: begun + 1, of }),
            _ => (!self.any_case).then_some(Expected::FirstCase(self.problem)),
        }
    }

    pub fn take_case_end(&mut self) -> Option<Event> {
        matches!(self.section, Section::Whole).then(|| {
            self.section = Section::Between;
            Event::CaseEnd
        })
    }

    /// Reads the digits and spaces inside a case as [`accept`](Self::accept) would, in one loop.
    #[inline(always)]
    pub fn take_simple(
        &mut self,
        lexer: &mut Lexer,
        bytes: &mut &[u8],
    ) -> Result<Option<Event>, ParseError> {
        match &mut self.section {
            _ if !matches!(bytes, [b'0'..=b'9' | b' ', ..]) => Ok(None),
            Section::Rows(rows) => Ok(rows.take_simple(lexer, bytes)?.map(Event::Cells)),
            Section::Obstacles { .. } => self.line.take_simple(lexer, bytes).map(|()| None),
            _ => Ok(None),
        }
    }

    pub fn accept(&mut self, token: Token, at: Position) -> Result<Option<Event>, ParseError> {
        if let Section::Rows(rows) = &mut self.section {
            let run = rows.accept(token, at)?;
            if rows.done == rows.size.rows {
                self.unspaced_width = rows.unspaced.then_some(rows.size.cols.into());
                self.section = Section::Whole;
            }
            return Ok(run.map(Event::Cells));
        }
        self.any_comment |= token == Token::Comment;
        self.line.accept(token, at).map_err(|error| self.explain_long_number(error))?;
        if token != Token::LineEnd {
            return Ok(None);
        }
        let event = match self.section {
            _ if self.line.count == 0 && self.line.text_at.is_none() => None,
            Section::Obstacles { size, .. } => Some(self.obstacle(size)?),
            _ => self.line_between_cases()?,
        };
        self.line.clear();
        Ok(event)
    }

    pub fn end_input(&mut self, at: Position) -> Result<(), ParseError> {
        self.skip_lone()?;
        let cause = match self.expected() {
            None => return Ok(()),
            Some(Expected::FirstCase(problem)) if self.skipped_lines > 0 => Cause::NoCase(problem),
            Some(Expected::FirstCase(_)) if self.any_comment => Cause::AllComments,
            Some(Expected::FirstCase(_)) => Cause::Empty,
            Some(expected) => Cause::Unfinished(expected),
        };
        Err(cause.at(at))
    }

    /// After a grid, a long string of 0 and 1 is one row too many.
    fn explain_long_number(&self, error: ParseError) -> ParseError {
        let is_row = self.problem == Problem::Jump && self.any_case && self.line.numbers[0].binary;
        if error.cause == Cause::NumberTooLong && is_row {
            Cause::Surplus(Problem::Jump).at(error.at)
        } else {
            error
        }
    }

    fn line_between_cases(&mut self) -> Result<Option<Event>, ParseError> {
        let first = self.line.numbers[0];
        match (self.problem, self.line.count, self.line.text_at) {
            (_, 0 | 1, Some(_)) => {
                // `Case 1` may stand between T and the first case.
                if self.problem == Problem::Jump {
                    self.skip_lone()?;
                }
                self.unspaced_width = None;
                self.skipped_lines = self.skipped_lines.saturating_add(1);
                Ok(None)
            }
            (_, 1, None) => {
                self.skip_lone()?;
                self.lone = Some(first);
                Ok(None)
            }
            (Problem::Jump, 2, None) => self.jump_header().map(Some),
            (Problem::Climb, 8, None) => self.climb_header().map(Some),
            _ => Err(self.explain_stray_numbers()),
        }
    }

    fn explain_stray_numbers(&self) -> ParseError {
        let Line { count: found, text_at, numbers: [first, ..], .. } = self.line;
        let cause = match (self.expected(), self.problem, found, text_at) {
            (None, problem, ..) => Cause::Surplus(problem),
            (.., Some(text_at)) => return Cause::NotANumber.at(text_at),
            (_, Problem::Jump, 8, _) if self.lone.is_some() => Cause::OtherProblem(Problem::Climb),
            (_, Problem::Climb, 2, _) if self.lone.is_some() && !self.any_case => {
                Cause::OtherProblem(Problem::Jump)
            }
            (_, Problem::Jump, 3.., _) | (_, Problem::Climb, 9.., _)
                if self.lone.is_none() && !self.any_case =>
            {
                Cause::OnOneLine(self.problem)
            }
            (Some(expected), ..) => Cause::NumberCount { found, expected },
        };
        cause.at(first.at)
    }

    /// Passes over a lone number that started no case, unless it looks like a row.
    fn skip_lone(&mut self) -> Result<(), ParseError> {
        let Some(number) = self.lone.take() else { return Ok(()) };
        let fits_grid = self.unspaced_width.take() == Some(number.digits);
        if number.leading_zero || number.binary && (number.digits >= 5 || fits_grid) {
            return Err(Cause::Surplus(self.problem).at(number.at));
        }
        self.skipped_lines = self.skipped_lines.saturating_add(1);
        Ok(())
    }

    fn jump_header(&mut self) -> Result<Event, ParseError> {
        let [width, height, ..] = self.line.numbers;
        let Some(jumps) = self.lone.take() else {
            // In a grid two cells wide, a row looks like a header.
            let is_row =
                self.any_case && [width, height].iter().all(|side| side.binary && side.digits == 1);
            let cause = if is_row { Cause::Surplus } else { Cause::MissingFirstLine };
            return Err(cause(Problem::Jump).at(width.at));
        };
        let budget = jumps.within(Field::Jumps, 0, MAX_JUMPS)?;
        let size = Size { cols: side(width, Field::Width)?, rows: side(height, Field::Height)? };
        self.section = Section::Rows(Rows::new(size));
        self.any_case = true;
        let query = Query { from: Cell::new(0, 0), to: size.last_cell(), budget };
        Ok(Event::CaseStart(Header { size, query, line: jumps.at.line }))
    }

    fn climb_header(&mut self) -> Result<Event, ParseError> {
        let [height, width, obstacles, strength, from_row, from_col, to_row, to_col] =
            self.line.numbers;
        match (self.lone.take(), self.expected()) {
            (Some(total), Some(case @ Expected::Case { .. })) => {
                return Err(Cause::Unfinished(case).at(total.at));
            }
            (Some(total), _) => self.cases = (1, total.within(Field::Cases, 1, MAX_CASES)?),
            (None, Some(Expected::Case { nth, of })) => self.cases = (nth, of),
            (None, _) => return Err(Cause::MissingFirstLine(Problem::Climb).at(height.at)),
        }
        let size = Size { rows: side(height, Field::Height)?, cols: side(width, Field::Width)? };
        let total = obstacles.within(Field::Obstacles, 0, u32::from(MAX_SIDE).pow(2))?;
        let budget = strength.within(Field::Strength, 0, u32::MAX)?;
        let query = Query {
            from: cell(size, from_row, from_col)?,
            to: cell(size, to_row, to_col)?,
            budget,
        };
        self.section =
            if total == 0 { Section::Whole } else { Section::Obstacles { size, done: 0, total } };
        self.any_case = true;
        Ok(Event::CaseStart(Header { size, query, line: height.at.line }))
    }

    fn obstacle(&mut self, size: Size) -> Result<Event, ParseError> {
        let Line { count: found, text_at, numbers: [row, col, height, ..], .. } = self.line;
        if let Some(text_at) = text_at {
            return Err(Cause::NotANumber.at(text_at));
        }
        if let Some(expected) = self.expected().filter(|_| found != 3) {
            return Err(Cause::NumberCount { found, expected }.at(row.at));
        }
        let (cell, at) = (cell(size, row, col)?, height.at);
        let height = height.within(Field::ObstacleHeight, 0, i32::MAX as u32)?;
        if let Section::Obstacles { done, total, .. } = &mut self.section {
            *done += 1;
            if done == total {
                self.section = Section::Whole;
            }
        }
        Ok(Event::Obstacle { cell, height, at })
    }
}

fn side(number: Number, field: Field) -> Result<u16, ParseError> {
    Ok(number.within(field, 1, MAX_SIDE.into())? as u16)
}

fn cell(size: Size, row: Number, col: Number) -> Result<Cell, ParseError> {
    let row = row.within(Field::Row, 1, size.rows.into())?;
    let col = col.within(Field::Column, 1, size.cols.into())?;
    Ok(Cell::new(row as u16 - 1, col as u16 - 1))
}
