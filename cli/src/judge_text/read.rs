use anyhow::{Context, Result};
use gridhop_core::judge::{Event, Header, ParseError, Parser, Problem};

use super::recent::RecentText;
use crate::case::{Case, Grid};
use crate::input::{Input, InputError};
use crate::report;

/// Reads the cases of one input, each as soon as its last line has come.
pub struct Reader {
    input: Input,
    problem: Problem,
    parser: Parser,
    text: RecentText,
    /// How much at the end of `text` the parser has yet to see.
    unparsed: usize,
    at_end: bool,
    headers: Vec<Header>,
}

impl Reader {
    pub fn new(input: Input, problem: Problem) -> Self {
        Self {
            input: input.into_text(),
            problem,
            parser: Parser::new(problem),
            text: RecentText::default(),
            unparsed: 0,
            at_end: false,
            headers: Vec::new(),
        }
    }

    pub fn next_case(&mut self) -> Result<Option<Case>> {
        let mut case = None;
        while let Some(event) = self.next_event()? {
            match (event, &mut case) {
                (Event::CaseStart(header), _) => {
                    self.headers.push(header);
                    case = Some(Case {
                        grid: Grid::blank(self.problem, header.size),
                        query: header.query,
                    });
                }
                (Event::Cells(run), Some(Case { grid: Grid::Walls(walls), .. })) => {
                    run.walls().for_each(|cell| walls.set(cell, true));
                }
                (
                    Event::Obstacle { cell, height, .. },
                    Some(Case { grid: Grid::Heights(heights), .. }),
                ) => {
                    heights.set(cell, Some(height.cast_signed()));
                }
                (Event::CaseEnd, _) => break,
                _ => unreachable!("{event:?} does not belong to a {} case", self.problem.name()),
            }
        }
        Ok(case)
    }

    /// `FILE:LINE` of the latest case.
    pub fn place(&self) -> String {
        format!("{}:{}", self.input.name, self.headers.last().map_or(1, |header| header.line))
    }

    /// If any line was skipped, says how the input was understood: a pasted answer can stand in
    /// for a missing K, and only the reader of this note can tell.
    pub fn note_skipped_lines(&self) {
        let (name, skipped) = (&self.input.name, self.parser.skipped_lines());
        if skipped == 0 || self.headers.is_empty() {
            return;
        }
        let lines = if skipped == 1 { "line that is" } else { "lines that are" };
        report::note(format_args!("{name}: skipped {skipped} {lines} no part of a case"));
        let letter = if self.problem == Problem::Jump { 'K' } else { 'F' };
        for (nth, Header { line, query, size, .. }) in (1..).zip(&self.headers) {
            report::note(format_args!(
                "case {nth} began at line {line}: {letter} = {}, {size}",
                query.budget
            ));
        }
    }

    #[inline]
    fn next_event(&mut self) -> Result<Option<Event>> {
        while !self.at_end {
            let mut bytes = self.text.last(self.unparsed);
            let event = self.parser.push(&mut bytes).map_err(|error| self.locate(error))?;
            self.unparsed = bytes.len();
            if event.is_some() {
                return Ok(event);
            }
            let read = self.text.read_more(&mut self.input.bytes);
            self.unparsed = read.with_context(|| format!("cannot read {}", self.input.name))?;
            self.at_end = self.unparsed == 0;
        }
        Ok(self.parser.finish().map_err(|error| self.locate(error))?)
    }

    #[cold]
    fn locate(&self, ParseError { at, cause, .. }: ParseError) -> InputError {
        let line = self.text.line(at.line).filter(|line| !line.is_empty());
        InputError { name: self.input.name.clone(), at, line, cause: cause.to_string() }
    }
}
