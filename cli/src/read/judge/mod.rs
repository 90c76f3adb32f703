//! The cases of judge text.

mod recent;

use anyhow::{Context, Result};
use gridhop_core::judge::{Cause, Event, Header, ParseError, Parser, Position, Problem};

use self::recent::RecentText;
use crate::judge::Case;
use crate::map::Grid;
use crate::read::{Input, InputError};
use crate::system::note;
use crate::system::wording::budget_letter;

/// The note on skipped lines lists this many cases, so that endless input takes bounded memory.
const MAX_NOTED_CASES: usize = 100;

/// Reads the cases of one input, each as soon as its last line has come.
pub struct Reader {
    input: Input,
    problem: Problem,
    parser: Parser,
    text: RecentText,
    /// How much at the end of `text` the parser has yet to see.
    unparsed: usize,
    at_end: bool,
    cases: u64,
    first_headers: Vec<Header>,
    /// Where the latest case begins.
    case_line: u32,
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
            cases: 0,
            first_headers: Vec::new(),
            case_line: 1,
        }
    }

    pub fn next_case(&mut self) -> Result<Option<Case>> {
        let mut case = None;
        while let Some(event) = self.next_event()? {
            match (event, &mut case) {
                (Event::CaseStart(header), _) => {
                    (self.cases, self.case_line) = (self.cases + 1, header.line);
                    if self.first_headers.len() < MAX_NOTED_CASES {
                        self.first_headers.push(header);
                    }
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
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", self.input.name, self.case_line)
    }

    /// If any line was skipped, says how the input was understood: a pasted answer can stand in
    /// for a missing K, and only the reader of this note can tell.
    pub(crate) fn note_skipped_lines(&self) {
        let (name, skipped) = (&self.input.name, self.parser.skipped_lines());
        if skipped == 0 || self.cases == 0 {
            return;
        }
        let lines = if skipped == 1 { "line that is" } else { "lines that are" };
        note(format_args!("{name}: skipped {skipped} {lines} not part of any case"));
        let letter = budget_letter(self.problem);
        for (nth, Header { line, query, size, .. }) in (1..).zip(&self.first_headers) {
            note(format_args!(
                "case {nth} began at line {line}: {letter} = {}, {size}",
                query.budget
            ));
        }
        if self.cases > MAX_NOTED_CASES as u64 {
            note(format_args!("and so on, to case {} at line {}", self.cases, self.case_line));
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
        let line = |at: Position| self.text.line(at.line).filter(|line| !line.is_empty());
        // The parser finds these at the very end, where there is nothing to show.
        let at = match cause {
            Cause::NoCase(_) | Cause::AllComments => self.text.start(),
            Cause::Unfinished(_) if line(at).is_none() => self.text.end(),
            _ => at,
        };
        let line = line(at);
        let help = self.help(cause, line.as_deref().unwrap_or_default());
        InputError { name: self.input.name.clone(), at, line, cause: cause.to_string(), help }
    }

    /// For an input that may be in another form altogether.
    fn help(&self, cause: Cause, line: &str) -> Option<&'static str> {
        let text = line.trim_start();
        let is_odd_number = !text.starts_with(|c: char| c.is_ascii_digit())
            && text.trim_start_matches(['"', '\'']).starts_with(char::is_numeric);
        let map_help = "this was read as judge text: if it is a map, name its format with --format";
        match cause {
            _ if self.cases > 0 => None,
            Cause::NoCase(_) if is_odd_number => {
                Some("write numbers in ASCII digits, with no quotes")
            }
            Cause::NoCase(_) | Cause::AllComments | Cause::NotText | Cause::OnOneLine(_) => {
                Some(map_help)
            }
            Cause::NumberCount { .. } if self.parser.skipped_lines() > 0 => Some(map_help),
            _ => None,
        }
    }
}
