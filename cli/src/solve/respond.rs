//! From one question to all that was asked about it.

use std::io::{self, Write};

use anyhow::{Context, Result};
use gridhop_core::judge::Problem;

use crate::args::SolveArgs;
use crate::output::{self, OutputError};
use crate::search::Search;
use crate::solution::{Ends, Solution};
use crate::units::Units;
use crate::{picture, save};

/// All that is printed for one question.
pub struct Response<'a> {
    solution: Solution<'a>,
    drawing: Vec<u8>,
}

impl<'a> From<Solution<'a>> for Response<'a> {
    fn from(solution: Solution<'a>) -> Self {
        Self { solution, drawing: Vec::new() }
    }
}

pub struct Responder<'a> {
    args: &'a SolveArgs,
    /// The problem whose judge words the answer. Maps are answered with a number.
    judge: Option<Problem>,
    units: Units,
}

impl<'a> Responder<'a> {
    pub fn for_judge_text(args: &'a SolveArgs, problem: Problem) -> Self {
        Self { args, judge: Some(problem), units: Units::Cells }
    }

    pub fn for_maps(args: &'a SolveArgs, units: Units) -> Self {
        Self { args, judge: None, units }
    }

    pub fn wants_route(&self) -> bool {
        self.args.route || self.args.json || self.wants_picture()
    }

    fn wants_picture(&self) -> bool {
        self.args.draw || self.args.svg.is_some()
    }

    /// Solves, and prints at once. `name` says where the question comes from.
    pub fn respond(&self, search: &mut dyn Search, ends: Ends, name: &str) -> Result<()> {
        Ok(self.print(&[self.solve(search, ends, name, true)?])?)
    }

    /// Also saves the SVG, so that a reader who closes the output early still gets it.
    pub fn solve<'m>(
        &self,
        search: &mut dyn Search<'m>,
        ends: Ends,
        name: &str,
        can_be_drawn: bool,
    ) -> Result<Response<'m>> {
        let solution = search.solve(ends, self.wants_route()).with_context(|| name.to_owned())?;
        let mut drawing = Vec::new();
        if self.wants_picture() && can_be_drawn {
            let scene = search.scene(ends, &solution).with_context(|| name.to_owned())?;
            if let Some(path) = &self.args.svg {
                let title = name.rsplit(std::path::is_separator).next().unwrap_or(name);
                save::write(path, |out| picture::write_svg(out, &scene, title))?;
            }
            if self.args.draw {
                picture::draw(&mut drawing, &scene)?;
            }
        }
        Ok(Response { solution, drawing })
    }

    /// A drawing loses its colours where they are not wanted.
    pub fn print(&self, responses: &[Response]) -> Result<(), OutputError> {
        let write = |out: &mut dyn Write| responses.iter().try_for_each(|it| self.write(out, it));
        if self.args.draw {
            output::print_to(anstream::stdout().lock(), write)
        } else {
            output::print(write)
        }
    }

    fn write(
        &self,
        out: &mut dyn Write,
        Response { solution, drawing }: &Response,
    ) -> io::Result<()> {
        if self.args.json {
            return output::write_json(out, solution, self.units, self.args.min_budget);
        }
        match self.judge {
            _ if self.args.min_budget => {
                writeln!(out, "{}", solution.least_budget.map_or(-1, i64::from))
            }
            Some(problem) => writeln!(out, "{}", problem.verdict(solution.moves)),
            None => {
                writeln!(out, "{}", solution.cost().map_or(-1.0, |cost| self.units.length(cost)))
            }
        }?;
        if self.args.route {
            output::write_route(out, solution, self.units)?;
        }
        out.write_all(drawing)
    }
}
