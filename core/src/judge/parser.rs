use super::grammar::Grammar;
use super::lexer::Lexer;
use super::{Event, Expected, ParseError, Problem};

/// Turns one input's bytes into [`Event`]s. After an error, every call returns that error.
#[derive(Clone, Debug)]
pub struct Parser {
    lexer: Lexer,
    grammar: Grammar,
    failure: Option<ParseError>,
}

impl Parser {
    /// A parser at the start of an input.
    pub const fn new(problem: Problem) -> Self {
        Self { lexer: Lexer::new(), grammar: Grammar::new(problem), failure: None }
    }

    /// Takes bytes off the front of `bytes` until it has an event.
    ///
    /// Call it until it returns `None`, which means that `bytes` is empty and it needs more. The
    /// end of a case is reported as soon as the first byte of its last line end has been pushed.
    pub fn push(&mut self, bytes: &mut &[u8]) -> Result<Option<Event>, ParseError> {
        self.unless_failed(|Self { lexer, grammar, .. }| {
            loop {
                if let Some(event) = grammar.take_case_end() {
                    return Ok(Some(event));
                }
                if let Some(event) = grammar.take_simple(lexer, bytes)? {
                    return Ok(Some(event));
                }
                let Some((token, at)) = lexer.next(bytes)? else { return Ok(None) };
                if let Some(event) = grammar.accept(token, at)? {
                    return Ok(Some(event));
                }
            }
        })
    }

    /// Ends the input. Call it until it returns `None`, for the events of an unended last line.
    ///
    /// # Errors
    ///
    /// Also when the input stops inside a case, or held none.
    pub fn finish(&mut self) -> Result<Option<Event>, ParseError> {
        if self.lexer.is_in_line()
            && let Some(event) = self.push(&mut &b"\n"[..])?
        {
            return Ok(Some(event));
        }
        self.unless_failed(|Self { lexer, grammar, .. }| match grammar.take_case_end() {
            None => grammar.end_input(lexer.position()).map(|()| None),
            case_end => Ok(case_end),
        })
    }

    /// What must still come, or `None` if the input could end here.
    pub fn expected(&self) -> Option<Expected> {
        self.grammar.expected()
    }

    /// How many lines between cases were passed over as prose or as lone numbers.
    ///
    /// A pasted answer can stand in for a missing K unnoticed, so tell the user if this is not 0.
    pub const fn skipped_lines(&self) -> u32 {
        self.grammar.skipped_lines
    }

    fn unless_failed(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Option<Event>, ParseError>,
    ) -> Result<Option<Event>, ParseError> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        work(self).inspect_err(|&failure| self.failure = Some(failure))
    }
}
